"""Put each row's cells into columns with roles: by the header, by their wording, or by values."""

import re
from collections import Counter
from collections.abc import Sequence

from poker.files.grids import MAX_COLUMNS, Grid, make_grid
from poker.files.matching import fold
from poker.files.rows import Row, Sheet
from poker.files.structures import headers, tokens, untitled_columns, words
from poker.files.structures.drafts import is_familiar, is_plain
from poker.files.structures.headers import Header
from poker.files.structures.tokens import BLIND_ROLES, Role, Token
from poker.files.structures.untitled_columns import Cells

_TEXT, _LENGTH = (Role.TEXT, 0), (Role.LENGTH, 0)
_EMPTY_CELL = re.compile(r"(?<=[\dk]) [-–](?= |$)")
_UNTIL = re.compile(r"\b(?:until|till?|(?:back|resume|ends?)(?: at)?|bis|hasta|ate) \d\d?[:.h]\d\d")
_UNREAD = (Role.FIGURE, Role.CLOCK, Role.WORD)


def arrange(sheet: Sheet) -> tuple[Grid, list[str]]:
    """Return the sheet as a grid, and for each row any question about a column with no title."""
    rows, table = zip(*_placed(sheet), strict=True)
    doubts = untitled_columns.name(table, sheet.aligned)
    filled = dict.fromkeys(key for cells in table for key, cell in cells.items() if cell)
    ordered = dict.fromkeys([_TEXT, *max(table, key=len), *filled])
    keys = [key for key in ordered if key in filled][:MAX_COLUMNS]
    cut = [
        row._replace(cells=tuple(cells.get(key, "") for key in keys))
        for row, cells in zip(rows, table, strict=True)
    ]
    roles = {i: role for i, (role, _) in enumerate(keys) if role not in _UNREAD}
    return make_grid(cut, roles, name=sheet.name), doubts


def _placed(sheet: Sheet) -> list[tuple[Row, Cells]]:
    """Return each row's cells by column. Tables that stand side by side follow one another."""
    found = [headers.read(row.cells) for row in sheet.rows]
    first = next((i for i, blocks in enumerate(found) if blocks), 0)
    blocks, titles = found[first], headers.titles_of(sheet.rows[first].cells)
    placed: list[tuple[tuple[int, int], Row, Cells]] = []
    for i, row in enumerate(sheet.rows):
        if found[i]:
            first, blocks, titles = i, found[i], headers.titles_of(row.cells)
        cells = titles if found[i] else row.cells[:MAX_COLUMNS]
        filled = [cell for cell in cells if cell]
        is_sentence = len(filled) == 1 and tokens.has_blinds(filled[0])
        if not found[i] and (not blocks or not sheet.aligned or is_sentence):
            if blocks and {Role.ANTE, Role.BIG} <= set(blocks[0].values()):
                cells = [_EMPTY_CELL.sub(" 0", cell) for cell in cells]
            worded = _by_wording(cells, sheet.aligned and not blocks)
            placed.append(((first, 0), row, _by_order(worded, blocks[0]) if blocks else worded))
            continue
        starts = [0, *map(min, blocks[1:]), MAX_COLUMNS]
        for n, block in enumerate(blocks):
            own = _by_header(cells, titles, block, range(starts[n], starts[n + 1]))
            if _has_blinds(own) and not found[i]:
                _find_length(own)
            if any(own.values()):
                placed.append(((first, n), row, own))
    return [(row, cells) for _, row, cells in sorted(placed, key=lambda entry: entry[0])]


def _by_header(
    cells: Sequence[str], titles: Sequence[str], header: Header, columns: range
) -> Cells:
    placed: Cells = {}
    seen: Counter[Role] = Counter()
    for i, cell in list(enumerate(cells))[columns.start : columns.stop]:
        role, is_untitled = header.get(i), not any(titles[i : i + 1])
        blind = tokens.tidy(placed.get((Role.BLINDS, 0), ""))
        if is_untitled and seen[Role.BLINDS] == 1 and tokens.chips(blind) and cell.strip("/-"):
            role = Role.BLINDS  # The title "Blinds" may stand over two columns.
        if role:
            placed[role, seen[role]] = cell
            seen[role] += 1
        else:
            placed[Role.FIGURE if is_untitled and i - 1 in header else Role.WORD, i] = cell
    return placed


def _find_length(placed: Cells) -> None:
    """Find a length that is written in another column, as in "1 (20 mins)"."""
    for (role, _), cell in list(placed.items()):
        found = tokens.split(text := tokens.tidy(cell))
        if role is Role.NUMBER and len(found) > 1:
            is_own = not words.BREAK.search(text) and not words.REMARK.search(text)
        else:
            is_free = role in _UNREAD or not placed.get(_LENGTH)
            is_own = is_free and is_plain(text) and not re.search(r"\dm\b|:", text)
        for kind, value in found if is_own and role not in (Role.LENGTH, Role.RUNNING) else ():
            if kind in (Role.LENGTH, Role.CLOCK):
                _add(placed, (kind, 0), value)


