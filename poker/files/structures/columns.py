"""Put each row's cells into columns with roles: by the header, by their wording, or by values."""

import re
from collections.abc import Iterator, Sequence

from poker.files.grids import MAX_COLUMNS, Grid, make_grid
from poker.files.rows import Sheet
from poker.files.structures import headers, tokens, untitled_columns, words
from poker.files.structures.drafts import is_familiar, is_plain
from poker.files.structures.headers import Header
from poker.files.structures.tokens import Role
from poker.files.structures.untitled_columns import Cells, count, has_blinds, names_a_break

_TEXT = (Role.TEXT, 0)
_EMPTY_CELL = re.compile(r"(?<=[\dk]) [-–](?= |$)")
_BREAK_AFTER_LENGTH = re.compile(rf"{tokens.LENGTH.pattern}\.? (?:de |of )?{words.BREAK.pattern}")
_BARE = (Role.FIGURE, Role.CLOCK)
_UNREAD = (*_BARE, Role.WORD)


def arrange(sheet: Sheet) -> tuple[Grid, dict[int, str]]:
    """Return the sheet as a grid, and by row number any question about a column with no title."""
    table = list(_placed(sheet))
    doubts = untitled_columns.name(table, sheet.aligned)
    filled = dict.fromkeys(key for cells in table for key, cell in cells.items() if cell)
    ordered = dict.fromkeys([_TEXT, *max(table, key=len), *filled])
    keys = [key for key in ordered if key in filled][:MAX_COLUMNS]
    cut = [
        row._replace(cells=tuple(cells.get(key, "") for key in keys))
        for row, cells in zip(sheet.rows, table, strict=True)
    ]
    roles = {i: role for i, (role, _) in enumerate(keys) if role not in _UNREAD}
    return make_grid(cut, roles, name=sheet.name), {cut[i].number: doubts[i] for i in doubts}


def _placed(sheet: Sheet) -> Iterator[Cells]:
    """Yield each row's cells by column. Rows above the first header are placed by it too."""
    found = [(headers.read(row.cells), headers.titles_of(row.cells)) for row in sheet.rows]
    header, titles = next((entry for entry in found if entry[0]), found[0])
    for row, entry in zip(sheet.rows, found, strict=True):
        cells = row.cells[:MAX_COLUMNS]
        filled = [cell for cell in cells if cell]
        if entry[0]:
            header, titles = entry
            yield _by_header(titles, titles, header)
        elif not header:
            yield _by_wording(cells, sheet.aligned)
        elif sheet.aligned and not (len(filled) == 1 and tokens.has_blinds(filled[0])):
            yield _with_stray_lengths(_by_header(cells, titles, header))
        else:
            yield _by_order(cells, header)


def _by_header(cells: Sequence[str], titles: Sequence[str], header: Header) -> Cells:
    placed: Cells = {}
    for i, cell in enumerate(cells):
        role, is_untitled = header.get(i), not any(titles[i : i + 1])
        is_half = count(placed, Role.BLINDS) == 1 and untitled_columns.figure(placed, Role.BLINDS)
        if is_untitled and is_half and cell.strip("/-"):
            role = Role.BLINDS  # The title "Blinds" may stand over two columns.
        if role:
            placed[role, count(placed, role)] = cell
        else:
            placed[Role.FIGURE if is_untitled and i - 1 in header else Role.WORD, i] = cell
    return placed


def _with_stray_lengths(placed: Cells) -> Cells:
    """Find a level's length where it is written in another column, as in "1 (20 mins)"."""
    for (role, _), cell in list(placed.items()) if has_blinds(placed) else ():
        found = tokens.split(text := tokens.tidy(cell))
        if role is Role.NUMBER and len(found) > 1:
            is_own = not words.BREAK.search(text) and not words.REMARK.search(text)
        else:  # Elsewhere, 1m may be chips and 7:20 the time of day.
            is_own = is_plain(text) and not re.search(r"\dm\b|:", text)
        for kind, value in found if is_own and role not in tokens.TIME_ROLES else ():
            if kind in (Role.LENGTH, Role.CLOCK):
                _add(placed, kind, value)
    return placed


