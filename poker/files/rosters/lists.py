"""Read a roster that has a name on each line, or several names on one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.names import one_line, unmarked
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_columns, name_text
from poker.files.rosters.answers import answer_in, clear_answer, heading_answer
from poker.files.rosters.notes import TOTAL, WEEKDAY, is_note
from poker.files.rows import Row, make_row

_TWO_WORDS = re.compile(rf"\w+, (?!{name_columns.SUFFIX}$)\w+")
_AMOUNT = re.compile(r"(?<=[^\W\d]) ([$€£]?)(\d{1,5})\b")
_NOTE = "a title or note"


def has_list_mark(row: Row) -> bool:
    text = one_line(row.source[:MAX_CELL_LENGTH])
    return unmarked(text) != text and not re.fullmatch(r"[-|:+= ]{3,}", text)


def with_lines_split(rows: list[Row]) -> Iterator[Row]:
    """Give a row to each name in "Al, Bo", in "Maybe: Al, Bo" and in a line of addresses."""
    is_one_line = len(rows) == 1 or (len(rows) == 2 and rows[0].source.endswith(":"))
    for row in rows:
        label, colon, rest = row.source.partition(": ")
        is_label = colon and (
            heading_answer(f"{label}:")
            or name_columns.read_header([label])
            or fold(label) in ("to", "cc", "bcc")
            or (is_one_line and "," in rest and not answer_in(rest))
        )
        if is_label and not TOTAL.match(fold(label)) and any(map(str.isalpha, rest)):
            parts = [f"{label}:", *name_text.split_list(rest)]
        elif (is_one_line and row is rows[-1]) or _has_addresses(row):
            parts = name_text.split_list(row.source)
        else:
            yield row
            continue
        yield from (make_row(row.number, [part]) for part in parts)


def _has_addresses(row: Row) -> bool:
    is_a_table = "\t" in row.source and row.source.count("@") == 1
    return not is_a_table and bool(re.search(r"@[^\s<>]{1,99}>", row.source))


def read_list(rows: list[Row]) -> Iterator[NameLine]:
    texts = _tidied(rows)
    marks = [has_list_mark(make_row(0, [text])) for text in texts]
    is_marked_list = sum(marks) > 1 and 3 * sum(marks) >= len(rows)
    is_answered = sum(name_text.without_answer(text) != text for text in texts) > 1
    has_few_commas = 2 * sum("," in text for text in texts) < len(rows)
    under, begun = NameLine(0, ""), False
    for row, text, marked in zip(rows, texts, marks, strict=True):
        head = name_text.without_answer(text) if begun or is_answered or "@" in text else text
        if not marked and (answer := heading_answer(text)):
            doubt = f'is under "{text.strip(":*_ ")[:30]}". Are they playing?' * (answer != "yes")
            under = NameLine(0, "", answer=answer, doubt=doubt)
            yield NameLine(row.number, row.source, reason="a heading")
        elif not marked and (reason := _why_skipped(head, begun, is_marked_list)):
            yield NameLine(row.number, row.source, reason=reason)
        else:
            begun = True
            for line in name_text.read_names(
                replace(under, row=row.number, source=row.source), text
            ):
                if line.name and not line.doubt:
                    line.doubt = _doubt(line, text, is_marked_list and not marked, has_few_commas)
                yield line


def ask_about_notes_among_names(lines: list[NameLine]) -> None:
    """A note that has players above and below it may be one of them: "Bo gets here at 8pm"."""
    from_the_first = list(dropwhile(lambda line: not line.name, lines))
    for line in dropwhile(lambda line: not line.name, reversed(from_the_first)):
        if line.reason == _NOTE and not re.search(
            r":$|^#|^(?:table|tisch|mesa) ", fold(line.source)
        ):
            line.doubt = "This was taken for a note, but it is among the names. Is it a player?"


def _tidied(rows: list[Row]) -> list[str]:
    """Return each row's text, with a full stop after its list number and a sign before money."""
    texts = []
    for row in rows:
        cells = [cell for cell in row.cells if cell]
        text = cells[0] if len(cells) == 1 else row.source.strip(",;| ").replace('"', "")
        texts.append(text[:MAX_CELL_LENGTH])
    # "1 Al" and "2 Bo" are numbered, and "50 Cent" is not.
    counts = [found[1] for text in texts if (found := re.match(r"(\d{1,4})\s", text))]
    if len(counts) > 1 and counts == [str(n + 1) for n in range(len(counts))]:
        texts = [re.sub(r"^(\d{1,4})\s(?![-–—.):])", r"\1. ", text) for text in texts]
    # The figures of "Ann 20" and "Bo 40" are money. Those of "Dave 1" and "Dave 2" are not.
    amounts = [found for text in texts if (found := _AMOUNT.search(text))]
    if len(amounts) > 1 and all(found[1] or found[2][-1] in "05" for found in amounts):
        texts = [text if is_note(text) else _AMOUNT.sub(r" $\2", text) for text in texts]
    return texts


def _why_skipped(text: str, begun: bool, is_marked_list: bool) -> str:
    if re.search(r"<\S{1,99}@", text):
        return ""
    if name_columns.read_header([text]):
        return _NOTE if begun else "the header"
    is_prose = is_marked_list and (not begun or sum(map(str.islower, text.split())) > 1)
    return _NOTE if is_prose or is_note(text, among_names=begun and not is_marked_list) else ""


def _doubt(line: NameLine, text: str, lacks_its_mark: bool, has_few_commas: bool) -> str:
    """Ask about a name that does not have the shape of its neighbours, or of a name."""
    name, words = line.name, line.name.split()
    if lacks_its_mark:
        return f'"{name}" is not marked as the others are. Is it a player?'
    if has_few_commas and _TWO_WORDS.fullmatch(text) and len(words) > 1:
        return f'Is "{text}" one player, or two?'
    is_sentence = len(words) > 2 and name[0].isupper() and " ".join(words[-2:]).islower()
    is_word = name.isalpha() and not name_columns.could_be_name(name)  # such as "Paid"
    is_answer = len(name) > 2 and name != "Sim" and (is_word or clear_answer(name) in ("yes", "no"))
    if is_sentence or is_answer or WEEKDAY.fullmatch(name) or re.search(r"\d[:/.]\d|[\[<>]", name):
        return f'"{name}" does not look like a name. Is it a player?'
    return ""
