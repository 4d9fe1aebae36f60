"""Find the role of each column that has no title, from its values."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise, permutations, takewhile

from poker import figures as writing
from poker.files.matching import fold, fold_key
from poker.files.structures import headers, lengths, tokens, words
from poker.files.structures.tokens import BLIND_ROLES, Role

Key = tuple[Role, int]  # a column's role, and a number that tells it from others with that role
Cells = dict[Key, str]
_USUAL_LENGTHS = {8, 10, 12, 15, 18, 20, 30, 40, 45, 60}
_GUESSES = {Role.ANTE: "antes", Role.LENGTH: "minutes", Role.FIGURE: "a note"}


def name(table: list[Cells], aligned: bool) -> dict[int, str]:
    """Give roles to bare figures and clocks, in place. Return any questions, by index of row.

    Rows are named in groups. In free text, only rows with as many figures share their columns.
    """
    _name_times(table)
    has_titles = any(headers.read(list(cells.values())) for cells in table if cells)
    groups: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for i, cells in enumerate(table):
        figures = 0 if aligned else count(cells, Role.FIGURE)
        if figures > 2 or has_blinds(cells) or not names_a_break(cells):
            groups[has_blinds(cells), figures].append(i)
        elif aligned:  # A break goes with the levels, since its figures show the lengths' column.
            groups[any(map(has_blinds, table[max(0, i - 2) : i])), 0].append(i)
    doubts: dict[int, str] = {}
    for (is_worded, _), indexes in groups.items():
        group = [table[i] for i in indexes]
        if is_worded or (not (has_titles and aligned) and _name_blinds(group)):
            doubts |= dict.fromkeys(indexes, _name_others(group, has_titles))
    return {i: doubt for i, doubt in doubts.items() if doubt}


def rename(table: list[Cells], names: Mapping[Key, Key]) -> None:
    """Move cells to other columns, and keep their order. A filled cell is never replaced."""
    for cells in table:
        held = {key: cell for key, cell in cells.items() if cell}
        cells.clear()
        cells |= {key if names.get(key) in held else names.get(key, key): held[key] for key in held}


def count(cells: Cells, role: Role) -> int:
    return sum(held is role for held, _ in cells)


def figure(cells: Cells, role: Role, number: int = 0) -> int:
    return tokens.chips(tokens.tidy(cells.get((role, number), ""))) or 0


def has_blinds(cells: Cells) -> bool:
    return any(role in BLIND_ROLES for role, _ in cells)


def names_a_break(cells: Cells) -> bool:
    return bool(words.BREAK.search(fold(" ".join(cells.values()))))


def _big_blind(cells: Cells) -> int:
    figures = tokens.amounts(tokens.tidy(cells.get((Role.BLINDS, 0), "")))
    return (figures[1] or 0) if len(figures) > 1 else figure(cells, Role.BIG)


def _columns(table: list[Cells], *roles: Role) -> list[Key]:
    return sorted({key for cells in table for key in cells if key[0] in roles})[:12]


def _name_times(table: list[Cells]) -> None:
    """A column of clock times, or one called "Time", holds either lengths or running times."""
    levels = [c for c in table if _big_blind(c) or sum(figure(c, *key) > 0 for key in c) > 1]
    keys = _columns(levels, Role.CLOCK, Role.LENGTH)
    for key in keys:
        title = next(fold_key(cells[key]) for cells in table if key in cells)
        times = [tokens.tidy(cells[key]) for cells in levels if cells.get(key)]
        may_run = key[0] is Role.CLOCK or len(keys) > 1 or words.TIME.search(title)
        if lengths.is_running(times) and (may_run or re.match(r"0|.*:.*-", times[0])):
            rename(table, {key: (Role.RUNNING, len(_columns(table, Role.RUNNING)))})
        elif key[0] is Role.CLOCK:
            rename(table, {key: (Role.LENGTH, len(_columns(levels, Role.LENGTH)))})


def _name_blinds(group: list[Cells]) -> bool:
    """Name the two columns that look most like the blinds, and return whether any do."""
    columns = {key: [figure(c, *key) for c in group] for key in _columns(group, Role.FIGURE)}
    pairs = permutations(columns, 2)
    scores = [(_blinds_score(columns[a], columns[b], b[1] - a[1]), a, b) for a, b in pairs]
    if not scores or not (best := max(scores))[0]:
        return False
    rename(group, {best[1]: (Role.SMALL, 0), best[2]: (Role.BIG, 0)})
    return True


def _blinds_score(smalls: list[int], bigs: list[int], distance: int) -> float:
    """Blinds rise, stand side by side, and are mostly doubles. Zero means that these are not."""
    pairs = [(small, big) for small, big in zip(smalls, bigs, strict=True) if small and big]
    likely = sum(small <= big <= 3 * small for small, big in pairs)
    double = sum(big == 2 * small for small, big in pairs)
    rising = sum(earlier[1] < later[1] for earlier, later in pairwise(pairs))
    score = likely + double + rising + 0.5 * (distance == 1) + 0.2 * (distance > 0)
    return score if likely and 2 * likely >= len(pairs) and (rising or double) else 0


def _name_others(group: list[Cells], has_titles: bool) -> str:
    """Name the columns beside the blinds, and return a question if any is a guess."""
    levels, doubt = [cells for cells in group if _big_blind(cells)], ""
    plain = [cells for cells in levels if (Role.TEXT, 0) not in cells]
    for key in _columns(levels, Role.FIGURE):
        rows = plain if any(figure(cells, *key) for cells in plain) else levels
        if filled := [value for cells in rows if (value := figure(cells, *key))]:
            on_breaks = any(figure(cells, *key) for cells in group if names_a_break(cells))
            role, is_sure = _guess(rows, key, on_breaks)
            if role in _GUESSES and (has_titles or not is_sure):
                shown = ", ".join(map(writing.figure, filled[:3]))
                doubt = f"No header says what the column with {shown} is. Is it {_GUESSES[role]}?"
            rename(group, {key: (role, 0)} if role is not Role.FIGURE else {})
    return doubt


def _guess(rows: list[Cells], key: Key, on_breaks: bool) -> tuple[Role, bool]:
    """Return the likeliest role of a column beside the blinds, and whether it is sure."""
    values, bigs = [figure(cells, *key) for cells in rows], [*map(_big_blind, rows)]
    filled, steps = [*filter(None, values)], [b - a for a, b in pairwise(values)]
    free = {role for role in Role if 2 * sum((role, 0) in cells for cells in rows) <= len(rows)}
    example = next(cells for cells in rows if key in cells)
    is_first = key in takewhile(lambda held: held[0] not in BLIND_ROLES, example)
    counts_up = 3 * steps.count(1) >= 2 * len(steps) - 1
    climbs = len(steps) > 1 and values[0] in (0, steps[0]) and 5 <= min(steps) <= max(steps) <= 90
    runs = climbs and steps[0] in _USUAL_LENGTHS
    ante = Role.ANTE in free and filled == sorted(filled) and all(map(int.__le__, values, bigs))
    length = Role.LENGTH in free and all(2 <= value <= 180 for value in values)
    is_usual = set(values) <= _USUAL_LENGTHS
    if Role.NUMBER in free and counts_up and is_first:
        return Role.NUMBER, True
    if runs and (on_breaks or not ante):
        return Role.RUNNING, True
    if length and (not ante or on_breaks or is_usual or len({*values}) == 1):
        return Role.LENGTH, not ante or on_breaks or 2 * len({*values}) <= max(2, len(values))
    if not ante:
        return Role.FIGURE, not {Role.ANTE, Role.LENGTH} & free
    is_slow = (length or is_first) and 0 < values[-1] < 4 * values[0]
    is_clock = runs or (is_first and climbs and steps[0] == steps[1])
    return Role.ANTE, values == bigs or not (counts_up or is_slow or is_clock)
