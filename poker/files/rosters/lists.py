"""Read a roster that has a name on each line, or several names on one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from poker.files.matching import MAX_CELL_LENGTH, any_of, fold
from poker.files.names import one_line, unmarked
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_text, notes
from poker.files.rosters.answers import EMPTY_BOX, answer_in, clear_answer, heading_answer
from poker.files.rosters.name_columns import is_capitalised, is_header
from poker.files.rosters.name_text import SUFFIX, could_be_name, without_answer
from poker.files.rosters.tables import HEADER
from poker.files.rows import Row, make_row

_TWO_WORDS = re.compile(rf"\w+, (?!{SUFFIX}$)\w+")
_AMOUNT = re.compile(r"(?<=[^\W\d]) ([$€£]?)(\d{1,5})\b")
_ANSWER = re.compile(r"(?<=\w) (Yes|No|In|Out)$")
_NOT_IN_A_NAME = re.compile(r"\d[:/.]\d|[\[<>]| \d+(?:[.):] ?| )[^\W\d]| [@•]|^me$")
_ROLE = any_of(r"reserves?|standby|wait ?list|dealer|dealing")
_EMPTY_SEAT = re.compile(
    r"(?:(?:free|open|spare|empty|vacant|available|seat|spot|slot|place|tb[acd]|frei|li[bv]re) ?)+"
)


def has_list_mark(text: str) -> bool:
    text = one_line(text[:MAX_CELL_LENGTH])
    return unmarked(text) != text and not re.fullmatch(r"[-|:+= ]{3,}", text)


def split_rows(rows: list[Row]) -> Iterator[Row]:
    """Give a row to each name in "Al, Bo", in "Maybe: Al, Bo" and in a line of addresses."""
    is_one_line = len(rows) == 1 or (len(rows) == 2 and rows[0].source.endswith(":"))
    for row in rows:
        text = row.source
        label, _, rest = text.partition(": ")
        is_label = any(map(str.isalpha, rest)) and (
            heading_answer(f"{label}:")
            or is_header(make_row(0, [label]))
            or fold(label) in ("to", "cc", "bcc")
            or (is_one_line and "," in rest and not answer_in(rest))
        )
        is_a_table = "\t" in text and text.count("@") == 1
        has_addresses = not is_a_table and re.search(r"@[^\s<>]{1,99}>", text)
        if is_label and not notes.TOTAL.match(fold(label)):
            parts = [f"{label}:", *name_text.split_list(rest)]
        elif is_one_line and re.match(r"1[.)].* 2[.)]|@\w.* @\w", text):
            parts = re.split(r"[,;]? (?=\d{1,4}[.)]|@\w)", text)
        elif has_addresses or (is_one_line and row is rows[-1]):
            parts = name_text.split_list(text)
        else:
            yield _with_suffixes_joined(row)
            continue
        yield from (make_row(row.number, [part]) for part in parts)


def _with_suffixes_joined(row: Row) -> Row:
    """Rejoin a name such as "John Smith, Jr." that was split at its comma."""
    cells: list[str] = []
    for cell in row.cells:
        if cells and re.fullmatch(SUFFIX, cell) and f", {cell}" in row.source:
            cells[-1] += f", {cell}"
        else:
            cells.append(cell)
    return row._replace(cells=tuple(cells))


def read_list(rows: list[Row]) -> Iterator[NameLine]:
    """Read each line as a heading, a note or a player, by comparing it with the whole list."""
    whole = _List(rows)
    under, begun = NameLine(0, ""), False
    for i, (row, text) in enumerate(zip(rows, whole.texts, strict=True)):
        if heading := whole.heading(i, begun):
            is_sure = not begun or heading_answer(text) or notes.is_note(text.strip("*_"))
            doubt = "" if is_sure else "This was taken for a heading. Is it a player?"
            under = heading
            yield NameLine(row.number, row.source, reason="a heading", doubt=doubt)
        elif reason := whole.why_skipped(i, begun):
            yield NameLine(row.number, row.source, reason=reason)
        else:
            start = replace(under, row=row.number, source=row.source)
            for line in name_text.read_names(start, text):
                whole.question(i, line)
                whole.guess(i, line, begun)
                under.suspect = line.suspect if begun else ""
                yield line
            begun = True


class _List:
    """What the lines of a list have in common. `begun` says whether a name has been read yet."""

    def __init__(self, rows: list[Row]) -> None:
        self.texts = texts = _tidied(rows)
        self.marks = list(map(has_list_mark, texts))
        self.is_marked = sum(self.marks) > 1 and 3 * sum(self.marks) >= len(rows)
        self.is_answered = sum(without_answer(text) != text for text in texts) > 1
        self.has_few_commas = 2 * sum("," in text for text in texts) < len(rows)
        self.has_capitals = 2 * sum(unmarked(text)[:1].isupper() for text in texts) >= len(rows)
        self.openers = {i for i in _openers(rows, texts) if not self.marks[i]}
        # Those above a heading such as "Playing:" may not be, so their own heading counts.
        yeses = (i for i, text in enumerate(texts) if heading_answer(text) == "yes")
        self.last_yes = max(yeses, default=0)

    def heading(self, i: int, begun: bool) -> NameLine | None:
        text, below = self.texts[i], self.texts[i + 1 : i + 2]
        is_title = notes.TITLE.search(fold(text)) or notes.WEEKDAY.match(text)
        is_among = begun or (i < self.last_yes and not is_title)
        is_likely = begun and i in self.openers
        is_likely = is_likely and (self.marks[i + 1] or notes.stands_out(text, below))
        found = notes.heading(text, among_names=is_among, is_likely=is_likely)
        return None if self.marks[i] else found

    def why_skipped(self, i: int, begun: bool) -> str:
        text = self.texts[i]
        if _EMPTY_SEAT.fullmatch(fold(unmarked(text)).strip("()[]<>-.? ")):
            return "an empty seat"
        text = without_answer(text) if begun or self.is_answered or "@" in text else text
        if self.marks[i] or re.search(r"<\S{1,99}@", text):
            return ""
        if is_header(make_row(0, [text])):
            return notes.NOTE if begun else HEADER
        is_prose = self.is_marked and (not begun or sum(map(str.islower, text.split())) > 1)
        is_note = notes.is_note(text, among_names=begun and not self.is_marked)
        return notes.NOTE if is_prose or is_note else ""

    def question(self, i: int, line: NameLine) -> None:
        """Ask about a name that does not have the shape of its neighbours, or of a name."""
        name, words = line.name, line.name.split()
        is_a_reply = clear_answer(self.texts[i]) in ("yes", "no")
        if not name or (line.doubt and not is_a_reply):
            return
        is_sentence = len(words) > 2 and name[0].isupper() and " ".join(words[-2:]).islower()
        is_word = name.isalpha() and not could_be_name(name)  # such as "Paid"
        is_answer = len(name) > 2 and name != "Sim" and (is_word or is_a_reply)
        is_other = notes.WEEKDAY.fullmatch(name) or _NOT_IN_A_NAME.search(name)
        if is_sentence or is_answer or is_other:
            line.ask(f'"{name}" does not look like a name. Is it a player?')
        elif self.is_marked and not self.marks[i]:
            line.doubt = f'"{name}" is not marked as the others are. Is it a player?'
        elif self.has_few_commas and _TWO_WORDS.fullmatch(self.texts[i]) and len(words) > 1:
            line.doubt = f'Is "{self.texts[i]}" one player, or two?'

    def guess(self, i: int, line: NameLine, begun: bool) -> None:
        """Add a question for the preview, which knows whether the name is a regular's."""
        name, is_plain = line.name, len(self.texts) > 2 and not (self.marks[i] or line.email)
        is_title = not begun and notes.may_be_title(name, self.texts[i + 1 :])
        is_farewell = i == len(self.texts) - 1 and notes.OCCASION.search(fold(name))
        if i in self.openers and (begun or i == 0):
            line.guess = f'"{name}" starts a new group. Is it a player, or a heading?'
            line.suspect = name
        elif is_plain and (is_title or is_farewell):
            line.guess, line.suspect = f'"{name}" may be a title or a note. Is it a player?', name
        elif _ROLE.search(fold(name)):
            line.guess = f'"{name}" may be more than a name. Are they playing?'
        elif sum(map(str.istitle, name.split())) > (3 if len(self.texts) == 1 else 4):
            line.guess = f'Is "{name}" one player, or several?'
        elif self.has_capitals and " " in name and name.islower():
            line.guess = f'"{name}" is not written as the others are. Is it a player?'


def _openers(rows: list[Row], texts: list[str]) -> Iterator[int]:
    """Yield the index of each row that may head a group: beside a gap, or above a number 1.

    Two full names in a row are taken to be players, and so is the row below another such row.
    """
    gaps = [below.number - above.number > 1 for above, below in pairwise(rows)]
    has_groups, opens = not all(gaps), False
    for i, pair in enumerate(pairwise(texts)):
        are_people = all(" " in text and is_capitalised(text) for text in pair)
        is_apart = has_groups and gaps[max(i - 1, 0)] and not (are_people or opens)
        if opens := bool(is_apart or re.match(r"1[.)]", pair[1])):
            yield i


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
        texts = [text if notes.is_note(text) else _AMOUNT.sub(r" $\2", text) for text in texts]
    return texts
