"""Find the blind structure in a file.

Each sheet becomes a grid: `layouts` puts one level on each row, `columns` gives each column a role,
and `classify_rows` marks each row. `levels` then reads the grid, whether or not the host has
corrected it.
"""

import re
from dataclasses import dataclass, field

from poker.figures import figure
from poker.files.grids import Grid
from poker.files.lines import Line
from poker.files.matching import MAX_CELL_LENGTH
from poker.files.rows import Sheet
from poker.files.sheets import read_sheets
from poker.files.structures import columns, game_columns, layouts, words
from poker.files.structures.classify_rows import HEADER, Verdict, classify
from poker.files.structures.drafts import Draft, make_drafts
from poker.files.structures.levels import read_lines
from poker.files.structures.tokens import Role
from poker.refusal import Refusal

# Every cell is tried against dozens of patterns. These limits allow 200 levels of 75 columns.
MAX_SEARCHED_CELLS = 15_000
MAX_SEARCHED_CHARACTERS = 150_000


@dataclass
class Structure:
    lines: list[Line]
    big_blind_ante: bool
    grids: list[Grid] = field(default_factory=list, compare=False)  # The first was read.

    @property
    def levels(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "level"]


def read_structure(data: bytes, encoding: str | None = None) -> Structure:
    """Read levels and breaks. If `encoding` is None, a text file's encoding is guessed."""
    structure = guess_structure(data, encoding)
    if not structure.levels:
        raise Refusal(
            f"No blinds were found from {Sheet('', structure.grids[0].rows).opening} on. "
            "Each level needs a small and a big blind, such as 100/200."
        )
    return structure


def guess_structure(data: bytes, encoding: str | None = None) -> Structure:
    """Like `read_structure`, but a file with no levels gives its grids and no refusal."""
    sheets = read_sheets(data, encoding)
    readings = {i: _read_sheet(sheets[i]) for i in _searched(sheets)}
    if len(readings) < len(sheets) and not any(found.levels for found in readings.values()):
        raise Refusal(
            "That is too much to search for blinds: "
            f"the most is {figure(MAX_SEARCHED_CELLS)} cells, or "
            f"{figure(MAX_SEARCHED_CHARACTERS)} characters. Copy just the levels, and paste them."
        )
    best = max(readings, key=lambda i: _rank(readings[i]))
    structure, rank = readings[best], _rank(readings[best])
    for i, sheet in (entry for entry in enumerate(sheets) if entry[0] != best):
        reason = f'in "{sheet.name}", which was not read'
        structure.lines += [Line(row.number, row.source, reason=reason) for row in sheet.rows]
        structure.grids += readings[i].grids if i in readings else []
        is_rival = i not in readings or _rank(readings[i]) == rank or sheet.name.lower() == "breaks"
        for first in structure.levels[:1] if is_rival else ():
            first.ask(
                f'"{sheet.name}" may hold levels or breaks too. Is "{sheets[best].name}" all?'
            )
    structure.lines = [line for line in structure.lines if line.row]
    return structure


def read_grid(grid: Grid) -> Structure:
    """Read a grid that the host has corrected. A row that they marked is not asked about."""
    drafts = list(make_drafts(game_columns.hidden(grid)))
    verdicts = [
        verdict if verdict.mark == mark else Verdict(mark, "marked Drop")
        for verdict, mark in zip(classify(drafts), grid.marks, strict=True)
    ]
    structure = _structure(grid, drafts, verdicts)
    structure.lines = [line for line in structure.lines if line.row or line.kind != "skipped"]
    return structure


def _read_sheet(sheet: Sheet) -> Structure:
    sheet, games = game_columns.take_out(sheet)
    grid, doubts = columns.arrange(layouts.one_level_a_row(sheet))
    drafts = list(make_drafts(grid))
    grid = game_columns.put_back(grid, games)
    verdicts = classify(drafts)
    structure = _structure(grid._replace(marks=[v.mark for v in verdicts]), drafts, verdicts)
    asked = {""}  # A question about a column is asked once.
    for line in structure.levels:
        if not line.doubt and (doubt := doubts.get(line.row, "")) not in asked:
            line.ask(doubt)
            asked.add(doubt)
    return structure


def _structure(grid: Grid, drafts: list[Draft], verdicts: list[Verdict]) -> Structure:
    if not any(d.has_blinds and not d.is_break for d in drafts):
        return Structure([], False, [grid])
    lines = read_lines(drafts, verdicts)
    game_columns.read_into(lines, grid)
    return Structure(lines, _is_big_blind_ante(drafts, lines), [grid])


def _rank(structure: Structure) -> tuple[bool, bool, bool]:
    has_header = any(line.reason == HEADER.reason for line in structure.lines)
    return bool(structure.levels), has_header, len(structure.levels) > 1


def _searched(sheets: list[Sheet]) -> list[int]:
    """Return the indexes of the sheets that are within the limits, counting the shortest first."""
    sizes = [[len(c[:MAX_CELL_LENGTH]) for row in s.rows for c in row.cells] for s in sheets]
    cells, characters, searched = MAX_SEARCHED_CELLS, MAX_SEARCHED_CHARACTERS, []
    for i, size in sorted(enumerate(sizes), key=lambda pair: sum(pair[1])):
        if len(size) <= cells and sum(size) <= characters:
            cells, characters = cells - len(size), characters - sum(size)
            searched.append(i)
    return sorted(searched)


def _is_big_blind_ante(drafts: list[Draft], lines: list[Line]) -> bool:
    titles = [title for d in drafts if d.is_header for title in d.titles.get(Role.ANTE, ())]
    if any(words.EVERY_PLAYER.search(title) for title in titles):
        return False
    for draft in drafts:
        if words.BIG_BLIND_ANTE.search(draft.note) and not draft.is_header:
            return not re.search(r"; (?:false|no)$|\bno (?:bb|big)", draft.note)
    if titles and all(words.BIG_BLIND_ANTE.search(title) for title in titles):
        return True
    # An ante as large as the big blind is too much for every player to pay.
    antes = [line for line in lines if line.ante]
    return 2 * sum(line.ante >= line.big_blind for line in antes) > len(antes)
