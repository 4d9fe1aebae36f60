"""Find a night's results in a file, as a grid of places, names, prizes and knockouts."""

import re

from poker.files.grids import Grid
from poker.files.matching import any_of, fold
from poker.files.results import sentences, tables
from poker.files.results.checks import ORDER, ResultLine
from poker.files.results.places import read_result_grid
from poker.files.results.tables import Guess
from poker.files.rosters.chats import text_or_nothing
from poker.files.rosters.name_columns import columns_of_people, find_header, is_header
from poker.files.rosters.notes import WEEKDAY
from poker.files.rosters.tables import is_wide
from poker.files.rows import Row, Sheet
from poker.files.sheets import read_sheets
from poker.refusal import Refusal

_BACKWARDS = any_of(r"first out|order out|(?:bust|knockout|elimination)\w* order|order of elim\w+")
_FORWARDS = any_of(r"results?|standings|finish\w*|places|ranking|winner first|first to last")


def is_save(data: bytes, encoding: str | None = None) -> bool:
    """Return whether the file is meant to be a Tournament Director save, even a damaged one."""
    return bool(re.match(r"\s*\{\s*[A-Z]\w*\s*:", text_or_nothing(data, encoding)))


def read_results(data: bytes, encoding: str | None = None) -> list[ResultLine]:
    """Return a line for each player and each other row, in the order of the file."""
    best, *others = _guesses(data, encoding)
    lines = [line for line in read_result_grid(best.grid) if line.row]
    players = [line for line in lines if line.name]
    if len(players) < 2:
        raise Refusal(
            f"No results were found from {Sheet('', best.grid.rows).opening} on. "
            'List two or more players with the winner first, or title a column "Place".'
        )
    players[0].doubt = players[0].doubt or best.doubt
    if others and _merit(others[0]) == _merit(best):
        players[0].doubt = f'"{others[0].grid.name}" may hold results too. Is it this sheet?'
    return lines


def result_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    """Return how each sheet is read, with the likeliest first."""
    return [guess.grid for guess in _guesses(data, encoding)]


def _guesses(data: bytes, encoding: str | None) -> list[Guess]:
    if is_save(data, encoding):
        raise Refusal(
            "This is a Tournament Director save. Choose it as a file under Import results."
        )
    return sorted(map(_guess, read_sheets(data, encoding)), key=_merit, reverse=True)


def _merit(guess: Guess) -> tuple[bool, bool]:
    return guess.grid.marks.count("keep") > 1, "place" in guess.grid.roles


def _guess(sheet: Sheet) -> Guess:
    grid, doubt = (tables if _is_a_table(sheet) else sentences).guess(sheet.rows)
    if any(_may_be_backwards(r.row, grid) for r in grid.records() if r.mark == "drop"):
        doubt = f"This may be the order in which they went out, with the winner last. {ORDER}"
    return Guess(grid._replace(name=sheet.name), doubt)


def _is_a_table(sheet: Sheet) -> bool:
    rows, header = sheet.rows, find_header(sheet.rows)
    if len(header.cells) > 1:  # Without a delimiter, an empty cell would shift the others.
        widths = {len(row.cells) for row in rows[rows.index(header) :]}
        return sheet.aligned or widths <= {1, len(header.cells)}
    return sheet.aligned and len(rows) > 1 and is_wide(rows) and bool(columns_of_people(rows))


def _may_be_backwards(note: Row, grid: Grid) -> bool:
    """Return whether a row that holds no player casts doubt on the order of those that do."""
    text = fold(note.source)
    if "place" in grid.roles and (sum(map(bool, note.cells)) > 2 or is_header(note)):
        return bool(_BACKWARDS.search(text))  # Another column may say who went out when.
    is_familiar = _FORWARDS.search(text) or WEEKDAY.search(text)
    if "place" not in grid.roles and text.endswith(":") and not is_familiar:
        return True
    is_said = _BACKWARDS.search(text) or any_of(sentences.GOING_OUT).search(text)
    return bool(is_said) and "first to last" not in text
