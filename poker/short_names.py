"""Shorten names for a small space, so that different people still look different."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count


def at_a_table(names: Iterable[str]) -> dict[str, str]:
    """Shorten names for the drawing of a table on a phone.

    A seat has room for about twelve characters, or for eight beside the button.
    """
    return shortened(names, room=8, whole=12)


def shortened(names: Iterable[str], room: int = 12, whole: int = 0) -> dict[str, str]:
    """Map each name to a short form. No two forms share their first `room` characters.

    A form can be longer than `room`, and the screen then cuts off its end. A name of up to `whole`
    characters is shortened only if it could be mistaken for another.
    """
    forms = {name: _forms(name, room) for name in names}
    for name in forms:
        if room < len(name) <= whole:
            forms[name].insert(0, name)
    while clashing := [
        name for group in _clashes(forms, room) for name in group if forms[name][1:]
    ]:
        for name in clashing:
            del forms[name][0]
    for group in _clashes(forms, room):
        for name in group:
            if len(name) > room:
                forms[name] = [_elided(name, group)]
    still_alike = sorted(name for group in _clashes(forms, room) for name in group)
    for number, name in enumerate(still_alike, start=1):
        forms[name] = [f"{number}. {forms[name][0]}"]
    return {name: left[0] for name, left in forms.items()}


def _forms(name: str, room: int) -> list[str]:
    """List a name's short forms, best first: C. Anderson, Charlotte A., Cha. Anderson."""
    first, _, rest = name.partition(" ")
    if len(name) <= room or not first or not rest.strip():
        return [name]
    if len(rest) <= 2:
        return [name, f"{first[0]}. {rest}"]
    forms = [f"{first[0]}. {rest}"]
    *others, last = name.split()
    if last[0].isalpha():
        forms.append(f"{first} {last[0]}.")
    if len(first) > 4:
        forms.append(f"{first[:3]}. {rest}")
    return [*forms, " ".join([*(f"{word[0]}." for word in others), last])]


def _clashes(forms: dict[str, list[str]], room: int) -> list[list[str]]:
    """Group the names whose current forms look the same when cut to `room` characters."""
    groups = defaultdict(list)
    for name, left in forms.items():
        groups[left[0][:room].rstrip()].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _elided(name: str, group: list[str]) -> str:
    """Keep the start of the name, and the part where it differs from the most similar one."""
    others = [other for other in group if other != name]
    shared = next(n for n in count() if all(name[: n + 1] != other[: n + 1] for other in others))
    return f"{name[:3]}…{name[shared - 3 :]}" if shared > 7 else name
