"""Commands that change the ladder of prizes."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from common import money
from players import entries
from poker.event import payouts
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command, Tournament


def set_ladder(
    context: Context, *, ladder: Mapping[str, Sequence[int]], note: int | None
) -> Details:
    """The ladder holds the host's table, and any bubbles that are still to be paid."""
    tournament = context.tournament
    details = _change(context, ladder, note or None)
    if amounts := ladder.get("amounts"):
        totals = entries.totals(tournament)
        if len(amounts) > totals.entries:
            raise Refusal(f"There are {len(amounts)} prizes, and only {totals.entries} players.")
        if over := sum(amounts) - totals.pool:
            gap, pool = (money.written(n, tournament) for n in (abs(over), totals.pool))
            raise Refusal(
                f"Those come to {gap} {'more' if over > 0 else 'less'} than the pool of {pool}."
            )
    return details


def usual_for_the_bubble(tournament: Tournament, prizes: Sequence[int]) -> int:
    """Their money back, unless that is too close to the prizes above."""
    note = tournament.note or money.unit(tournament)
    most = payouts.most_for_the_bubble(prizes)
    return min(tournament.buy_in or most, most) // note * note


def bubbles(tournament: Tournament, totals: entries.Totals) -> list[tuple[int, int]]:
    """For each, the amount that was agreed and the amount that it now wins."""
    agreed, paid = tournament.ladder.get("bubbles", []), totals.prizes[len(totals.planned) :]
    return list(zip_longest(agreed, paid, fillvalue=0))


def pay_the_bubble(context: Context, *, amount: str = "", paid: int | None = None) -> Details:
    """`paid` is how many prizes the sender saw, so that two people add one."""
    tournament, totals = context.tournament, entries.totals(context.tournament)
    if paid not in (None, len(totals.prizes)):
        raise Refusal("The prizes have just changed. Look again.")
    if not totals.prizes or len(totals.prizes) >= totals.entries:
        raise Refusal("Everyone is paid already." if totals.prizes else "There are no prizes.")
    prize = (
        money.parse(amount, tournament)
        if amount
        else usual_for_the_bubble(tournament, totals.prizes)
    )
    place = len(payouts.pay_the_bubble(totals.prizes, prize))
    ladder = tournament.ladder | {"bubbles": [*tournament.ladder.get("bubbles", ()), prize]}
    return _change(context, ladder, tournament.note) | {"place": place, "amount": prize}


def undo(context: Context, command: Command) -> None:
    if followed_by(command, "set_prizes", "pay_bubble"):
        raise Refusal("The prizes have been changed again since. Undo the later change first.")
    _change(context, *command.details["before"])


def _change(context: Context, ladder: Mapping[str, Sequence[int]], note: int | None) -> Details:
    tournament = context.tournament
    context.require_unfinished()
    context.require_no_deal()
    before = [tournament.ladder, tournament.note]
    tournament.ladder, tournament.note = ladder, note
    return {"before": before}
