"""Rearrange a sheet so that each level has one row, and the header has one too."""

import itertools
import re
from collections.abc import Iterator

from poker.files.matching import fold, fold_key
from poker.files.rows import MAX_ROWS, Row, Sheet, make_row, require_at_most
from poker.files.structures import headers, tokens, words
from poker.files.structures.drafts import is_plain
from poker.files.structures.tokens import Role

_TIMES = (Role.LENGTH, Role.CLOCK, Role.RUNNING)
_LEVELS = re.compile(rf"(?:{words.LEVEL})$")
_RANGE = re.compile(
    r"(?<![\d.:/$€£-])(?<!\d,)(\d{1,3}) ?(?:[-–—]|to) ?(\d{1,3})(?![\d/]|:\d|[.,]\d{3}\b)"
)


def one_level_a_row(sheet: Sheet) -> Sheet:
    sheet = sheet._replace(rows=_with_clock_times(_with_headers_joined(sheet.rows)))
    return _from_one_line(sheet) or _from_sideways(sheet) or _from_one_cell_a_line(sheet) or sheet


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
    changed: dict[int, Row] = {}
    reached = place = 0
    for i, row in enumerate(rows):
        text = "\t".join(row.cells)
        ranges = itertools.islice(_RANGE.finditer(text), 6)
        spans = [m for m in ranges if not _LEVELS.search(fold(text[: m.start()][-12:]))]
        timed = [m for m in spans if 4 <= int(m[2]) - int(m[1]) <= 180]
        timed = [m for m in timed if m[1] != "1" or int(m[2]) > 7]  # 1-5 may be level numbers.
        found = next((m for m in timed if int(m[1]) - reached in (0, 1)), None)
        start = reached
        if not found and changed and spans[place:] and spans[place] in timed:
            # After a gap or a fresh start, a range is known by its place beside the blinds.
            rest = tokens.tidy(text.replace(spans[place][0], " ", 1), whole=False)
            if re.search(r"\d\D+\d", tokens.LENGTH.sub("", rest)) or words.BREAK.search(rest):
                found = spans[place]
                start = int(found[1]) - (int(found[1]) % 5 == 1)
        if found and i - next(reversed(changed), i) <= 7:
            reached, place = int(found[2]), spans.index(found)
            span = "-".join(f"{n // 60}:{n % 60:02}" for n in (start, reached))
            cells = (text[: found.start()] + span + text[found.end() :]).split("\t")
            changed[i] = row._replace(cells=tuple(cells))
    return [changed.get(i, row) for i, row in enumerate(rows)] if len(changed) > 1 else rows


def _from_one_line(sheet: Sheet) -> Sheet | None:
    """Split levels that share a line, as in "25/50, 50/100, break, 100/200"."""
    if len(sheet.rows) > 3:
        return None
    counts = [sum(map(tokens.has_blinds, row.cells)) for row in sheet.rows]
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
    kinds = [_kind(cell) for cell in cells]
    parts = sum(kind not in (None, Role.BLINDS, Role.FLAG, Role.WORD, Role.TEXT) for kind in kinds)
    if parts <= max(1, kinds.count(Role.TEXT)) or 3 * parts < 2 * kinds.count(Role.BLINDS):
        return None
    top = start = next(i for i, k in enumerate(kinds) if k not in (None, Role.WORD, Role.TEXT))
    while top and kinds[top - 1] is None:
        top -= 1
    groups = [range(top, start), *_group_into_levels(cells, kinds, start, start - top)]
    rows = [make_row(sheet.rows[g[0]].number, (cells[i] for i in g)) for g in groups if g]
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


def _group_into_levels(
    cells: list[str], kinds: list[Role | None], start: int, titles: int
) -> Iterator[range]:
    """Empty cells vanish from such a paste, so level numbers are a surer guide than counting."""
    number = int(cells[start] == "1")
    width = titles or _width(cells[start:]) if kinds[start] is Role.FIGURE and not number else 0
    size = 0  # of the last level. An ante of 5 in level 4 is not the next level's number.
    for i in range(start + 1, len(cells)):
        held, kind = kinds[start:i], kinds[i]
        on_break = Role.FLAG in held
        blinds = held.count(Role.FIGURE) - bool(number)
        is_whole = blinds > 1 or Role.BLINDS in held or Role.BIG in held
        is_next = number and cells[i] in (str(number + 1), str(number + 1 + on_break))
        if is_next and ((is_whole and len(held) >= size) or on_break):
            number, is_new = int(cells[i]), True
        elif kind in (Role.FLAG, Role.WORD, Role.TEXT):
            is_new = is_whole or on_break or held == [Role.TEXT]
        elif kind in (Role.FIGURE, None):
            is_new = on_break and bool(width)
        else:
            is_new = (kind in held and kind is not Role.CLOCK) or (on_break and kind not in _TIMES)
        if is_new or len(held) == (width or 12) or held == [Role.WORD]:
            yield range(start, i)
            start, size = i, len(held) if is_whole else size
    yield range(start, len(cells))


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
