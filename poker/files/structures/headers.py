"""Recognise a structure's header, and find the role of each column from its title."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from poker.files.matching import any_of, fold_key
from poker.files.structures import words
from poker.files.structures.tokens import BLIND_ROLES, Role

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
_LENGTH = any_of(
    rf"duration|dur|length|time|[a-z]*dauer|[a-z]*zeit|lange|duree|temps|duracion|tiempo|duracao"
    rf"|tempo|{words.MINUTES}|{words.SECONDS}|hours"
)
_UNRELATED = any_of(r"stacks?|avg|average|bbs|ratio|increase|cost|orbit|in bb|rebuy|opening|per bb")
_ROLES = (
    (Role.FLAG, re.compile(rf"(?:is|has) ?(?:a )?(?:break|pause)|^{words.BREAK.pattern}(?! name)")),
    (Role.LIMITS, any_of(r"limits?|limites?|bets?")),
    (Role.RUNNING, _RUNNING),
    (Role.TYPE, any_of(r"type|kind|typ|art|tipo")),
    (Role.NOTES, any_of(r"notes?|comments?|remarks?|name|label|description|info|notiz|notas?|obs")),
    (Role.LENGTH, _LENGTH),
    (Role.NUMBER, re.compile(any_of(words.LEVEL + r"|nr|no|n|number").pattern + "|^#$")),
)
_REPEATABLE = (Role.LIMITS, Role.NOTES, Role.RUNNING, Role.ANTE)
_PHRASE = re.compile(
    rf"(?:{words.BIG})[ -]?(?:{words.ANTE})\b|sb ?/ ?bb|(?:{words.BLINDS}) (?:pequena|grande)"
    rf"|(?:{words.SMALL}|{words.BIG})(?: ?(?:{words.BLINDS}))?(?![a-z])|is break"
    r"|(?:start|running|elapsed|total|end) time|[^ ]+(?: \([^)]{0,12}\))?"
)


class Header(NamedTuple):
    titles: list[str]
    roles: dict[int, Role]  # by column

    def title(self, role: Role) -> str:
        return next((self.titles[i] for i, held in self.roles.items() if held is role), "")

    @property
    def unit(self) -> float | None:
        """Return the length column's unit in minutes, if its title states one."""
        return unit_of(self.title(Role.LENGTH))


def unit_of(title: str) -> float | None:
    return next((unit for pattern, unit in _UNITS.items() if pattern.search(title)), None)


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


def titles_of(cells: Sequence[str]) -> list[str]:
    titles = [fold_key(cell) for cell in cells]
    if len(titles) == 1 and (phrases := _PHRASE.findall(titles[0])[:12]):
        roles = [role_of(phrase) for phrase in phrases]
        if Role.SMALL in roles and Role.BIG not in roles:  # "small blind big blind ante"
            phrases = [part for p in phrases for part in re.split(r" (?=antes?$)", p)]
        known = sum(role_of(phrase) is not None for phrase in phrases)
        return phrases if 3 * known > 2 * len(phrases) else [""]
    return titles


def join_lines(upper: list[str], lower: list[str]) -> list[str] | None:
    """Return the joined titles if these two rows make one header, and otherwise None."""
    filled = [title for title in lower if title]
    if len(upper) < 2 or not filled or upper == lower or re.search(r"\d", "".join(upper + lower)):
        return None
    if not all(role_of(title) or unit_of(title) for title in filled):
        return None
    if words.BREAK.search(filled[0]) or sum(role_of(title) is not None for title in upper) < 2:
        return None
    pairs = itertools.zip_longest(upper, lower, fillvalue="")
    return [f"{above} {below}".strip() for above, below in pairs]


def read_headers(titles: list[str]) -> list[Header]:
    """Return the headers in a row: none in an ordinary row, and several for tables side by side."""
    blocks: list[dict[int, Role]] = [{}]
    for i, title in enumerate(titles):
        if (role := role_of(title)) is None:
            continue
        block = blocks[-1]
        if role is Role.BLINDS and block.get(i - 1) is Role.BLINDS:
            block[i - 1], role = Role.SMALL, Role.BIG
        if role is Role.LENGTH and role in block.values():
            # Beside a duration, "Time" is the time of day.
            plain = next((j for j in block if block[j] is role and _is_time(titles[j])), i)
            block[i] = role
            block[plain] = Role.RUNNING
        elif role is next(iter(block.values()), None) and _has_blinds(block):
            blocks.append({i: role})
        elif role not in block.values() or role in _REPEATABLE:
            block[i] = role
    return [Header(titles, block) for block in blocks if _is_header(titles, block)]


def _is_time(title: str) -> bool:
    return title in ("time", "zeit", "temps", "tiempo", "tempo")


def _has_blinds(roles: dict[int, Role]) -> bool:
    return any(role in BLIND_ROLES for role in roles.values())


def _is_header(titles: list[str], roles: dict[int, Role]) -> bool:
    if len(roles) < 2 or not _has_blinds(roles):
        return False
    columns = [i for i, role in roles.items() if role not in (Role.NOTES, Role.RUNNING)] or [0]
    return not any(re.match(r"\W?\d", title) for title in titles[min(columns) : max(columns) + 1])
