"""Knockouts and their bounties, derived from the purchases and the eliminations."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from players import entries, placings
from players.models import Elimination, Entry
from poker.hand.pots import split
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command, Tournament


class Bounties(NamedTuple):
    """All by player."""

    knockouts: Counter[int]  # a shared one counts for each
    won: Counter[int]
    kept: Counter[int]  # on their own head, or unclaimed; it is theirs again at the end
    unclaimed: list[Elimination]


def tally(tournament: Tournament) -> Bounties:
    """A knockout takes every bounty that its victim had bought and not yet lost."""
    result = Bounties(Counter(), Counter(), Counter(), [])
    heads = defaultdict(list)
    bought = entries.purchases(tournament).filter(bounty__gt=0)
    for entry, player, sequence, bounty in bought.values_list(
        "entry", "entry__player", "sequence", "bounty"
    ):
        heads[entry].append((sequence, bounty))
        result.kept[player] += bounty
    knockers = defaultdict(list)
    credited = Elimination.by.through.objects.filter(elimination__entry__tournament=tournament)
    # The odd cent of a shared bounty goes to whoever entered first.
    for exit_id, player in credited.order_by("entry").values_list("elimination", "entry__player"):
        knockers[exit_id].append(player)
    exits = Elimination.objects.filter(entry__tournament=tournament).select_related("entry__player")
    never_out = _never_out(tournament)
    for exit_ in exits.order_by("sequence", "entry"):
        head = heads[exit_.entry_id]
        prize = sum(bounty for sequence, bounty in head if sequence < exit_.sequence)
        head[:] = [each for each in head if each[0] >= exit_.sequence]
        went_out = exit_.rebuy_id or exit_.entry_id not in never_out
        if by := knockers[exit_.pk]:
            result.knockouts.update(by)
            result.kept[exit_.entry.player_id] -= prize
            for player, share in zip(by, split(prize, len(by), 1), strict=True):
                result.won[player] += share
        elif prize and exit_.entry.forfeit is None and went_out:
            result.unclaimed.append(exit_)
    return result


def _never_out(tournament: Tournament) -> set[int]:
    """The entries that were in at the end. A corrected result may have a bust on record for one."""
    if not tournament.finished_at:
        return set()
    survivors = max(entries.live(tournament).count(), 1)
    return {entry for entry, place in placings.places(tournament).items() if place <= survivors}


def winnings(tournament: Tournament, counted: Bounties) -> Counter[int]:
    """By player. What is on their own head counts only once the tournament is over."""
    return counted.won + counted.kept if tournament.finished_at else +counted.won


def require_rivals(tournament: Tournament, out: Sequence[Entry], by: Sequence[int]) -> None:
    for entry in by:
        if (rival := entries.find(tournament, entry)) in out:
            raise Refusal(f"{rival.name} cannot both go out and make the knockout.")


def credit(context: Context, *, knockout: int, by: Sequence[int]) -> Details:
    """Say afterwards who made a knockout."""
    exit_ = Elimination.objects.filter(entry__tournament=context.tournament, pk=knockout).first()
    if exit_ is None:
        raise Refusal("That bust has been undone.")
    require_rivals(context.tournament, list(exit_.entry.player.entries.all()), by)
    is_last = context.tournament.finished_at and not exit_.rebuy_id
    if by and is_last and placings.places(context.tournament).get(exit_.entry_id) == 1:
        raise Refusal(f"{exit_.entry.name} won, by the corrected results, and was not knocked out.")
    before = list(exit_.by.values_list("pk", flat=True))
    exit_.by.set(by)
    return {"entry": exit_.entry_id, "knockout": knockout, "by_entries": by, "before": before}


def undo_credit(context: Context, command: Command) -> None:
    knockout = command.details["knockout"]
    exit_ = Elimination.objects.filter(pk=knockout).first()
    if exit_ is None or followed_by(command, "credit_knockout", details__knockout=knockout):
        raise Refusal("That knockout has been changed since. Tap the player to set it again.")
    if _is_overtaken(context.tournament, command, exit_):
        raise Refusal("The results have been corrected since. Tap the player to set it again.")
    before = Entry.objects.filter(pk__in=command.details["before"])
    exit_.by.set(before.exclude(status=Entry.Status.WITHDRAWN))


def _is_overtaken(tournament: Tournament, credited: Command, exit_: Elimination) -> bool:
    """Whether a correction has changed that knockout, or ruled out those who had it before."""
    if exit_.rebuy_id or not followed_by(credited, "correct_results"):
        return False
    now = set(exit_.by.values_list("pk", flat=True))
    places = placings.places(tournament)
    restored = set(credited.details["before"]) - now
    return now != set(credited.details["by_entries"]) or any(
        places.get(entry, 0) >= places.get(exit_.entry_id, len(places) + 1) for entry in restored
    )
