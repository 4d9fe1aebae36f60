"""Shorten names for a small space, so that different people still look different."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count


def at_a_table(names: Iterable[str]) -> dict[str, str]:
    """A seat on a phone has room for about twelve characters, or for eight beside the button."""
    return shortened(names, room=8, whole=12)


def shortened(names: Iterable[str], room: int = 12, whole: int = 0) -> dict[str, str]:
    """Each name's short form. No two of them share their first `room` characters.

    A form can be longer than `room`, and the screen then cuts off its end. A name of up to
    `whole` characters is shortened only if it could be taken for another.
    """
    forms = {name: _forms(name, room) for name in names}
    for name in forms:
        if room < len(name) <= whole:
            forms[name].insert(0, name)
    while stuck := [name for group in _alike(forms, room) for name in group if forms[name][1:]]:
        for name in stuck:
            del forms[name][0]
    for group in _alike(forms, room):
        for name in group:
            if len(name) > room:
                forms[name] = [_difference(name, group)]
    still_alike = sorted(name for group in _alike(forms, room) for name in group)
    for number, name in enumerate(still_alike, start=1):
        forms[name] = [f"{number}. {forms[name][0]}"]
    return {name: left[0] for name, left in forms.items()}


def _forms(name: str, room: int) -> list[str]:
    """Best first: C. Anderson, Charlotte A., Cha. Anderson, C. A. (2)."""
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


def _alike(forms: dict[str, list[str]], room: int) -> list[list[str]]:
    groups = defaultdict(list)
    for name, left in forms.items():
        groups[left[0][:room].rstrip()].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _difference(name: str, group: list[str]) -> str:
    """The start of the name, and then the place where it differs from the most similar one."""
    others = [other for other in group if other != name]
    shared = next(n for n in count() if all(name[: n + 1] != other[: n + 1] for other in others))
    return f"{name[:3]}…{name[shared - 3 :]}" if shared > 7 else name
