"""Read a roster that has a name on each line, or several names on one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.names import one_line, unmarked
from poker.files.roster_lines import NameLine
from poker.files.rosters import headings, name_columns, name_text
from poker.files.rosters.answers import EMPTY_BOX, answer_in, clear_answer, heading_answer
from poker.files.rosters.notes import EMPTY_SEAT, TITLE, TOTAL, WEEKDAY, is_note
from poker.files.rows import Row, make_row

_TWO_WORDS = re.compile(rf"\w+, (?!{name_columns.SUFFIX}$)\w+")
_AMOUNT = re.compile(r"(?<=[^\W\d]) ([$€£]?)(\d{1,5})\b")
_ANSWER = re.compile(r"(?<=\w) (Yes|No|In|Out)$")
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
    is_capitalised = 2 * sum(unmarked(text)[:1].isupper() for text in texts) >= len(rows)
    openers = {i for i in headings.openers(rows, texts) if not marks[i]}
    styled = {i for i in openers if headings.is_styled(*texts[i : i + 2])}
    # Those above a heading such as "Playing:" may not be, so their own heading counts.
    last_yes = max((i for i, t in enumerate(texts) if heading_answer(t) == "yes"), default=0)
    under, begun = NameLine(0, ""), False
    for i, (row, text, marked) in enumerate(zip(rows, texts, marks, strict=True)):
        head = name_text.without_answer(text) if begun or is_answered or "@" in text else text
        is_among = begun or (i < last_yes and not (TITLE.search(fold(text)) or WEEKDAY.match(text)))
        answer = headings.answer_under(text, among_names=is_among, stands_out=begun and i in styled)
        if answer and not marked:
            doubt = f'is under "{text.strip(":*_# ")[:30]}". Are they playing?' * (answer != "yes")
            under = NameLine(0, "", answer=answer, doubt=doubt)
            is_sure = not begun or heading_answer(text) or is_note(text.strip("*_"))
            doubt = "" if is_sure else "This was taken for a heading. Is it a player?"
            yield NameLine(row.number, row.source, reason="a heading", doubt=doubt)
        elif EMPTY_SEAT.fullmatch(fold(unmarked(text)).strip("()[]<>-.? ")):
            yield NameLine(row.number, row.source, reason="an empty seat")
        elif not marked and (reason := _why_skipped(head, begun, is_marked_list)):
            yield NameLine(row.number, row.source, reason=reason)
        else:
            begun = True
            for line in name_text.read_names(
                replace(under, row=row.number, source=row.source), text
            ):
                _question(line, text, is_marked_list and not marked, has_few_commas)
                line.guess = _guess(line.name, i in openers, is_capitalised)
                yield line


def _guess(name: str, opens_a_group: bool, is_capitalised: bool) -> str:
    if opens_a_group:
        return f'"{name}" starts a new group. Is it a player, or a heading?'
    is_odd = is_capitalised and " " in name and name.islower()
    return f'"{name}" is not written as the others are. Is it a player?' * is_odd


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
    # Boxes say who is coming only if some of them are ticked.
    texts = [re.sub(r"^\[ ?\]", "☐", re.sub(r"^\[[xX✓]\]", "☑", text)) for text in texts]
    if not any(re.search(r"[☑☒✅✓✔■]|\[[xX]\]", text) for text in texts):
        texts = [EMPTY_BOX.sub("", text).strip() for text in texts]
    # "Dr No" is a name, but not beside "Ann Yes".
    if sum(bool(_ANSWER.search(text)) for text in texts) > 1:
        texts = [_ANSWER.sub(lambda word: f" - {word[1]}", text) for text in texts]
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


def _question(line: NameLine, text: str, lacks_its_mark: bool, has_few_commas: bool) -> None:
    """Ask about a name that does not have the shape of its neighbours, or of a name."""
    name, words = line.name, line.name.split()
    is_a_reply = clear_answer(text) in ("yes", "no")
    if not name or (line.doubt and not is_a_reply):
        return
    is_sentence = len(words) > 2 and name[0].isupper() and " ".join(words[-2:]).islower()
    is_word = name.isalpha() and not name_columns.could_be_name(name)  # such as "Paid"
    is_answer = len(name) > 2 and name != "Sim" and (is_word or is_a_reply)
    if is_sentence or is_answer or WEEKDAY.fullmatch(name) or re.search(r"\d[:/.]\d|[\[<>]", name):
        line.doubt, line.answer = f'"{name}" does not look like a name. Is it a player?', "unclear"
    elif lacks_its_mark:
        line.doubt = f'"{name}" is not marked as the others are. Is it a player?'
    elif has_few_commas and _TWO_WORDS.fullmatch(text) and len(words) > 1:
        line.doubt = f'Is "{text}" one player, or two?'