def _by_wording(cells: Sequence[str], aligned: bool) -> Cells:
    """Place what each cell says. In an aligned sheet, a bare figure stays in its column."""
    placed: Cells = {}
    texts = [tokens.tidy(cell, whole=aligned and len(cells) > 1) for cell in cells]
    cut = []
    for column, text in enumerate(texts):
        kinds = [token.role for token in tokens.split(text)]
        if aligned and (kinds == [Role.FIGURE] or set(kinds) <= {Role.WORD}):
            placed[Role.FIGURE, column] = cells[column]
        else:
            cut.append(text)
            _cut_up("0" if text in ("-", "--") else text, placed, column if aligned else None)
    said = " ".join(texts)
    is_bare_ante = words.ANY_ANTE.search(said) and (Role.ANTE, 0) not in placed
    if is_bare_ante and has_blinds(placed) and words.WITH_BIG_BLIND_ANTE.search(said):
        placed[Role.ANTE, 0] = "BB"
    is_note = not has_blinds(placed) and re.search(r"[a-z]{2}|^\W*$", said)
    if cut and (is_note or is_bare_ante or not all(map(is_plain, cut))):
        placed[_TEXT] = " ; ".join(filter(None, cells))
    return placed


def _cut_up(text: str, placed: Cells, column: int | None) -> None:
    pause = words.BREAK.search(text)
    if pause and (has_blinds(placed) or tokens.has_blinds(text[: pause.start()])):
        # In "200/400, then a 10 min break", the length is not the level's.
        text, found = _BREAK_AFTER_LENGTH.subn(" break", text)
        text = text if found else text[: pause.end()]
    is_remark = False
    for n, (role, value) in enumerate(tokens.split(text)):
        if role is Role.WORD:
            is_remark = is_remark or (bool(placed) and not is_familiar(value))
        elif role in _BARE and is_remark:  # such as the 25 in "remove the 25 chips"
            placed[Role.WORD, count(placed, Role.WORD)] = value
        elif role in _BARE and column is not None:
            placed[role, column + n * MAX_COLUMNS] = value
        elif role in (*_BARE, Role.BLINDS):  # Each has a column, so that the host can choose.
            placed[role, count(placed, role)] = value
        else:
            _add(placed, role, value)


def _add(placed: Cells, role: Role, value: str) -> None:
    """Keep both values if a row gives two, so that the host is asked."""
    held = placed.get((role, 0))
    placed[role, 0] = f"{held} or {value}" if held and held != value else value


def _by_order(cells: Sequence[str], header: Header) -> Cells:
    """Match bare figures to the header's columns in order.

    When spaces separate the cells, an empty cell leaves no trace. It is nearly always the ante.
    """
    if {Role.ANTE, Role.BIG} <= set(header.values()):
        cells = [_EMPTY_CELL.sub(" 0", cell) for cell in cells]
    placed = _by_wording(cells, aligned=False)
    given = {role for role, _ in placed} | {Role.NOTES, Role.TYPE, Role.FLAG}
    given |= {Role.SMALL, Role.BIG} if Role.BLINDS in given else set()
    given |= {Role.LENGTH} if Role.RUNNING in given - set(header.values()) else set()
    parts = ([Role.SMALL, Role.BIG] if role is Role.BLINDS else [role] for role in header.values())
    wanted = [role for part in parts for role in part if role not in given]
    bare = [key for key in placed if key[0] in _BARE]
    if names_a_break(placed) and not has_blinds(placed) and len(bare) < 3:
        times = [role for role in wanted if role in tokens.TIME_ROLES]
        wanted = times if len(bare) == 2 else wanted[:1] if cells[0][:1].isdigit() else []
    elif len(wanted) == len(bare) + 1 and Role.ANTE in wanted:
        wanted.remove(Role.ANTE)
    if len(wanted) == len(bare):
        named = [(role, wanted[:n].count(role)) for n, role in enumerate(wanted)]
        untitled_columns.rename([placed], dict(zip(bare, named, strict=True)))
    return placed
