"""Read the places, names, prizes and knockouts in a grid whose columns are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from poker.amounts import parse_amount
from poker.event.places import closed_up
from poker.files.grids import Grid, Record
from poker.files.matching import fold
from poker.files.names import MAX_NAMES, letters
from poker.files.results.checks import ResultLine, doubts
from poker.files.roster_lines import NameLine
from poker.files.rosters.name_text import could_be_name, read_names
from poker.files.rosters.reader import checked
from poker.refusal import Refusal

ENDING = r"(?:st|nd|rd|th|ere?|[eè]me|e|\.?[º°ª]|o)"
_WORDS = {"🥇": 1, "🥈": 2, "🥉": 3, "🏆": 1, "winner": 1, "runner-up": 2, "runner up": 2}
_WORDS |= {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
# Such as 3, 3rd, #3, a medal, and the ties =3, T3 and 3rd-4th.
PLACE = re.compile(
    rf"(?i)(?:joint |tied? |[=#] ?|t-?|platz |place )?(?:(?P<number>[1-9]\d{{0,3}}){ENDING}?"
    rf"(?:[-–/]\d{{1,4}}{ENDING}?)?|(?P<word>{'|'.join(_WORDS)}))(?: ?=|t\b|\.0+)?"
    r"(?:\.? (?:place|platz|lugar|puesto))?(?: \(?(?:tied?|equal)\b\)?)?(?!\w|[.,/:]\d)[.):]?"
)
CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹]|(?<![^\W\d])(?i:usd|eur|euros?|gbp|chf|kr|zł|quid|bucks)\b|\bRs\b\.?)"
)
SUM = re.compile(r"(?:(?:grand|totals?|summe|gesamt|prizes?|(?:prize)?pool|pot|payouts?)\W*){1,3}")


def place_in(cell: str) -> int:
    """Return the place that the cell holds, or 0."""
    found = PLACE.fullmatch(cell.strip("* "))
    return int(found["number"] or _WORDS[fold(found["word"])]) if found else 0


def amount_in(cell: str) -> Decimal | None:
    """Return the cell's one amount, or None if it holds anything else. An empty cell is 0."""
    figure = re.sub(rf"{CURRENCY}|(?<=\d)[.,]-|(?i: each)$", "", cell[:60]).strip("*+ ")
    try:
        amount = parse_amount(figure) if figure.strip("-–— ") else Decimal(0)
    except Refusal:
        return None
    return Decimal(f"{amount.normalize():f}") if amount <= 10**9 else None


def read_result_grid(grid: Grid, *, backwards: bool = False) -> list[ResultLine]:
    """Return a line for each player and each dropped row. With no places, the first row wins."""
    lines = checked((line for record in grid.records() for line in _read_record(record)), letters)
    players = [line for line in lines if line.name]
    if "place" not in grid.roles:
        for position, line in enumerate(players, start=1):
            line.place = position
    if backwards:
        for line, place in zip(players, reverse([n.place for n in players]), strict=True):
            line.place = place
    for line, doubt in doubts(lines, are_numbered="place" in grid.roles):
        line.doubt = line.doubt or doubt
    return lines


def reverse(places: Sequence[int]) -> list[int]:
    """Return the places with the last as the winner. Ties stay, and so does 0 for no place."""
    last = max(places, default=0)
    turned = closed_up({row: last + 1 - place for row, place in enumerate(places) if place})
    return [turned.get(row, 0) for row in range(len(places))]


def _read_record(record: Record) -> Iterator[ResultLine]:
    line = ResultLine(record.row.number, record.row.source)
    cash, count = ("; ".join(record.cells.get(role, ())) for role in ("prize", "knockouts"))
    prize, knockouts = amount_in(cash), amount_in(count)
    if record.mark != "keep":
        is_a_sum = SUM.fullmatch(fold(next(filter(None, record.row.cells), "")))
        yield replace(line, reason="a title, header or note", total=prize if is_a_sum else None)
        return
    text = " ".join(filter(None, map(record.text, ("first", "name", "last"))))
    people = read_names(NameLine(line.row, line.source), text)
    line.place, line.prize = place_in(record.text("place")), prize or Decimal(0)
    line.unit = "".join(re.findall(CURRENCY, cash))
    line.doubt = _doubt_about_prize(cash, len(people), line.place)
    if knockouts is None or knockouts % 1 or knockouts > MAX_NAMES or re.search(CURRENCY, count):
        line.doubt = f'"{count[:30]}" is not a count. How many knockouts were there?'
    else:
        line.knockouts = int(knockouts)
    for person in people:
        doubt = person.doubt.replace("Who is playing?", "What does that mean?") or line.doubt
        if not person.name:
            is_filled = line.place or line.prize or any(map(could_be_name, record.row.cells))
            doubt = "This row has no name. Whose is it?" if is_filled else ""
        yield replace(line, name=person.name, reason=person.reason, doubt=doubt)


def _doubt_about_prize(cash: str, people: int, place: int) -> str:
    if re.match(r"[-−–(+]\D{0,4}\d|\D{1,4}[-−–]\d", cash):
        return f'"{cash[:30]}" looks like a profit or a loss. What prize did they win, if any?'
    if (prize := amount_in(cash)) is None:
        return f'"{cash[:30]}" is not one amount. What is the prize?'
    if people > 1 and not place:
        return "These players share a row. Did they tie?"
    is_shared = people > 1 and prize and not cash.endswith("each")
    return f'Is "{cash[:30]}" for each of them, or shared?' if is_shared else ""
