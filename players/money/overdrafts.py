"""Warn when a command leaves the cash box short, or refunds a player more than they paid."""

from collections import Counter
from collections.abc import Callable

from common import money
from players.models import Entry
from players.money import cash_box
from poker.event.settling import BOX, Party
from poker.refusal import Refusal, Remedy
from tournaments.commands.context import Context
from tournaments.commands.details import Details, SideEffects
from tournaments.models import Tournament

Perform = Callable[[Context], Details]

GO_AHEAD = Remedy("Do it anyway", "overdraw")


def watch(kind: str, perform: Perform, *, ask: bool) -> Perform:
    """Wrap a command so that its details record any shortfall or excess refund that it causes.

    With `ask` it is refused instead, with an offer to go ahead. That is only for a tap, since a
    program cannot answer.
    """

    def watched(context: Context) -> Details:
        tournament = context.tournament
        held, refunded = cash_box.in_hand(tournament)[BOX], cash_box.over_refunded(tournament)
        details = {**perform(context), **_short_box(tournament, kind, held, ask=ask)}
        # This pays winnings, but it would look like a refund until its journal row is saved.
        if "after_the_end" in details:
            return details
        return {**details, **_excess_refunds(tournament, refunded, ask=ask)}

    return watched


def _short_box(tournament: Tournament, kind: str, before: int, *, ask: bool) -> SideEffects:
    after = cash_box.in_hand(tournament)[BOX]
    if after >= min(before, 0):
        return {}
    if not ask:
        return {"box_short": -after}
    held, short = (money.written(n, tournament) for n in (before, -after))
    problem = (
        f"The box holds only {held}, so this would leave it {short} short."
        if before > 0
        else f"The box holds nothing, so this would leave it {short} short."
    )
    advice = (
        "If it came from the host's own money, choose Paid by transfer."
        if kind == "pay"
        else "That cash has already been paid out, or was never marked as paid in."
    )
    raise Refusal(f"{problem} {advice}", GO_AHEAD)


def _excess_refunds(tournament: Tournament, before: Counter[Party], *, ask: bool) -> SideEffects:
    after = cash_box.over_refunded(tournament)
    if not (players := after - before):
        return {}
    theirs = Entry.objects.filter(tournament=tournament, player__in=list(players)).order_by("pk")
    latest = {entry.player_id: entry for entry in theirs.select_related("player")}
    if not ask:
        return {"over_refunded": [(entry.pk, after[player]) for player, entry in latest.items()]}
    player, entry = next(iter(latest.items()))
    excess = money.written(after[player], tournament)
    raise Refusal(
        f"{entry.name} would have been refunded {excess} more than is marked as paid, "
        "and would owe it.",
        GO_AHEAD,
    )
