"""Read a grid whose columns are known, and check that its places and prizes make sense together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from poker.amounts import parse_amount
from poker.event.places import closed_up
from poker.files.grids import Grid, Record
from poker.files.matching import fold
from poker.files.names import MAX_NAMES, letters
from poker.files.roster_lines import NameLine
from poker.files.rosters.name_text import read_names
from poker.files.rosters.notes import is_note
from poker.files.rows import require_at_most
from poker.refusal import Refusal
from poker.words import ordinal

ENDING = r"(?:st|nd|rd|th|ere?|[eè]me|e|\.?[º°ª]|o)"
_WORDS = {"🥇": 1, "🥈": 2, "🥉": 3, "🏆": 1, "winner": 1, "runner-up": 2, "runner up": 2}
_WORDS |= {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
# Such as 3, 3rd, #3, a medal, and the ties =3, T3 and 3rd-4th.
PLACE = re.compile(
    rf"(?i)(?:joint |tied? |[=#] ?|t-?|platz |place )?(?:(?P<number>[1-9]\d{{0,3}}){ENDING}?"
    rf"(?:[-–/]\d{{1,4}}{ENDING}?)?|(?P<word>{'|'.join(_WORDS)}))(?: ?=|t\b|\.0+)?"
    r"(?:\.? (?:place|platz|lugar|puesto))?(?: \(?(?:tied?|equal)\b\)?)?(?!\w|[.,/:]\d)[.):]?"
)
_NOT_IN_A_NAME = re.compile(r"\D \d|\d[:/]\d| (?:with|by|out|in|chop\w*|split|tied?|won)\b")
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|(?i:usd|eur|euros?|gbp|chf|kr)\b)"


@dataclass
class ResultLine:
    """`reason` says why a row has no name. `doubt` is a question that the host should answer."""

    row: int
    source: str
    name: str = ""
    place: int = 0
    prize: Decimal = Decimal(0)
    knockouts: int = 0
    reason: str = ""
    doubt: str = ""


def place_in(cell: str) -> int:
    """Return the place that the cell holds, or 0."""
    found = PLACE.fullmatch(cell.strip("* "))
    return int(found["number"] or _WORDS[fold(found["word"])]) if found else 0


def amount_in(cell: str) -> Decimal | None:
    """Return the cell's one amount, or None if it holds anything else. An empty cell is 0."""
    figure = re.sub(rf"{CURRENCY}|(?<=\d)[.,]-|(?i: each)$", "", cell[:60]).strip("* ")
    try:
        amount = parse_amount(figure) if figure.strip("-–— ") else Decimal(0)
    except Refusal:
        return None
    return Decimal(f"{amount.normalize():f}") if amount <= 10**9 else None


def read_result_grid(grid: Grid) -> list[ResultLine]:
    """Return a line for each player and each dropped row. With no places, the first row wins."""
    lines: list[ResultLine] = []
    players: list[ResultLine] = []
    for record in grid.records():
        for line in _read_record(record):
            lines.append(line)
            players += [line] if line.name else []
        require_at_most(len(players), MAX_NAMES, "names")
    if "place" not in grid.roles:
        for position, line in enumerate(players, start=1):
            line.place = position
    for line, doubt in _doubts(players):
        line.doubt = line.doubt or doubt
    return lines


def _read_record(record: Record) -> Iterator[ResultLine]:
    line = ResultLine(record.row.number, record.row.source)
    if record.mark != "keep":
        yield replace(line, reason="a title, header or note")
        return
    cash, count = ("; ".join(record.cells.get(role, ())) for role in ("prize", "knockouts"))
    prize, knockouts = amount_in(cash), amount_in(count)
    text = " ".join(filter(None, map(record.text, ("first", "name", "last"))))
    people = read_names(NameLine(line.row, line.source), text)
    line.place, line.prize = place_in(record.text("place")), prize or Decimal(0)
    if prize is None:
        line.doubt = f'"{cash[:30]}" is not one amount. What is the prize?'
    elif len(people) > 1 and not line.place:
        line.doubt = "These players share a row. Did they tie?"
    elif len(people) > 1 and prize and not cash.endswith("each"):
        line.doubt = f'Is "{cash[:30]}" for each of them, or shared?'
    if knockouts is None or knockouts % 1 or knockouts > MAX_NAMES or re.search(CURRENCY, count):
        line.doubt = f'"{count[:30]}" is not a count. How many knockouts were there?'
    else:
        line.knockouts = int(knockouts)
    for person in people:
        doubt = person.doubt.replace("Who is playing?", "What does that mean?") or line.doubt
        if person.name:
            yield replace(line, name=person.name, doubt=doubt)
        else:
            doubt = "This row has no name. Whose is it?" * bool(line.place or line.prize)
            yield replace(line, reason="no name", doubt=doubt)


def _doubts(players: list[ResultLine]) -> Iterator[tuple[ResultLine, str]]:
    seen: dict[str, ResultLine] = {}
    for line in players:
        if (earlier := seen.setdefault(letters(line.name), line)) is not line:
            yield line, f"{line.name} is in row {earlier.row} too. Are there two of them?"
        if _NOT_IN_A_NAME.search(line.name) or is_note(line.name, among_names=True):
            yield line, f'"{line.name}" does not look like a name. Who is it?'
        if not line.place:
            yield line, f"{line.name} has no place. Where did they finish, if they played?"
    placed = sorted((line for line in players if line.place), key=lambda n: (n.place, -n.prize))
    whole = closed_up({i: line.place for i, line in enumerate(placed)})
    for i, line in enumerate(placed):
        if line.place != whole[i]:
            right, given = ordinal(whole[i]), ordinal(line.place)
            yield line, f"{line.name} is {given}, but the others make it {right}. Which is right?"
            break
    for better, worse in pairwise(placed):
        if worse.prize > better.prize:
            yield (
                worse,
                f"{worse.name} wins more than {better.name}, who did better. Is that right?",
            )
