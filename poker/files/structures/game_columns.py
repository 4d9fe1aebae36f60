"""The columns that name each level's game, as `write_structure` writes them.

They are kept from the rest of the reader, which would find a break or blinds in a label.
"""

from poker.event.schedules import MAX_LABEL, Override
from poker.files.grids import MAX_COLUMNS, Grid
from poker.files.lines import Line
from poker.files.names import one_line
from poker.files.rows import Row, Sheet, make_row
from poker.hand.structures import Game
from poker.hand.variants import VARIANTS

TITLES = {"variant": "Game", "game": "Betting", "label": "Label"}  # by field of `Override`
# A spreadsheet takes text that starts with one of these for a formula, unless it has a quote.
QUOTED = ("=", "+", "-", "@", "'")


def take_out(sheet: Sheet) -> tuple[Sheet, dict[int, tuple[str, ...]]]:
    """If the header ends with these columns, return the sheet without them, and them by row."""
    titles = tuple(TITLES.values())
    header = next((row for row in sheet.rows if row.cells[-len(titles) :] == titles), None)
    if not header or not header.number or not len(titles) < len(header.cells) <= MAX_COLUMNS:
        return sheet, {}
    first = len(header.cells) - len(titles)
    rows = [make_row(row.number, row.cells[:first], row.source) for row in sheet.rows]
    taken = {row.number: row.cells[first : first + len(titles)] for row in sheet.rows}
    return sheet._replace(rows=[row for row in rows if row.cells]), taken


def put_back(grid: Grid, taken: dict[int, tuple[str, ...]]) -> Grid:
    if not taken:
        return grid
    width = len(grid.roles)
    rows = [
        row._replace(cells=(*map(row.cell, range(width)), *taken.get(row.number, ())))
        for row in grid.rows
    ]
    return grid._replace(rows=rows, roles=[*grid.roles, *TITLES])


def hidden(grid: Grid) -> Grid:
    """Return the grid with these columns blank."""

    def blanked(row: Row) -> Row:
        cells = zip(grid.roles, row.cells, strict=False)
        return row._replace(cells=tuple("" if role in TITLES else cell for role, cell in cells))

    has_any = not TITLES.keys().isdisjoint(grid.roles)
    return grid._replace(rows=list(map(blanked, grid.rows))) if has_any else grid


def read_into(lines: list[Line], grid: Grid) -> None:
    """Give each level its override. A game that is not known becomes a label, with a question."""
    records = {record.row.number: record for record in grid.records()}
    variants = {_letters(variant.label): key for key, variant in VARIANTS.items()}
    games = {_letters(game.label): game.value for game in Game}
    for line in lines:
        if line.kind != "level" or line.row not in records:
            continue
        played, betting, label = (one_line(records[line.row].text(role)) for role in TITLES)
        variant, game = variants.get(_letters(played), ""), games.get(_letters(betting), "")
        label = label.removeprefix("'")
        if played and not variant:
            line.ask(f'"{played[:MAX_LABEL]}" will only be timed. Is it one of the games listed?')
            label = label or played
        if betting and not game:
            line.ask(f'The betting "{betting[:MAX_LABEL]}" is not known. Which is it?')
        line.override = Override(variant, game, label)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))
