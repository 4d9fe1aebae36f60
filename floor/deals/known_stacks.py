"""The stacks that the deal sheet is filled in with, and how old they are."""

from datetime import datetime, timedelta
from typing import NamedTuple

from players import entries
from players.models import Elimination
from tables.chip_counts import ChipCount
from tables.models import Hand
from tournaments.commands.details import AboutEntry
from tournaments.commands.journal import in_effect
from tournaments.models import Command, Tournament

_OLD = timedelta(minutes=10)  # several hands


class Count(NamedTuple):
    stacks: dict[int, str]  # by entry
    at: datetime  # when the stalest of them was known to be right

    def is_old(self, now: datetime) -> bool:
        return now - self.at >= _OLD


def last_shown(tournament: Tournament) -> Command | None:
    """The command that put the deal under discussion on the TV, unless somebody has gone out."""
    shown = (
        in_effect(tournament).filter(kind="show_deal").first() if tournament.deal_on_tv else None
    )
    exits = Elimination.objects.filter(entry__tournament=tournament)
    return shown if shown and not exits.filter(sequence__gt=shown.sequence).exists() else None


def latest(tournament: Tournament, totals: entries.Totals, shown: Command | None) -> Count | None:
    """The stacks on record, or those that were typed for the TV if they are newer."""
    recorded = _on_record(tournament, totals)
    if not shown or not tournament.deal_on_tv:
        return recorded
    typed = dict(tournament.deal_on_tv["stacks"])
    if typed.keys() != set(entries.live(tournament).values_list("pk", flat=True)):
        return recorded
    # Showing an old count on the TV makes it no newer.
    if recorded and (recorded.stacks == typed or recorded.at > shown.at):
        return recorded
    return Count(typed, shown.at)


def _on_record(tournament: Tournament, totals: entries.Totals) -> Count | None:
    """The stored stacks, if they have changed since the start and add up to the chips in play."""
    live = entries.live(tournament)
    stacks = {entry.pk: entry.stack for entry in live}
    is_right = sum(stacks.values()) == totals.chips and all(stacks.values())
    is_unplayed = all(
        entry.stack - entry.bonus_chips == (entry.own_stack or tournament.starting_stack)
        for entry in live
    )
    if not is_right or is_unplayed or not tournament.started_at:
        return None
    if any(entry.is_uncounted for entry in live):
        return None
    known = _last_known(tournament, set(stacks))
    oldest = min(known.get(entry, tournament.started_at) for entry in stacks)
    return Count({entry: str(chips) for entry, chips in stacks.items()}, oldest)


def _last_known(tournament: Tournament, players: set[int]) -> dict[int, datetime]:
    """By entry, the time of their latest count, or of their latest hand on a dealer's screen."""
    times = []
    for command in in_effect(tournament).filter(kind__in=("count_chips", "pick_up", "set_stack")):
        if command.kind != "set_stack":
            count = command.details_as(ChipCount)
            times += [(command.at, entry) for entry, *_ in count["counts"]]
        else:
            correction = command.details_as(AboutEntry)
            times.append((command.at, correction["entry"]))
    hands = Hand.objects.filter(table__tournament=tournament, status=Hand.Status.SETTLED)
    for at, dealt_in in hands.values_list("started_at", "entries"):
        times += [(at, entry) for entry in players.intersection(dealt_in)]
    return {entry: at for at, entry in sorted(times)}
