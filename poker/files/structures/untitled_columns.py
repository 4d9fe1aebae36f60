"""Find the role of each column that has no title, from its values."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence

from poker.files.matching import fold, fold_key
from poker.files.structures import headers, lengths, tokens, words
from poker.files.structures.tokens import BLIND_ROLES, Role

Key = tuple[Role, int]  # a column's role, and a number that tells it from others with that role
Cells = dict[Key, str]
_USUAL_LENGTHS = {8, 10, 12, 15, 18, 20, 30, 40, 45, 60}
_GUESSES = {Role.ANTE: "antes", Role.LENGTH: "minutes", Role.FIGURE: "a note"}


def name(table: Sequence[Cells], aligned: bool) -> list[str]:
    """Give roles to bare figures and clocks, in place. Return a question, or "", for each row."""
    _name_times(table)
    groups: dict[tuple[bool, int], list[int]] = defaultdict(list)
    worded = [any(role in BLIND_ROLES for role, _ in cells) for cells in table]
    for i, cells in enumerate(table):
        count = sum(role is Role.FIGURE for role, _ in cells)
        if (count > 2 and not aligned) or _big_blind(cells) or not _is_break(cells):
            groups[worded[i], 0 if aligned else count].append(i)
        elif aligned:  # A break goes with the levels, since its figures show the lengths' column.
            groups[any(worded[max(0, i - 2) : i]), 0].append(i)
    doubts = [""] * len(table)
    has_titles = any(headers.read(list(cells.values())) for cells in table if cells)
    for (is_worded, _), group in groups.items():
        if has_titles and aligned and not is_worded:
            continue
        doubt = _name_figures([table[i] for i in group], is_worded, has_titles)
        for i in group:
            doubts[i] = doubt
    return doubts


def rename(cells: Cells, names: Mapping[Key, Key]) -> None:
    """Move cells to other columns, and keep their order. A filled cell is never replaced."""
    held = {key: cell for key, cell in cells.items() if cell}
    cells.clear()
    cells.update(
        (key if names.get(key) in held else names.get(key, key), held[key]) for key in held
    )


def _is_break(cells: Cells) -> bool:
    return bool(words.BREAK.search(fold(" ".join(cells.values()))))


def _figure(cells: Cells, key: Key) -> int:
    return tokens.chips(tokens.tidy(cells.get(key, ""))) or 0


def _big_blind(cells: Cells) -> int:
    figures = tokens.amounts(tokens.tidy(cells.get((Role.BLINDS, 0), "")))
    return (figures[1] or 0) if len(figures) > 1 else _figure(cells, (Role.BIG, 0))


def _is_period(cells: Cells) -> bool:
    figures = sum(key[0] is Role.FIGURE and _figure(cells, key) > 0 for key in cells)
    return bool(_big_blind(cells) or figures > 1 or _is_break(cells))


def _name_times(table: Sequence[Cells]) -> None:
    """A column of clock times, or one called "Time", holds either lengths or running times."""
    periods = [cells for cells in table if _is_period(cells)]
    keys = sorted({key for cells in periods for key in cells if key[0] is Role.CLOCK})
    title = next((cells[key] for cells in table if (key := (Role.LENGTH, 0)) in cells), "")
    for key in keys + [(Role.LENGTH, 0)] * bool(headers.TIME.search(fold_key(title))):
        runs = lengths.is_running([tokens.tidy(cells[key]) for cells in periods if key in cells])
        for cells in (cells for cells in table if key in cells):
            is_second = key[0] is Role.CLOCK and (Role.LENGTH, 0) in cells
            rename(cells, {key: (Role.RUNNING if runs or is_second else Role.LENGTH, 0)})
    # Beside the lengths, minutes that do not add up are other lengths, as of a turbo structure.
    key = (Role.RUNNING, 0)
    title = next((fold_key(cells[key]) for cells in table if key in cells), "")
    if headers.role_of(title) is Role.LENGTH and headers.unit_of(title) in (None, 1):
        times = [tokens.tidy(cells[key]) for cells in periods if cells.get(key)]
        could_be_clock = any(":" in time for time in times) and 2 * len({*times}) > len(times)
        if not could_be_clock and not lengths.is_running(times):
            for cells in table:
                rename(cells, {key: (Role.LENGTH, 1)})


def _name_figures(group: list[Cells], is_worded: bool, has_titles: bool) -> str:
    keys = sorted({key for cells in group for key in cells if key[0] is Role.FIGURE})[:12]
    if not is_worded:
        columns = {key: [_figure(cells, key) for cells in group] for key in keys}
        pairs = itertools.permutations(keys, 2)
        scores = ((_blinds_score(columns[a], columns[b], b[1] - a[1]), a, b) for a, b in pairs)
        if not (best := max(scores, default=None)) or not best[0]:
            return ""
        for cells in group:
            rename(cells, {best[1]: (Role.SMALL, 0), best[2]: (Role.BIG, 0)})
    levels, doubt = [cells for cells in group if _big_blind(cells)], ""
    for key in keys:
        plain = [cells for cells in levels if (Role.TEXT, 0) not in cells]
        is_typical = 2 * len(plain) > len(levels) and any(_figure(cells, key) for cells in plain)
        rows = plain if is_typical else levels
        if not any(values := [_figure(cells, key) for cells in rows]):
            continue
        taken = {r for r in Role if 2 * sum((r, 0) in cells for cells in levels) > len(levels)}
        on_breaks = any(_figure(cells, key) for cells in group if not _big_blind(cells))
        example = next(cells for cells in rows if key in cells)
        is_first = key in itertools.takewhile(lambda held: held[0] not in BLIND_ROLES, example)
        role, is_sure = _role(values, [*map(_big_blind, rows)], taken, on_breaks, is_first)
        is_sure = is_sure and not (role is Role.ANTE and is_first and is_worded)
        if len(rows) == 1 and role is Role.LENGTH:  # One row shows no pattern.
            is_sure = is_sure and Role.RUNNING not in taken and (is_first or key == keys[-1])
        if role in _GUESSES and (has_titles or not is_sure):
            shown = ", ".join(f"{value:,}" for value in [*filter(None, values)][:3])
            doubt = f"No header says what the column with {shown} is. Is it {_GUESSES[role]}?"
        for cells in group if role is not Role.FIGURE else ():
            rename(cells, {key: (role, 0)})
    return doubt


def _blinds_score(smalls: list[int], bigs: list[int], distance: int) -> float:
    """Score how much two columns look like the blinds. Zero means not at all."""
    pairs = [(small, big) for small, big in zip(smalls, bigs, strict=True) if small and big]
    likely = sum(small <= big <= 3 * small for small, big in pairs)
    double = sum(big == 2 * small for small, big in pairs)
    rises = [later[1] - earlier[1] for earlier, later in itertools.pairwise(pairs)]
    rising = sum(rise > 0 for rise in rises) - 2 * sum(rise < 0 for rise in rises)
    if not pairs or 2 * likely < len(pairs) or (rises and rising <= 0 and not double):
        return 0.0
    return max(0.1, likely + double + rising) + 0.5 * (distance == 1) + 0.2 * (distance > 0)


def _role(
    values: list[int], bigs: list[int], taken: set[Role], on_breaks: bool, is_first: bool
) -> tuple[Role, bool]:
    """Return the likeliest role of a column beside the blinds, and whether it is sure."""
    filled = [value for value in values if value]
    steps = [later - earlier for earlier, later in itertools.pairwise(values)]
    counts_up = max(values) < 200 and 3 * steps.count(1) >= 2 * len(steps) - 1
    if Role.NUMBER not in taken and counts_up and is_first:
        return Role.NUMBER, True
    ante = Role.ANTE not in taken and filled == sorted(filled)
    ante = ante and all(value <= big for value, big in zip(values, bigs, strict=True))
    runs = len(steps) > 1 and all(5 <= step <= 180 for step in steps) and values[0] in (0, steps[0])
    if runs and (on_breaks or not ante):
        return Role.RUNNING, True
    minutes = all(2 <= value <= 180 for value in values)
    seconds = all(0 < value <= 7_200 and not value % 60 for value in values) and len({*values}) < 4
    length = Role.LENGTH not in taken and (minutes or seconds)
    if not (ante and length):
        role = Role.ANTE if ante else Role.LENGTH if length else Role.FIGURE
        is_even = len(set(steps)) == 1 and (counts_up or (runs and steps[0] in _USUAL_LENGTHS))
        return role, (ante and not is_even) or length or {Role.ANTE, Role.LENGTH} <= taken
    is_usual = set(values) <= _USUAL_LENGTHS
    if on_breaks or (len(set(values)) == 1 and (len(values) > 2 or is_usual)):
        return Role.LENGTH, True
    if values == bigs or (4 * values[0] <= values[-1] and not is_usual):
        return Role.ANTE, True
    return Role.LENGTH if is_usual else Role.ANTE, is_usual and 2 * len({*values}) <= len(values)
