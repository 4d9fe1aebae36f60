"""Recognise a structure's header, and find the role of each column from its title."""

import re
from collections.abc import Sequence
from functools import lru_cache

from poker.files.grids import MAX_COLUMNS
from poker.files.matching import any_of, fold_key
from poker.files.structures import words
from poker.files.structures.tokens import BLIND_ROLES, Role

Header = dict[int, Role]  # by column

TIME = re.compile("time|zeit|temps|tiempo|tempo")  # a length, or a running time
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
_REPEATABLE = (Role.LIMITS, Role.NOTES, Role.RUNNING, Role.ANTE, *BLIND_ROLES)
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


def read(cells: Sequence[str]) -> list[Header]:
    """Return the headers in a row: none in an ordinary row, and several for tables side by side."""
    titles = [fold_key(title) for title in titles_of(cells)]
    blocks: list[Header] = [{}]
    for i, title in enumerate(titles):
        role, block = role_of(title), blocks[-1]
        if role is Role.BLINDS and block.get(i - 1) is Role.BLINDS:
            block[i - 1], block[i] = Role.SMALL, Role.BIG
        elif role and _has_blinds(block) and title == titles[min(block)]:
            blocks.append({i: role})
        elif role is Role.LENGTH and role in block.values():
            # Beside a duration, "Time" is the time of day.
            plain = next((j for j in block if TIME.fullmatch(titles[j])), i)
            block[i] = role
            block[plain] = Role.RUNNING
        elif role and (role not in block.values() or role in _REPEATABLE):
            block[i] = role
    return [block for block in blocks if _is_header(titles, block)]


def _has_blinds(block: Header) -> bool:
    return any(role in BLIND_ROLES for role in block.values())


def _is_header(titles: list[str], block: Header) -> bool:
    if len(block) < 2 or not _has_blinds(block):
        return False
    columns = [i for i, role in block.items() if role not in (Role.NOTES, Role.RUNNING)]
    return not any(re.match(r"\W?\d", title) for title in titles[min(columns) : max(columns) + 1])
