"""Rearrange a sheet so that each level has one row, and the header has one too."""

import itertools
import re

from poker.files.matching import fold, fold_key
from poker.files.rows import MAX_ROWS, Row, Sheet, make_row, require_at_most
from poker.files.structures import headers, tokens, words
from poker.files.structures.tokens import Role

_RANGE = re.compile(r"(?<![\d.,:/-])(\d{1,3}) ?(?:[-–—]|to) ?(\d{1,3})(?![\d:/]|[.,]\d{3}\b)")


def one_level_a_row(sheet: Sheet) -> Sheet:
    sheet = _from_one_line(sheet) or _from_sideways(sheet) or _from_one_cell_a_line(sheet) or sheet
    return sheet._replace(rows=_with_clock_times(_with_headers_joined(sheet.rows)))


def _roles(cell: str) -> list[Role]:
    return [token.role for token in tokens.split(tokens.tidy(cell)) if token.role is not Role.WORD]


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
            pairs = itertools.zip_longest(upper, row.cells, fillvalue="")
            row = make_row(joined.pop().number, map(" ".join, pairs))
        joined.append(row)
    return joined


def _with_clock_times(rows: list[Row]) -> list[Row]:
    """Write the minutes in 0-20, 20-40 as clock times, so that they are not taken for blinds."""
    rows, reached, count = list(rows), 0, 0
    for i, row in enumerate(rows):
        text = "\t".join(row.cells)
        for found in _RANGE.finditer(text):
            start, end = int(found[1]), int(found[2])
            if start - reached in (0, 1) and end - reached >= (5 if count or not start else 10):
                if re.search(rf"(?:{words.LEVEL}) ?$", fold(text[: found.start()][-12:])):
                    break
                span = "-".join(f"{n // 60}:{n % 60:02}" for n in (reached, end))
                cells = (text[: found.start()] + span + text[found.end() :]).split("\t")
                rows[i], reached, count = row._replace(cells=tuple(cells)), end, count + 1
                break
    return rows


def _from_one_line(sheet: Sheet) -> Sheet | None:
    """Split levels that share a line, as in "25/50, 50/100, break, 100/200"."""
    if len(sheet.rows) > 3:
        return None
    counts = [sum(Role.BLINDS in _roles(cell) for cell in row.cells) for row in sheet.rows]
    if max(counts) < 3 or not counts[-1] or _from_sideways(sheet):
        return None
    require_at_most(sum(len(row.cells) for row in sheet.rows), MAX_ROWS, "rows")
    rows: list[Row] = []
    for row, count in zip(sheet.rows, counts, strict=True):
        rows += [make_row(row.number, [cell]) for cell in row.cells if cell] if count > 1 else [row]
    return Sheet(sheet.name, rows, aligned=False)


def _from_sideways(sheet: Sheet) -> Sheet | None:
    titled = [
        (role, row)
        for row in sheet.rows
        if len(row.cells) > 3
        and not any(map(str.isdigit, row.cells[0]))
        and (role := headers.role_of(fold_key(row.cells[0]))) not in (None, Role.FLAG)
        and 2 * sum(cell.lstrip("$€£")[:1].isdigit() for cell in row.cells) >= len(row.cells)
    ]
    roles = {role for role, _ in titled}
    if not 1 < len(roles) == len(titled) or not {Role.BIG, Role.BLINDS} & roles:
        return None
    table = [row for _, row in titled]
    columns = list(itertools.zip_longest(*(row.cells for row in table), fillvalue=""))
    require_at_most(len(columns), MAX_ROWS, "rows")
    # The other rows become notes, and are asked about if they hold figures.
    notes = [make_row(row.number, [" ".join(row.cells)]) for row in sheet.rows if row not in table]
    turned = [make_row(table[0].number, cells) for cells in columns if any(cells)]
    return Sheet(sheet.name, sorted(notes + turned, key=lambda row: row.number))


def _from_one_cell_a_line(sheet: Sheet) -> Sheet | None:
    if 5 * sum(len(row.cells) > 1 for row in sheet.rows) > len(sheet.rows):
        return None
    cells = [" ".join(row.cells) for row in sheet.rows]
    kinds = [[Role.FLAG] if words.BREAK.search(fold(cell)) else _roles(cell) for cell in cells]
    lone = [i for i, cell in enumerate(cells) if len(tokens.split(tokens.tidy(cell))) == 1]
    parts = [i for i in lone if kinds[i] not in ([], [Role.BLINDS], [Role.FLAG], [Role.CLOCK])]
    if len(parts) < max(2, sum(len(kind) > 1 or Role.BLINDS in kind for kind in kinds)):
        return None
    top = start = next(i for i in lone if kinds[i] not in ([], [Role.FLAG]))
    while top and headers.role_of(title := fold_key(cells[top - 1])) and "struct" not in title:
        top -= 1
    numbered = tokens.tidy(cells[start]) == "1"
    width = 0 if numbered or kinds[start] != [Role.FIGURE] else start - top or _width(cells[start:])
    groups: list[list[int]] = [[start]]
    number = 1
    for i in range(start + 1, len(cells)):
        held = [role for j in groups[-1][-12:] for role in kinds[j]]
        is_whole = (
            bool({Role.BLINDS, Role.BIG} & set(held)) or held.count(Role.FIGURE) > 1 + numbered
        )
        following = [str(number + 1), str(number + 1 + (Role.FLAG in held))]
        counts = numbered and cells[i] in following and (is_whole or Role.FLAG in held)
        number = int(cells[i]) if counts else number
        is_note = is_whole and len(cells[i].split()) > 3
        if (
            counts
            or is_note
            or len(groups[-1]) == width
            or _is_new(kinds[i], held, is_whole, width)
        ):
            groups.append([])
        groups[-1].append(i)
    groups = [list(range(top, start)), *groups]
    rows = [make_row(sheet.rows[g[0]].number, (cells[i] for i in g)) for g in groups if g]
    return Sheet(sheet.name, sheet.rows[:top] + rows, aligned=False)


def _is_new(kind: list[Role], held: list[Role], is_whole: bool, width: int) -> bool:
    """Return whether a cell of this kind begins a new row, after the cells that are `held`."""
    if kind == [Role.FLAG]:
        return is_whole or Role.FLAG in held
    if kind == [Role.FIGURE]:
        return Role.FLAG in held and bool(width)
    ends_break = Role.FLAG in held and bool({Role.NUMBER, *tokens.BLIND_ROLES} & set(kind))
    return ends_break or any(role in held for role in kind if role is not Role.CLOCK)


def _width(cells: list[str]) -> int:
    """Return the fewest cells per level that give every level a pair of blinds, or 0."""
    figures = [tokens.chips(tokens.tidy(cell)) or 0 for cell in cells]
    for width in range(2, 6):
        for at in range(width - 1):
            pairs = zip(figures[at::width], figures[at + 1 :: width], strict=False)
            if not len(figures) % width and all(0 < a <= b <= 3 * a for a, b in pairs):
                return width
    return 0