def _by_wording(cells: Sequence[str], aligned: bool) -> Cells:
    placed: Cells = {}
    texts = [tokens.tidy(cell, whole=aligned and len(cells) > 1) for cell in cells]
    has_note = was_cut = False
    noted: list[str] = []
    for column, text in enumerate(texts):
        found = tokens.split(_without_break_length(text, len(placed) > 1 or _has_blinds(placed)))
        kinds = [token.role for token in found]
        if aligned and (kinds == [Role.FIGURE] or set(kinds) <= {Role.WORD}):
            placed[Role.FIGURE, column] = cells[column]
            continue
        was_cut, is_noted = True, False
        for n, (role, value) in enumerate(
            [Token(Role.FIGURE, "0")] if text in ("-", "--") else found
        ):
            if role is Role.WORD:
                is_noted = is_noted or (bool(placed) and not is_familiar(value))
                has_note = has_note or not is_familiar(value)
            elif role is Role.BLINDS:  # Each pair has a column, so that the host can choose one.
                placed[role, sum(held is role for held, _ in placed)] = value
            elif role not in _UNREAD:
                _add(placed, (role, 0), value)
            elif is_noted:  # such as the 25 in "remove the 25 chips"
                noted.append(value)
            else:
                count = sum(held is role for held, _ in placed)
                placed[role, column + n * MAX_COLUMNS if aligned else count] = value
    if not _has_blinds(placed) and not words.BREAK.search(" ".join(texts)):
        # The blinds may be among these, and the host can only choose what is in a column.
        placed |= {(Role.NOTES, n): value for n, value in enumerate(noted, 1)}
    elif (Role.ANTE, 0) not in placed and words.ANY_ANTE.search(said := " ".join(texts)):
        if words.BIG_BLIND_ANTE.search(said) and is_plain(re.sub("with(?: a)?|plus", "", said)):
            placed[Role.ANTE, 0] = "BB"
        else:
            has_note = True
    is_note = not _has_blinds(placed) and re.search("[a-z]{2}|^\\W*$", " ".join(texts))
    if was_cut and (has_note or is_note):
        placed[_TEXT] = " ; ".join(filter(None, cells))
    return placed


def _has_blinds(placed: Cells) -> bool:
    return any(role in BLIND_ROLES for role, _ in placed)


def _add(placed: Cells, key: tuple[Role, int], value: str) -> None:
    """Keep both values if a row gives two, so that the host is asked."""
    held = placed.get(key)
    placed[key] = f"{held} or {value}" if held and held != value else value


def _without_break_length(text: str, follows_level: bool) -> str:
    """Remove a break's length from a level's text, as in "200/400, then a 10 min break".

    The time at which a break ends is removed too, since other rows give the time they start.
    """
    if not (named := words.BREAK.search(text)):
        return text
    text = _UNTIL.sub("", text)
    opening, pair = text[: named.start()], re.compile(r"\d ?[/-] ?\d+\b(?!:)")
    leads_to_level = words.REMARK.search(opening) and not pair.search(opening)  # "After the break:"
    if not follows_level and (leads_to_level or not pair.search(text)):
        return text
    length, pause = tokens.LENGTH.pattern, words.BREAK.pattern
    text, before = re.subn(rf"{length}\.? (?:de |of )?{pause}", " break", text)
    return text if before else re.sub(rf"{pause}.*", "break", text)


def _by_order(placed: Cells, header: Header) -> Cells:
    """Match bare figures to the header's columns in order.

    When spaces separate the cells, an empty cell leaves no trace. It is nearly always the ante.
    """
    given = {role for role, _ in placed} | {Role.NOTES, Role.TYPE, Role.FLAG}
    given |= {Role.SMALL, Role.BIG} if Role.BLINDS in given else set()
    given |= {Role.LENGTH} if Role.RUNNING in given - set(header.values()) else set()
    parts = ([Role.SMALL, Role.BIG] if role is Role.BLINDS else [role] for role in header.values())
    wanted = [role for part in parts for role in part if role not in given]
    bare = [key for key in placed if key[0] in _UNREAD]
    if len(wanted) == len(bare) + 1 and Role.ANTE in wanted:
        wanted.remove(Role.ANTE)
    if (
        words.BREAK.search(text := fold(placed.get(_TEXT, "")))
        and len(bare) < 2
        and not _has_blinds(placed)
    ):
        wanted = wanted[:1] if text[0].isdigit() else []  # "10 Break"
    if len(wanted) == len(bare):
        named = [(role, wanted[:n].count(role)) for n, role in enumerate(wanted)]
        untitled_columns.rename(placed, dict(zip(bare, named, strict=True)))
    return placed
