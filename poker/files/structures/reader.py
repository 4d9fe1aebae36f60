"""Find the blind structure in a file.

Each sheet goes through these modules in turn: `layouts` puts one level on each row, `row_fields`
sorts each row's figures into fields, `levels` reads each row by itself, `classify_rows` checks it
against its neighbours, and `missing_lengths` fills in the lengths that rows do not give.
"""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from poker.files.lines import Line, skipped
from poker.files.matching import MAX_CELL_LENGTH
from poker.files.rows import Sheet
from poker.files.sheets import read_sheets
from poker.files.structures import classify_rows, layouts, missing_lengths, words
from poker.files.structures.levels import read_line
from poker.files.structures.row_fields import Draft, make_drafts
from poker.files.structures.tokens import Role
from poker.refusal import Refusal

# Every cell is tried against dozens of patterns. These limits allow 200 levels of 75 columns.
MAX_SEARCHED_CELLS = 15_000
MAX_SEARCHED_CHARACTERS = 150_000


@dataclass
class Structure:
    lines: list[Line]
    big_blind_ante: bool

    @property
    def levels(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "level"]


def read_structure(data: bytes, encoding: str | None = None) -> Structure:
    """Read levels and breaks. If `encoding` is None, a text file's encoding is guessed."""
    sheets = read_sheets(data, encoding)
    too_long = _too_long(sheets)
    readings = [
        (Structure([], False), False) if i in too_long else _read_sheet(sheet)
        for i, sheet in enumerate(sheets)
    ]
    ranks = [(bool(s.levels), headed, len(s.levels) > 1) for s, headed in readings]
    best = ranks.index(max(ranks))
    structure = readings[best][0]
    if too_long and not structure.levels:
        raise Refusal(
            f"That is too much to search for blinds: the most is {MAX_SEARCHED_CELLS:,} cells, or "
            f"{MAX_SEARCHED_CHARACTERS:,} characters. Copy just the levels, and paste them."
        )
    if not structure.levels:
        raise Refusal(
            f"No blinds were found from {sheets[best].opening} on. "
            "Each level needs a small and a big blind, such as 100/200."
        )
    first, lines = structure.levels[0], []
    for i, sheet in enumerate(sheets):
        if i == best:
            lines += structure.lines
            continue
        reason = f'in "{sheet.name}", which was not read'
        lines += [skipped(row.number, row.source, reason) for row in sheet.rows]
        if ranks[i] == ranks[best] or i in too_long or sheet.name.lower() == "breaks":
            question = (
                f'"{sheet.name}" may hold levels or breaks too. Is "{sheets[best].name}" all?'
            )
            first.doubt = first.doubt or question
    return Structure([line for line in lines if line.row], structure.big_blind_ante)


def _too_long(sheets: Sequence[Sheet]) -> set[int]:
    """Return the indexes of the sheets that are too long to search.

    The shortest sheets are counted first, so a long sheet of results does not hide the blinds.
    """
    sizes = [
        [min(len(cell), MAX_CELL_LENGTH) for row in sheet.rows for cell in row.cells]
        for sheet in sheets
    ]
    cells, characters, too_long = MAX_SEARCHED_CELLS, MAX_SEARCHED_CHARACTERS, set()
    for i, size in sorted(enumerate(sizes), key=lambda pair: sum(pair[1])):
        if len(size) > cells or sum(size) > characters:
            too_long.add(i)
        else:
            cells, characters = cells - len(size), characters - sum(size)
    return too_long


def _read_sheet(sheet: Sheet) -> tuple[Structure, bool]:
    """Return the sheet's structure, and whether it has a header."""
    drafts = make_drafts(rearranged := layouts.one_level_a_row(sheet))
    counts_down = any(
        re.fullmatch(r"\d\d:00", d.fields.get(Role.LENGTH, "")[:6].lstrip("0")) for d in drafts
    )
    lines = [read_line(d, counts_down=counts_down) for d in drafts]
    classify_rows.classify(drafts, lines)
    missing_lengths.fill_in(drafts, lines)
    structure = Structure(lines, _is_big_blind_ante(drafts, lines))
    for earlier, later in itertools.pairwise(structure.levels):
        if later.big_blind < earlier.big_blind and not (later.doubt or earlier.doubt):
            later.doubt = (
                f"The big blind falls from {earlier.big_blind:,} to {later.big_blind:,}. "
                "Is that right, or does another table begin here?"
            )
    if rearranged is not sheet:
        kept = {row.number for row in rearranged.rows}
        gone = [row for row in sheet.rows if row.number not in kept]
        lines += [skipped(row.number, row.source, "read with the row above") for row in gone]
        lines.sort(key=lambda line: line.row)
    return structure, any(d.is_header for d in drafts)


def _is_big_blind_ante(drafts: list[Draft], lines: list[Line]) -> bool:
    titles = [
        d.header.titles[i]
        for d in drafts
        if d.header and d.is_header
        for i, role in d.header.roles.items()
        if role is Role.ANTE
    ]
    if any(words.EVERY_PLAYER.search(title) for title in titles):
        return False
    for d in drafts:
        note = d.note
        if words.BIG_BLIND_ANTE.search(note) and not d.is_header:
            return not re.search(r"; (?:false|no)$|\bno (?:bb|big)", note)
    if titles and all(words.BIG_BLIND_ANTE.search(title) for title in titles):
        return True
    # An ante as large as the big blind is too much for every player to pay.
    antes = [line for line in lines if line.ante]
    return 2 * sum(line.ante >= line.big_blind for line in antes) > len(antes)
