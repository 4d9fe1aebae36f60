"""Rearrange a sheet so that each level has one row, and the header has one too."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, zip_longest

from poker.files.grids import MAX_COLUMNS
from poker.files.matching import fold_key
from poker.files.rows import MAX_ROWS, Row, Sheet, make_row, require_at_most
from poker.files.structures import headers, tokens, words
from poker.files.structures.drafts import is_plain
from poker.files.structures.tokens import TIME_ROLES, Role

_WHOLE_ROWS = (Role.FLAG, Role.WORD, Role.TEXT)
_RANGE = re.compile(
    rf"(?i:(?:{words.LEVEL}) ?\d+ ?(?:[-–—]|to) ?\d+)"  # Level numbers are matched to skip them.
    r"|(?<![\d.:/$€£-])(?<!\d,)(\d{1,3}) ?(?:[-–—]|to) ?(\d{1,3})(?![\d/]|:\d|[.,]\d{3}\b)"
)


def one_level_a_row(sheet: Sheet) -> Sheet:
    rows = _with_headers_joined(sheet.rows)
    sheet = sheet._replace(rows=_with_clock_times(_stacked(rows) if sheet.aligned else rows))
    return _from_sideways(sheet) or _from_one_line(sheet) or _from_one_cell_a_line(sheet) or sheet


def _with_headers_joined(rows: list[Row]) -> list[Row]:
    joined = rows[:1]
    for row in rows[1:]:
        upper, lower = joined[-1].cells, [fold_key(cell) for cell in row.cells if cell]
        is_second_line = (
            not re.search(r"\d", "".join(upper + row.cells))
            and all(headers.role_of(title) or headers.unit_of(title) for title in lower)
            and not words.BREAK.search(lower[0])
            and sum(bool(headers.role_of(fold_key(cell))) for cell in upper) > 1
        )
        if is_second_line:
            pairs = zip_longest(upper, row.cells, fillvalue="")
            row = make_row(joined.pop().number, map(" ".join, pairs))
        joined.append(row)
    return joined


def _stacked(rows: list[Row]) -> list[Row]:
    """Put tables that stand side by side below one another. Each starts with the same title."""
    tables: list[list[Row]] = [[]]
    spans = [(0, MAX_COLUMNS)]
    for row in rows:
        if header := headers.read(row.cells):
            starts = [i for i in range(MAX_COLUMNS) if row.cell(i) == row.cell(min(header))]
            spans = list(pairwise([0, *starts[1:], MAX_COLUMNS]))
            if not all(row.cells[a:b] and headers.read(row.cells[a:b]) for a, b in spans):
                spans = [(0, MAX_COLUMNS)]
            tables += [[] for _ in spans]
        for table, (start, stop) in zip(tables[-len(spans) :], spans, strict=True):
            table.append(row._replace(cells=row.cells[start:stop]))
    return [row for table in tables for row in table if any(row.cells)] or rows


def _with_clock_times(rows: list[Row]) -> list[Row]:
    """Write the minutes in 0-20, 20-40 as clock times, so that they are not taken for blinds.

    No blinds start at 0, or jump from 1 to 8. Such a range shows where later rows have theirs.
    """
    changed: dict[int, Row] = {}
    place = None
    for i, row in enumerate(rows):
        text = "\t".join(row.cells)
        ranges = [found for found in islice(_RANGE.finditer(text), 6) if found[1]]
        if place is None:
            opening = (n for n, r in enumerate(ranges) if int(r[2]) > 7 * int(r[1]) < 14)
            place = next(opening, None)
        if place is None or not ranges:
            continue
        found = ranges[min(place, len(ranges) - 1)]
        start, end = int(found[1]) - (int(found[1]) % 5 == 1), int(found[2])  # 21-40 is 20-40.
        rest = tokens.LENGTH.sub("", tokens.tidy(text.replace(found[0], " ", 1), whole=False))
        if 4 <= end - start <= 180 and (re.search(r"\d\D+\d", rest) or words.BREAK.search(rest)):
            span = "-".join(f"{n // 60}:{n % 60:02}" for n in (start, end))
            cells = (text[: found.start()] + span + text[found.end() :]).split("\t")
            changed[i] = row._replace(cells=tuple(cells))
        elif not changed:
            place = None
    return [changed.get(i, row) for i, row in enumerate(rows)] if len(changed) > 1 else rows


def _from_sideways(sheet: Sheet) -> Sheet | None:
    table = [
        row
        for row in sheet.rows
        if len(row.cells) > 3
        and not any(map(str.isdigit, row.cells[0]))
        and headers.role_of(fold_key(row.cells[0])) not in (None, Role.FLAG)
        and 2 * sum(cell.lstrip("$€£")[:1].isdigit() for cell in row.cells) >= len(row.cells)
    ]
    roles = {headers.role_of(fold_key(row.cells[0])) for row in table}
    if not 1 < len(roles) == len(table) or not {Role.BIG, Role.BLINDS} & roles:
        return None
    columns = list(zip_longest(*(row.cells for row in table), fillvalue=""))
    require_at_most(len(columns), MAX_ROWS, "rows")
    # The other rows become notes, and are asked about if they hold figures.
    notes = [make_row(row.number, [" ".join(row.cells)]) for row in sheet.rows if row not in table]
    turned = [make_row(table[0].number, cells) for cells in columns if any(cells)]
    return Sheet(sheet.name, sorted(notes + turned, key=lambda row: row.number))


def _from_one_line(sheet: Sheet) -> Sheet | None:
    """Split levels that share a line, as in "25/50, 50/100, break, 100/200"."""
    counts = [sum(map(tokens.has_blinds, row.cells)) for row in sheet.rows[:3]]
    if len(sheet.rows) > 3 or max(counts) < 3 or not counts[-1]:
        return None
    require_at_most(sum(len(row.cells) for row in sheet.rows), MAX_ROWS, "rows")
    rows: list[Row] = []
    for row, count in zip(sheet.rows, counts, strict=True):
        rows += [make_row(row.number, [cell]) for cell in row.cells if cell] if count > 1 else [row]
    return Sheet(sheet.name, rows, aligned=False)


def _from_one_cell_a_line(sheet: Sheet) -> Sheet | None:
    if 5 * sum(len(row.cells) > 1 for row in sheet.rows) > len(sheet.rows):
        return None
    cells = [" ".join(row.cells) for row in sheet.rows]
    kinds = [_kind(cell) for cell in cells]
    parts = sum(kind not in (None, Role.BLINDS, *_WHOLE_ROWS) for kind in kinds)
    if parts <= max(1, kinds.count(Role.TEXT)) or 3 * parts < 2 * kinds.count(Role.BLINDS):
        return None
    top = start = next(i for i, k in enumerate(kinds) if k not in (None, Role.WORD, Role.TEXT))
    while top and kinds[top - 1] is None:
        top -= 1
    edges = sorted({top, *_starts_of_levels(cells, kinds, start, start - top), len(cells)})
    rows = [make_row(sheet.rows[a].number, cells[a:b]) for a, b in pairwise(edges)]
    return Sheet(sheet.name, sheet.rows[:top] + rows, aligned=False)


def _kind(cell: str) -> Role | None:
    """Return FLAG for a break, WORD for a note, TEXT for several values, and None for a title."""
    found = tokens.split(text := tokens.tidy(cell, whole=False))
    roles = [role for role, _ in found if role is not Role.WORD]
    if words.BREAK.search(text):
        return Role.FLAG
    if not roles:
        return Role.WORD if found and ("struct" in text or not headers.role_of(text)) else None
    if len(roles) > 1:
        return Role.TEXT
    return roles[0] if is_plain(text) and not words.HOUR_HEADING.fullmatch(text) else Role.WORD


def _starts_of_levels(
    cells: list[str], kinds: list[Role | None], start: int, titles: int
) -> Iterator[int]:
    """Empty cells vanish from such a paste, so level numbers are a surer guide than counting."""
    number = int(cells[start] == "1")
    width = titles or _width(cells[start:]) if kinds[start] is Role.FIGURE and not number else 0
    size = 0  # of the last level. An ante of 5 in level 4 is not the next level's number.
    yield start
    for i in range(start + 1, len(cells)):
        held, kind = kinds[start:i], kinds[i]
        on_break = Role.FLAG in held
        blinds = held.count(Role.FIGURE) - bool(number)
        is_whole = blinds > 1 or Role.BLINDS in held or Role.BIG in held
        is_next = number and cells[i] in (str(number + 1), str(number + 1 + on_break))
        if is_next and ((is_whole and len(held) >= size) or on_break):
            number, is_new = int(cells[i]), True
        elif kind in _WHOLE_ROWS:
            is_new = is_whole or on_break or held == [Role.TEXT]
        elif kind in (Role.FIGURE, None):
            is_new = on_break and bool(width)
        else:
            is_new = (kind in held and kind is not Role.CLOCK) or (
                on_break and kind not in TIME_ROLES
            )
        if is_new or len(held) == (width or 12) or held == [Role.WORD]:
            yield i
            start, size = i, len(held) if is_whole else size


def _width(cells: list[str]) -> int:
    """Return the fewest cells per level that give every level a pair of blinds, or 0."""
    figures = [tokens.chips(tokens.tidy(cell)) or 0 for cell in cells]
    if figures == sorted(set(figures)):  # These may be only the small blinds, or only the big.
        return 1
    for width in range(2, 6):
        for at in range(width - 1):
            pairs = zip(figures[at::width], figures[at + 1 :: width], strict=False)
            if not len(figures) % width and all(0 < a <= b <= 3 * a for a, b in pairs):
                return width
    return 0
