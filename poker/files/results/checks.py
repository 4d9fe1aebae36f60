"""Check that a night's names, places and figures make sense together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from poker.event.places import closed_up
from poker.figures import figure
from poker.files.roster_lines import NameLine
from poker.files.rosters.notes import is_note, may_be_title
from poker.words import counted, ordinal, stopped

ORDER = "Is the order right?"  # It ends each question that reversing the order would answer.
_NOT_IN_A_NAME = re.compile(
    r" \S*\d|\d[:/]\d|\B[$€£+@]| (?:with|by|out|in|chop\w*|split|tied?|won)\b"
)
_PARTICLES = re.compile(r"the|d[aeiou]s?|de[lnr]|della|v[ao]n|te[nr]?|l[ae]|[ae]l|bin|zu|[ey]|.'.+")
_WON = re.compile(r"[🏆👑🥇]|\b(?:wins|won|winner|champ\w*)\W*$")


@dataclass
class ResultLine(NameLine):
    place: int = 0
    prize: Decimal = Decimal(0)
    knockouts: int = 0
    unit: str = ""  # the currency that is written beside the prize
    total: Decimal | None = None  # what the prizes come to, if this row says so


Doubts = Iterator[tuple[ResultLine, str]]


def doubts(lines: list[ResultLine], *, are_numbered: bool) -> Doubts:
    """Yield each line that is in doubt with its question, the most telling first."""
    players = [line for line in lines if line.name]
    placed = sorted((line for line in players if line.place), key=lambda n: (n.place, -n.prize))
    yield from _about_names(players)
    yield from () if are_numbered else _about_the_ends(players)
    yield from _about_places(placed) if all(line.place for line in players[:1]) else ()
    yield from _about_prizes(placed)
    paid, knockouts = sum(n.prize for n in players), sum(n.knockouts for n in players)
    for line in lines:
        if paid and line.total and line.total != paid:
            yield (
                line,
                f"The prizes come to {figure(paid)}, and not {figure(line.total)}. Which is right?",
            )
    if knockouts > 2 * len(players):  # Rebuys would explain a few more than there are players.
        made, among = counted(knockouts, "knockout"), counted(len(players), "player")
        yield max(players, key=lambda n: n.knockouts), f"Were there really {made} among {among}?"


def _about_names(players: list[ResultLine]) -> Doubts:
    have_capitals = 2 * sum(line.name[0].isupper() for line in players) > len(players)
    for line in players:
        words = line.name.split()
        is_prose = len(words) > 1 and any(
            word.islower() and len(word) > 1 and not _PARTICLES.fullmatch(word) for word in words
        )
        is_odd = _NOT_IN_A_NAME.search(line.name) or is_note(line.name, among_names=True)
        if is_odd or (is_prose and have_capitals):
            yield line, f'"{line.name}" does not look like a name. Who is it?'
        if not line.place:
            yield line, f"{line.name} has no place. Where did they finish, if they played?"


def _about_the_ends(players: list[ResultLine]) -> Doubts:
    """Without place numbers, only its shape tells a title or a farewell from a player."""
    if len(players) < 3:
        return
    gaps = [below.row - above.row > 1 for above, below in pairwise(players)]
    for end, rest in ((0, players[1:]), (-1, players[:-1])):
        line, others = players[end], [other.name for other in rest]
        is_unlike = len(line.name) > 7 and all((" " in line.name) != (" " in n) for n in others)
        is_odd = (gaps[end] and sum(gaps) == 1) or (is_unlike and len(others) > 2)
        if not line.prize and (is_odd or may_be_title(line.name, others)):
            yield line, f'"{line.name}" may be a title or a note. Is it a player?'


def _about_places(placed: list[ResultLine]) -> Doubts:
    whole = closed_up({i: line.place for i, line in enumerate(placed)})
    for i, line in enumerate(placed):
        if line.place != whole[i]:
            right, given = stopped(ordinal(whole[i])), ordinal(line.place)
            yield line, f"{line.name} is {given}, but the others make it {right} Which is right?"
            break
    for line in placed:
        if line.place > 1 and _WON.search(line.source) and not _WON.search(placed[0].source):
            yield line, f"{line.name} is marked as the winner. {ORDER}"


def _about_prizes(placed: list[ResultLine]) -> Doubts:
    for better, worse in pairwise(placed):
        if worse.prize > better.prize:
            yield worse, f"{worse.name} wins more than {better.name}, who did better. {ORDER}"
    for better, last in pairwise(placed[-2:]):
        if len(placed) > 2 and last.place != better.place and last.prize == better.prize > 0:
            yield last, "The last players have the same figure. Is it a prize, and not a loss?"
    paid = [line for line in placed if line.prize]
    # A currency that is not known stays at the end of each name, as in "Raj PKR 500".
    endings = {line.name.partition(" ")[2].rpartition(" ")[2] for line in paid}
    is_shared = len(paid) > 1 and len(endings) == 1 and 0 < len(min(endings)) < 4
    has_units = any(line.unit for line in paid)
    for line in paid:
        if not line.unit and (is_shared or (has_units and " " in line.name)):
            yield line, f'Is "{line.name}" the name, and {figure(line.prize)} the prize?'
