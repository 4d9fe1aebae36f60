"""How many chips a night is expected to need."""

from datetime import datetime

from players import entries
from players.guests import early_bonus, guest_list, turnout
from players.leagues import finalists
from players.money import sales
from poker.event.offers import Sale
from tournaments.models import Tournament


def expected_chips(tournament: Tournament, totals: entries.Totals, now: datetime) -> int:
    """The chips in play, plus those of the guests, rebuys and add-ons that are still likely."""
    to_come = turnout.to_come(tournament) or 0
    handed_out = totals.chips + for_guests(tournament, now)
    likely = {Sale.REBUY: tournament.expected_rebuys, Sale.ADD_ON: totals.live + to_come}
    return handed_out + sum(
        max(0, count - totals.sold[sale]) * tournament.offer(sale).chips
        for sale, count in likely.items()
        if not sales.why_closed(tournament, now, sale)
    )


def for_guests(tournament: Tournament, now: datetime) -> int:
    """Before the start, the chips that the expected guests would get if they all came now."""
    stacks = stacks_to_come(tournament, tournament.starting_stack)
    return sum(stacks) + len(stacks) * early_bonus.due(tournament, now)


def stacks_to_come(tournament: Tournament, usual: int) -> list[int]:
    """The expected guests' starting stacks. If not all of them have a place, the biggest count."""
    count = turnout.to_come(tournament) or 0
    if not count or not (own := finalists.stacks(tournament)):
        return [usual] * count
    away = guest_list.not_here(tournament).filter(reply__in=turnout.expected_replies(tournament))
    expected = away.values_list("player", flat=True)
    return sorted((own.get(player, usual) for player in expected), reverse=True)[:count]


def to_cover(tournament: Tournament, now: datetime) -> int:
    """What the chips that remain after a colour-up must be worth, or 0 if the set is uncounted."""
    if all(chip.owned is None for chip in tournament.chips):
        return 0
    return expected_chips(tournament, entries.totals(tournament), now)
