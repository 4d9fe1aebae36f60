"""Find the role of each column from its values, in a table that has no header."""

import itertools
from collections.abc import Sequence

from poker.files.structures.tokens import Role, Token, chips, clock_minutes

BareFigures = dict[int, Token]  # one row's bare figures and clocks, by column
_MAX_COLUMNS = 12
_USUAL_LENGTHS = {8, 10, 12, 15, 18, 20, 30, 40, 45, 60}


def infer(
    rows: Sequence[BareFigures], bigs: Sequence[int | None], known: set[Role]
) -> tuple[dict[int, Role], str]:
    """Return the role of each column, and a question if one is in doubt.

    `bigs` and `known` are the big blinds and the roles that the rows' own wording has given.
    """
    keys = sorted({key for row in rows for key in row})[:_MAX_COLUMNS]
    figures = {key: [_figure(row.get(key)) for row in rows] for key in keys}
    roles: dict[int, Role] = {}
    if Role.BLINDS not in known:
        pairs = [
            (_blinds_score(figures[a], figures[b], b - a), a, b)
            for a in keys
            for b in keys
            if a != b
        ]
        fit, small, big = max(pairs, default=(0.0, 0, 0))
        if fit <= 0:
            return {}, ""
        roles = {small: Role.SMALL, big: Role.BIG}
        bigs = [b if s else None for s, b in zip(figures[small], figures[big], strict=True)]
    levels = [i for i, big_blind in enumerate(bigs) if big_blind]
    doubt = ""
    for key in (key for key in keys if key not in roles):
        taken = known | set(roles.values())
        held = [rows[i][key] for i in levels if key in rows[i]]
        if not held:
            continue
        if 2 * sum(token.role is Role.CLOCK for token in held) > len(held):
            running = is_running([token.text for token in held]) or Role.LENGTH in taken
            roles[key] = Role.RUNNING if running else Role.LENGTH
            continue
        values = [figures[key][i] or 0 for i in levels]
        on_breaks = any(value for value, big in zip(figures[key], bigs, strict=True) if not big)
        role, sure = _role(values, [bigs[i] or 0 for i in levels], taken, on_breaks, key == keys[0])
        if role:
            roles[key] = role
        if not sure:
            guess = {Role.ANTE: "antes", Role.LENGTH: "minutes"}.get(role or Role.WORD, "a note")
            shown = ", ".join(token.text for token in held[:3])
            doubt = f"No header says what the column with {shown} is. Is it {guess}?"
    return roles, doubt


def is_running(texts: Sequence[str]) -> bool:
    """Return whether these times always increase, apart from passing noon or midnight once."""
    times = [time for text in texts if (time := clock_minutes(text)) is not None]
    steps = [later - earlier for earlier, later in itertools.pairwise(times)]
    back = [step for step in steps if step <= 0]
    if not steps or len(back) > 1 or (back and not 0 < back[0] % 720 <= 180):
        return False
    if all(":" in text for text in texts) and len(times) < 6 and not any(t % 60 for t in times):
        return times[0] == 0 or set(steps) == {60}  # 15:00, 20:00 are lengths
    long_rise = len(times) > 3 and times[-1] > 60
    return times[0] == 0 or times[0] >= 300 or long_rise or steps[:2] == [times[0]] * 2


def _figure(token: Token | None) -> int | None:
    return chips(token.text) if token and token.role is Role.FIGURE else None


def _counts_up(values: Sequence[int]) -> bool:
    steps = [later - earlier for earlier, later in itertools.pairwise(values)]
    return all(0 < value < 200 for value in values) and 3 * steps.count(1) >= 2 * len(steps) - 1


def _blinds_score(smalls: list[int | None], bigs: list[int | None], distance: int) -> float:
    """Score how much two columns look like the blinds. Zero means not at all."""
    pairs = [(small, big) for small, big in zip(smalls, bigs, strict=True) if small and big]
    likely = sum(small <= big <= 3 * small for small, big in pairs)
    if not pairs or 2 * likely < len(pairs):
        return 0.0
    double = sum(big == 2 * small for small, big in pairs)
    rises = [later[1] - earlier[1] for earlier, later in itertools.pairwise(pairs)]
    rising = sum(rise > 0 for rise in rises) - 2 * sum(rise < 0 for rise in rises)
    if rises and rising <= 0 and not double:
        return 0.0
    return max(0.1, likely + double + rising) + 0.5 * (distance == 1) + 0.2 * (distance > 0)


def _role(
    values: list[int], bigs: list[int], taken: set[Role], on_breaks: bool, is_first: bool
) -> tuple[Role | None, bool]:
    filled = [value for value in values if value]
    if not filled:
        return None, True
    if (
        Role.NUMBER not in taken
        and _counts_up(values)
        and (is_first or values[0] == 1 < len(values))
    ):
        return Role.NUMBER, True
    steps = [later - earlier for earlier, later in itertools.pairwise(values)]
    ante = Role.ANTE not in taken and all(v <= big for v, big in zip(values, bigs, strict=True))
    ante = ante and filled == sorted(filled)
    if len(steps) > 1 and all(5 <= step <= 180 for step in steps) and values[0] in (0, steps[0]):
        even = steps[0] in _USUAL_LENGTHS and 2 * steps.count(steps[0]) > len(steps)
        is_blind = all(value in (0, big, big // 2) for value, big in zip(values, bigs, strict=True))
        if not ante or on_breaks or (even and not is_blind and len(steps) > 2):
            return Role.RUNNING, True
    minutes = all(2 <= value <= 180 for value in filled)
    seconds = all(value % 60 == 0 and value <= 7_200 for value in filled) and len(set(filled)) < 4
    length = Role.LENGTH not in taken and len(filled) == len(values) and (minutes or seconds)
    if ante and length:
        if on_breaks or (
            len(set(values)) == 1 and (len(values) > 2 or values[0] in _USUAL_LENGTHS)
        ):
            return Role.LENGTH, True
        if values == bigs or 4 * values[0] <= values[-1]:
            return Role.ANTE, True
        lengths = set(values) <= _USUAL_LENGTHS
        repeats = 2 * len(set(values)) <= len(values)
        return (Role.LENGTH if lengths else Role.ANTE), lengths and repeats
    if ante or length:
        return (Role.ANTE if ante else Role.LENGTH), True
    return None, 2 * len(filled) < len(values) or Role.ANTE in taken
