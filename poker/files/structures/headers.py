"""Recognise a structure's header, and find the role of each column from its title."""

import re
from collections.abc import Sequence
from functools import lru_cache

from poker.files.grids import MAX_COLUMNS
from poker.files.matching import any_of, fold_key
from poker.files.structures import words
from poker.files.structures.tokens import BLIND_ROLES, Role

Header = dict[int, Role]  # by column

_UNITS = {
    any_of("ms|millis(?:econds)?"): 1 / 60_000,
    any_of(rf"{words.MINUTES}|m"): 1.0,
    any_of(rf"{words.SECONDS}|s"): 1 / 60,
    any_of(words.HOURS): 60.0,
}
_SMALL, _BIG, _BLINDS = any_of(words.SMALL), any_of(words.BIG), any_of(words.BLINDS)
_ANTE = any_of(words.ANTE)
_RUNNING = any_of(
    r"elapsed|running|cumul[a-z]*|total|start[a-z]*|begin[a-z]*|ends?|clock|from|uhrzeit|ende"
    r"|gesamt[a-z]*|debut|fin|heure|horaire|hora|horario|inicio|fim|acumulad[oa]|ecoule"
)
_UNRELATED = any_of(r"stacks?|avg|average|bbs|ratio|increase|cost|orbit|in bb|rebuy|opening|per bb")
_ROLES = (
    (Role.FLAG, re.compile(rf"(?:is|has) ?(?:a )?(?:break|pause)|^{words.BREAK.pattern}(?! name)")),
    (Role.LIMITS, any_of(r"(?<!time )limits?|limites?|bets?")),
    (Role.RUNNING, _RUNNING),
    (Role.TYPE, any_of(r"type|kind|typ|art|tipo")),
    (Role.NOTES, any_of(r"notes?|comments?|remarks?|name|label|description|info|notiz|notas?|obs")),
    (Role.LENGTH, words.DURATION),
    (Role.NUMBER, re.compile(any_of(words.LEVEL + r"|nr|no|n|number").pattern + "|^#$")),
)
_SINGLE = (Role.NUMBER, Role.TYPE, Role.FLAG)
_PHRASE = re.compile(
    rf"(?:{words.BIG})[ -]?(?:{words.ANTE})\b|sb ?/ ?bb|(?:{words.BLINDS}) (?:pequena|grande)"
    rf"|(?:{words.SMALL}|{words.BIG})(?: ?(?:{words.BLINDS}))?(?![a-z])|is break"
    r"|(?:start|running|elapsed|total|end) time|[^ ]+(?: \([^)]{0,12}\))?"
)


def unit_of(title: str) -> float | None:
    return next((unit for pattern, unit in _UNITS.items() if pattern.search(title)), None)


@lru_cache(maxsize=1_024)
def role_of(title: str) -> Role | None:
    if not 0 < len(title) <= 40 or re.search(r"\d\d|^\d", title) or _UNRELATED.search(title):
        return None
    small, big, blinds = _SMALL.search(title), _BIG.search(title), _BLINDS.search(title)
    if _ANTE.search(title):
        if re.search(r"type|kind|mode|^(?:is|has|use)\b", title):
            return None
        joined = small or re.search(rf"(?:{words.BLINDS}) ?(?:[/&+(]|and)", title)
        return Role.BLINDS if joined else Role.ANTE
    if (small or big) and not re.search(r"\bbet", title):
        return Role.BLINDS if small and big else Role.SMALL if small else Role.BIG
    role = next((role for role, pattern in _ROLES if pattern.search(title)), None)
    return role or (Role.BLINDS if blinds else None)


def titles_of(cells: Sequence[str]) -> Sequence[str]:
    """Return the cells, or the titles in a header that has only spaces between them."""
    if len(cells) > 1:
        return cells[:MAX_COLUMNS]
    phrases = _PHRASE.findall(fold_key(cells[0]))[:12]
    roles = [role_of(phrase) for phrase in phrases]
    if Role.SMALL in roles and Role.BIG not in roles:  # "small blind big blind ante"
        phrases = [part for p in phrases for part in re.split(r" (?=antes?$)", p)]
    return phrases if 3 * sum(map(bool, roles)) > 2 * len(roles) else []


def read(cells: Sequence[str]) -> Header:
    """Return the role of each column if the row is a header, and nothing otherwise."""
    titles = [fold_key(title) for title in titles_of(cells)]
    header: Header = {}
    for i, role in enumerate(map(role_of, titles)):
        if role is Role.BLINDS and header.get(i - 1) is Role.BLINDS:
            header[i - 1], header[i] = Role.SMALL, Role.BIG
        elif role and (role not in header.values() or role not in _SINGLE):
            header[i] = role
    if len(header) < 2 or set(BLIND_ROLES).isdisjoint(header.values()):
        return {}
    columns = [i for i, role in header.items() if role not in (Role.NOTES, Role.RUNNING)]
    has_figures = any(re.match(r"\W?\d", title) for title in titles[columns[0] : columns[-1]])
    return {} if has_figures else header
