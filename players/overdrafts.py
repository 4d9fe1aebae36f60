"""Keep the cash box from going below zero unnoticed."""

from collections.abc import Callable

from players import cashbox
from poker.event.settling import BOX
from poker.refusal import Refusal, Remedy
from tournaments import money
from tournaments.journal import Context, Details

Perform = Callable[[Context], Details]

GO_AHEAD = Remedy("Do it anyway", "overdraw")
_MAY_TAKE_FROM_THE_BOX = ("pay", "owe", "settle", "withdraw", "undo")


def watch(kind: str, perform: Perform, *, ask: bool) -> Perform:
    """The same command, which notes in its details if it leaves the box short.

    With `ask` it is refused instead. That is for a tap, since a program cannot answer.
    """

    def watched(context: Context) -> Details:
        tournament = context.tournament
        before = cashbox.in_hand(tournament)[BOX]
        details = perform(context)
        after = cashbox.in_hand(tournament)[BOX]
        if after >= min(before, 0):
            return details
        if not ask:
            return details | {"box_short": -after}
        holds = f"only {money.written(before, tournament)}" if before > 0 else "nothing"
        advice = (
            "If it came from the host's own money, choose Paid by transfer."
            if kind == "pay"
            else "That cash has already been paid out, or was never marked as paid in."
        )
        raise Refusal(
            f"The box holds {holds}, so this would leave it "
            f"{money.written(-after, tournament)} short. {advice}",
            GO_AHEAD,
        )

    return watched if kind in _MAY_TAKE_FROM_THE_BOX else perform
