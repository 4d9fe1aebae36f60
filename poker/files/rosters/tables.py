"""Guess the grid of a table of players, and read that grid or one that the host has corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from poker.files.grids import Grid, Mark, Record
from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_columns, name_text, notes
from poker.files.rosters.answers import answer_in, clear_answer, heading_answer, is_unsure
from poker.files.rosters.name_columns import NO_HEADER, Roles
from poker.files.rosters.name_text import EMAIL, could_be_name
from poker.files.rows import Row

HEADER = "the header"


class Table(NamedTuple):
    header: Row
    roles: Roles
    marks: list[Mark]


def is_wide(rows: Sequence[Row]) -> bool:
    return 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)


def guess(rows: list[Row]) -> Table:
    """Find the columns of names, addresses and answers, and the rows that hold no player."""
    header = name_columns.find_header(rows)
    header = header if len(header.cells) > 1 else NO_HEADER
    start = rows.index(header) + 1 if header.cells else 0
    marks: list[Mark] = [
        "drop" if i < start or _is_aside(row, header, is_first=i == 0) else "keep"
        for i, row in enumerate(rows)
    ]
    return Table(header, name_columns.roles(header, rows[start:]), marks)


def _is_aside(row: Row, header: Row, *, is_first: bool) -> bool:
    """Return whether a row is a total, a note, a heading or another header."""
    text, *others = filter(None, row.cells)
    if not others:
        is_title = is_first and (notes.OCCASION.search(fold(text)) or name_columns.is_header(row))
        return bool(is_title or heading_answer(text)) or notes.is_note(
            text, among_names=not is_first
        )
    if notes.TOTAL.match(fold(text)):
        return True
    if not header.cells:
        return name_columns.is_other_header(row)
    is_repeated = list(map(fold, row.cells)) == list(map(fold, header.cells))
    return is_repeated or bool(name_columns.groups(row) and name_columns.groups(header))


def read_table(rows: list[Row]) -> Iterator[NameLine]:
    """Read a table as it is guessed. Any question about the guess goes to its first player."""
    header, roles, marks = guess(rows)
    columns = [roles.get(i, "") for i in range(max(roles, default=0) + 1)]
    doubt, is_joined = _doubt(rows, header, roles), "last" in columns and not header.cells
    for line in read_grid(Grid("", rows, columns, marks), dropped=notes.NOTE):
        if is_joined and " " in line.name:
            line.guess = f'Is "{line.name}" one player? If not, call each column Name in the table.'
            is_joined = False
        if line.name and not line.doubt:
            line.doubt, doubt = doubt, ""
        yield line


def _doubt(rows: list[Row], header: Row, roles: Roles) -> str:
    if not header.cells:  # Only the host can tell people from towns or teams.
        others = sorted(name_columns.columns_of_people(rows) - roles.keys())
        unread = filter(_is_like_a_name, (row.cell(i) for i in others for row in rows))
        return next((f'The column with "{c[:30]}" is not read. Is that right?' for c in unread), "")
    for row in rows[: rows.index(header)]:
        name = " ".join(row.cell(i) for i in roles if roles[i] in name_columns.NAME_ROLES)
        is_full_name = " " in name and name.istitle() and not any(map(notes.is_note, row.cells))
        if is_full_name and len(row.cells) == len(header.cells):
            return f'"{name[:30]}" is above the header, and is not read. Is it a player?'
    return ""


def read_grid(grid: Grid, *, dropped: str) -> Iterator[NameLine]:
    """`dropped` is the reason for a row that is not kept, unless it is a header or a heading."""
    header, under, begun = NO_HEADER, NameLine(0, ""), False
    for record in grid.records():
        row = record.row
        text, *others = [cell[:MAX_CELL_LENGTH] for cell in row.cells if cell]
        if record.mark == "keep":
            begun = True
            yield from _players(record, grid.roles, header, under)
        elif name_columns.is_header(row) or name_columns.groups(row):
            header = row
            yield NameLine(row.number, row.source, reason=HEADER)
        elif not others and (heading := notes.heading(text, among_names=begun)):
            under = heading
            yield NameLine(row.number, row.source, reason="a heading")
        else:
            yield NameLine(row.number, row.source, reason=dropped)


def _players(record: Record, roles: list[str], header: Row, under: NameLine) -> Iterator[NameLine]:
    row, at = record.row, [i for i, role in enumerate(roles) if role == "name"]
    line = replace(under, row=row.number, source=row.source)
    if len(at) > 1:  # A column's title may be a heading, such as Reserves.
        at = [i for i in at if could_be_name(row.cell(i))]
        at = [i for i in at if not notes.is_note(row.cell(i), among_names=True)]
    for said in _answers(row, roles, header):
        if "yes" in (answer_in(said), heading_answer(said)):
            line.answer = line.answer or "yes"
        else:
            line.answer = answer_in(said) or "unclear"
            line.doubt = f'is down as "{said[:30] or "no answer"}". Are they playing?'
    if at and len(row.cells) > len(header.cells) > 0 and _is_like_a_name(row.cell(at[0] + 1)):
        line.doubt = "is in a row with more cells than the header. Is the name right?"
    address = EMAIL.search(
        " ".join(c[:MAX_CELL_LENGTH] for c in [record.text("email"), *row.cells])
    )
    line.email = address[0] if address else ""
    named = [(f"{record.text('first')} {record.text('last')}".strip(), "")]
    named += [(row.cell(i), header.cell(i)) for i in at]
    for text, title in [pair for pair in named if pair[0]] or [(record.text("nickname"), "")]:
        group = notes.heading(title, among_names=False)
        start = replace(line, answer=group.answer, doubt=group.doubt) if group else line
        for each in name_text.read_names(start, text):
            if not each.name and not each.doubt and any(map(_is_like_a_name, row.cells)):
                each.doubt = "This row has no name where the others do. Is it a player?"
            yield each
        line.email = ""


def _answers(row: Row, roles: list[str], header: Row) -> Iterator[str]:
    """Yield the row's answers, and any excuse in a later cell. "No" alone may mean "not paid"."""
    yield from (row.cell(i) for i, role in enumerate(roles) if role == "coming")
    last = max((i for i, role in enumerate(roles) if role in ("name", "last")), default=0)
    for i, cell in enumerate(row.cells[:20]):
        if not is_unsure(cell):
            continue
        title = fold(header.cell(i))
        is_worded = i > last and (could_be_name(cell) or fold(cell) in ("maybe", "out"))
        is_excuse = is_worded and (not header.cells or clear_answer(cell) == "no")
        if is_excuse or ("status" in title and not name_columns.MONEY.search(title)):
            yield cell


def _is_like_a_name(cell: str) -> bool:
    is_other = answer_in(cell) or notes.is_note(cell)
    return could_be_name(cell) and cell[0].isupper() and not is_other
