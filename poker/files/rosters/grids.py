"""Offer a table of players as a grid, and read the grid that the host has corrected."""

from collections.abc import Iterator

from poker.files.grids import Grid, Mark, make_grid
from poker.files.roster_lines import NameLine
from poker.files.rosters import chats, name_columns, name_text, tables
from poker.files.rosters.answers import is_unsure
from poker.files.rosters.headings import answer_under
from poker.files.rosters.reader import checked, rank, read_sheet
from poker.files.sheets import read_sheets


def roster_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    """Return how each sheet is read, with the likeliest first. A chat has no grid."""
    grids = []
    for sheet in [] if chats.messages_in(data, encoding) else read_sheets(data, encoding):
        lines, rows = read_sheet(sheet), sheet.rows
        top, columns = name_columns.find_header(rows)
        columns = columns or name_columns.infer(rows)
        roles = name_columns.roles(columns)
        roles |= {columns[key]: key for key in ("email", "coming") if key in columns}
        roles |= dict.fromkeys(name_columns.columns_of_answers(rows, top, columns), "coming")
        if titles := next(filter(None, (name_columns.groups(r.cells) for r in rows[:5])), None):
            roles = {i: "name" for i, title in titles.items() if not is_unsure(title)}
        named = {line.row for line in lines if line.name}
        marks: list[Mark] = ["keep" if row.number in named or not named else "drop" for row in rows]
        grids.append((rank(sheet, lines), make_grid(rows, roles, marks, sheet.name)))
    return [grid for _, grid in sorted(grids, key=lambda pair: pair[0], reverse=True)]


def read_roster_grid(grid: Grid) -> list[NameLine]:
    """Each column of names holds its own players. First and last names are joined."""
    return checked(_lines(grid))


def _lines(grid: Grid) -> Iterator[NameLine]:
    named = {role: i for i, role in enumerate(grid.roles) if role in ("name", "first", "last")}
    under, begun = "", False
    for record in grid.records():
        row = record.row
        if record.mark != "keep":
            if len(row.cells) == 1 and (answer := answer_under(row.cell(0), among_names=begun)):
                under = row.cell(0) * (answer != "yes")
            yield NameLine(row.number, row.source, reason="dropped in the table")
            continue
        said = [row.cell(i) for i, role in enumerate(grid.roles) if role == "coming"]
        said += tables.excuses(row, named, has_titles=True) if grid.roles.count("name") < 2 else []
        line, begun = tables.line_for(row, said, under), True
        line.email = tables.address_in([record.text("email")])
        joined = f"{record.text('first')} {record.text('last')}".strip()
        for text in list(filter(None, [joined, *record.cells.get("name", ())])) or [""]:
            yield from name_text.read_names(line, text)
            line.email = ""
