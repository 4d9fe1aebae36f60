"""Knockouts and their bounties, derived from the purchases and the eliminations."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from players import entries, placings
from players.models import Elimination, Entry
from poker.hand.pots import split
from poker.refusal import Refusal
from tournaments.models import Tournament


class Bounties(NamedTuple):
    """Each counter is keyed by player."""

    knockouts: Counter[int]  # A shared knockout counts for each player who made it.
    won: Counter[int]
    kept: Counter[int]  # Their own bounties that nobody has won. They get them back at the end.
    unclaimed: list[Elimination]  # busts with a bounty, for which nobody is credited


def knockouts_count(tournament: Tournament) -> bool:
    """Whether a knockout wins a bounty or league points, so that a bust asks who made it."""
    return bool(
        tournament.bounty or (tournament.league and tournament.league.scoring.rewards_knockouts)
    )


def tally(tournament: Tournament) -> Bounties:
    """Count knockouts and bounties. A knockout wins every bounty that its victim still had."""
    result = Bounties(Counter(), Counter(), Counter(), [])
    carried = defaultdict(list)  # by entry, each bounty with the command that bought it
    bought = entries.purchases(tournament).filter(bounty__gt=0)
    for entry, player, sequence, bounty in bought.values_list(
        "entry", "entry__player", "sequence", "bounty"
    ):
        carried[entry].append((sequence, bounty))
        result.kept[player] += bounty
    knockers = defaultdict(list)
    credited = Elimination.by.through.objects.filter(elimination__entry__tournament=tournament)
    # The odd cent of a shared bounty goes to whoever entered first.
    for knockout, player in credited.order_by("entry").values_list("elimination", "entry__player"):
        knockers[knockout].append(player)
    eliminations = Elimination.objects.filter(entry__tournament=tournament)
    never_out = _never_out(tournament)
    for elimination in eliminations.select_related("entry__player").order_by("sequence", "entry"):
        theirs = carried[elimination.entry_id]
        prize = sum(bounty for sequence, bounty in theirs if sequence < elimination.sequence)
        theirs[:] = [each for each in theirs if each[0] >= elimination.sequence]
        went_out = elimination.rebuy_id or elimination.entry_id not in never_out
        if by := knockers[elimination.pk]:
            result.knockouts.update(by)
            result.kept[elimination.entry.player_id] -= prize
            for player, share in zip(by, split(prize, len(by), 1), strict=True):
                result.won[player] += share
        elif prize and elimination.entry.forfeit is None and went_out:
            result.unclaimed.append(elimination)
    return result


def _never_out(tournament: Tournament) -> set[int]:
    """The entries that were in at the end. A corrected result may have a bust on record for one."""
    if not tournament.finished_at:
        return set()
    survivors = max(entries.live(tournament).count(), 1)
    return {entry for entry, place in placings.places(tournament).items() if place <= survivors}


def winnings(tournament: Tournament, counted: Bounties) -> Counter[int]:
    """Each player's bounty money. Their own bounty counts only once the tournament is over."""
    return counted.won + counted.kept if tournament.finished_at else +counted.won


def require_rivals(tournament: Tournament, out: Sequence[Entry], by: Sequence[int]) -> None:
    """Refuse if any of those who made the knockout is also going out."""
    for entry in by:
        if (rival := entries.find(tournament, entry)) in out:
            raise Refusal(
                gettext("%(name)s cannot both go out and make the knockout.") % {"name": rival.name}
            )
