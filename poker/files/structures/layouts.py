"""Rearrange a table that runs sideways, or has one cell on each line, into one level a row."""

import itertools

from poker.files.matching import fold, fold_key
from poker.files.rows import MAX_ROWS, Row, Sheet, make_row, require_at_most
from poker.files.structures import tokens, words
from poker.files.structures.headers import role_of
from poker.files.structures.tokens import Role

_MAX_COLUMNS = 10


def one_level_a_row(sheet: Sheet) -> Sheet:
    """Return the sheet with one level on each row. Rows that were joined to another are dropped."""
    return _from_one_line(sheet) or _from_sideways(sheet) or _from_one_cell_a_line(sheet) or sheet


def _roles(cell: str) -> list[Role]:
    return [token.role for token in tokens.split(tokens.tidy(cell))]


def _from_one_line(sheet: Sheet) -> Sheet | None:
    """Split levels that share a line, as in "25/50, 50/100, break, 100/200"."""
    if len(sheet.rows) > 3:
        return None
    counts = [sum(Role.BLINDS in _roles(cell) for cell in row.cells) for row in sheet.rows]
    if max(counts) < 3 or not counts[-1]:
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
        and (role := role_of(fold_key(row.cells[0])))
        and 2 * sum(cell.lstrip("$€£")[:1].isdigit() for cell in row.cells) >= len(row.cells)
        and role is not Role.FLAG
    ]
    roles = [role for role, _ in titled]
    if len(set(roles)) < len(roles) or not {Role.BIG, Role.BLINDS} & set(roles):
        return None
    first = titled[0][1].number
    columns = list(itertools.zip_longest(*(row.cells for _, row in titled), fillvalue=""))
    require_at_most(len(columns), MAX_ROWS, "rows")
    above = [row for row in sheet.rows if row.number < first]
    return Sheet(sheet.name, above + [make_row(first, cells) for cells in columns if any(cells)])


def _from_one_cell_a_line(sheet: Sheet) -> Sheet | None:
    if 5 * sum(len(row.cells) > 1 for row in sheet.rows) > len(sheet.rows):
        return None
    cells = [" ".join(row.cells) for row in sheet.rows]
    kinds: list[list[Role]] = [
        [role for role in _roles(cell) if role is not Role.WORD] for cell in cells
    ]
    parts = [i for i, kind in enumerate(kinds) if len(kind) == 1 and kind != [Role.BLINDS]]
    parts = [i for i in parts if not words.BREAK.search(fold(cells[i]))]
    whole = sum(len(kind) > 1 or Role.BLINDS in kind for kind in kinds)
    plain = [i for i in parts if Role.WORD not in _roles(cells[i])]
    if len(plain) < 2 or len(parts) < whole:
        return None
    start = next(i for i, kind in enumerate(kinds) if kind and Role.WORD not in _roles(cells[i]))
    top = start
    while top and start - top < _MAX_COLUMNS and role_of(fold_key(cells[top - 1])):
        top -= 1
    if start - top > 2 and "struct" in fold(cells[top]):
        top += 1
    rows = sheet.rows[:top]
    if top < start:
        rows.append(make_row(sheet.rows[top].number, cells[top:start]))
    records = _group_into_levels(
        sheet.rows[start:], kinds[start:], start - top or _width(cells[start:])
    )
    rows += [make_row(record[0].number, (" ".join(r.cells) for r in record)) for record in records]
    return Sheet(sheet.name, rows, aligned=False)


def _width(cells: list[str]) -> int:
    """Return the fewest cells per level that give every level a pair of blinds, or 0."""
    figures = [tokens.chips(tokens.tidy(cell)) or 0 for cell in cells]
    for width in range(2, 6):
        for at in range(width - 1):
            pairs = zip(figures[at::width], figures[at + 1 :: width], strict=False)
            if not len(figures) % width and all(0 < a <= b <= 3 * a for a, b in pairs):
                return width
    return 0


def _group_into_levels(rows: list[Row], kinds: list[list[Role]], width: int) -> list[list[Row]]:
    """Group the lines into levels.

    Empty cells vanish from such a paste, so level numbers are a surer guide than counting cells.
    """
    numbered = tokens.tidy(rows[0].source) == "1"
    opener = kinds[0] if kinds[0] != [Role.FIGURE] else None
    records: list[list[Row]] = []
    number, blinds, on_break = 0, 0, False
    for row, kind in zip(rows, kinds, strict=True):
        text = tokens.tidy(" ".join(row.cells))
        is_break = bool(words.BREAK.search(text)) and not words.REMARK.search(text)
        counted = numbered and text in (str(number + 1), str(number + 2) if on_break else None)
        if not records:
            starts_level = True
        elif is_break:
            starts_level = blinds > 1 or (on_break and bool(kind))
        elif kind[:1] == [Role.NUMBER] or (counted and (on_break or blinds > 1)):
            starts_level = True
        elif not kind or len(text.split()) > 3:
            starts_level = len(text.split()) > 3 and blinds > 1
        elif numbered or opener == [Role.NUMBER]:
            starts_level = len(records[-1]) >= _MAX_COLUMNS
        elif opener:
            starts_level = kind == opener and not (
                on_break and len(records[-1]) == 1 and not blinds
            )
            starts_level = starts_level or (kind == [Role.BLINDS] and on_break)
        else:
            length = kind == [Role.LENGTH]
            starts_level = (on_break and not length) or len(records[-1]) >= (width or _MAX_COLUMNS)
        if starts_level:
            records.append([])
            number, blinds, on_break = int(text) if counted else number, -counted, False
        records[-1].append(row)
        on_break = on_break or is_break
        blinds += 2 * (Role.BLINDS in kind) + (kind in ([Role.FIGURE], [Role.SMALL], [Role.BIG]))
    return records
