"""The commands that change the prizes: the host's own table, and paying the bubble."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TypedDict

from django import forms
from django.utils.translation import gettext

from common import money
from common.forms.base_form import Form
from players import entries
from players.guests import turnout
from poker.event.fixed_prizes import Trouble
from poker.refusal import Refusal
from poker.words import ordinal
from tournaments import prize_table
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import DIRECTOR_ONLY, FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament
from tournaments.models.json_types import Ladder

KINDS = ("set_prizes", "pay_bubble")


class PrizeChange(TypedDict):
    before: tuple[Ladder, int | None]  # the ladder, and the note that prizes were rounded to


def undo_prize_change(context: Context, command: Command, details: PrizeChange) -> None:
    if followed_by(command, *KINDS):
        raise Refusal("The prizes have been changed again since. Undo the later change first.")
    if "fixed" in details["before"][0] and followed_by(
        command, "edit_settings", details__before__has_key="currency"
    ):
        raise Refusal("The currency has been changed since. Undo that first.")
    _change(context, *details["before"])


@command(
    "set_prizes",
    form=None,
    undo=undo_prize_change,
    describe="The prizes are changed",
    roles=DIRECTOR_ONLY,
    changes_places=True,
)
def set_prizes(context: Context, *, ladder: Ladder, note: int | None) -> PrizeChange:
    """Replace the ladder. Any bubble that is still to be paid must be in the new one."""
    tournament = context.tournament
    details = _change(context, ladder, note or None)
    if amounts := ladder.get("amounts"):
        totals = turnout.expected_totals(tournament) or entries.totals(tournament)
        if len(amounts) > totals.entries:
            raise Refusal(f"There are {len(amounts)} prizes, and only {totals.entries} players.")
        if excess := sum(amounts) - totals.pool:
            gap, pool = (money.written(n, tournament) for n in (abs(excess), totals.pool))
            if excess > 0:
                raise Refusal(f"Those come to {gap} more than the pool of {pool}.")
            raise Refusal(f"Those come to {gap} less than the pool of {pool}.")
    return details


class BubbleForm(Form):
    amount = forms.CharField(required=False)  # It stays as typed until its currency is known.
    paid = forms.IntegerField(required=False)


class BubblePrize(PrizeChange):
    place: int
    amount: int


def describe_bubble_prize(details: BubblePrize, say: Wording) -> str:
    place, amount = ordinal(details["place"]), say.money(details["amount"])
    return f"{place} place now wins {amount}, off the top"


@command(
    "pay_bubble",
    form=BubbleForm,
    undo=undo_prize_change,
    describe=describe_bubble_prize,
    roles=FLOOR,
    public=True,
    changes_places=True,
)
def pay_bubble(context: Context, *, amount: str = "", paid: int | None = None) -> BubblePrize:
    """Pay one more place, with money from the top prizes.

    `paid` is how many prizes the sender's page showed, so that two people cannot each add one.
    """
    tournament, totals = context.tournament, entries.totals(context.tournament)
    if paid not in (None, len(totals.prizes)):
        raise Refusal("The prizes have just changed. Look again.")
    if not totals.prizes:
        raise Refusal("There are no prizes.")
    if len(totals.prizes) >= totals.entries:
        raise Refusal("Everyone is paid already.")
    prize = (
        money.parse(amount, tournament)
        if amount
        else usual_for_the_bubble(tournament, totals.prizes)
    )
    place = len(prize_table.pay_the_bubble(tournament, totals.prizes, prize))
    ladder = tournament.ladder | {"bubbles": [*tournament.ladder.get("bubbles", ()), prize]}
    return {**_change(context, ladder, tournament.note), "place": place, "amount": prize}


def usual_for_the_bubble(tournament: Tournament, prizes: Sequence[int]) -> int:
    """The default prize for the bubble: the buy-in, unless that is too close to the next prize."""
    note = tournament.note or money.unit(tournament)
    most = prize_table.most_for_the_bubble(tournament, prizes)
    return min(tournament.buy_in or most, most) // note * note


def bubbles(tournament: Tournament, totals: entries.Totals) -> list[tuple[int, int]]:
    """For each paid bubble, the amount that was agreed and the amount that it now wins."""
    agreed, paid = tournament.ladder.get("bubbles", []), totals.prizes[len(totals.planned) :]
    return list(zip_longest(agreed, paid, fillvalue=0))


def warning(tournament: Tournament, totals: entries.Totals) -> str:
    """Say why the prizes are not as the host set them, if the fixed prizes do not fit the pool."""
    if not totals.trouble:
        return ""
    fixed = tournament.ladder["fixed"][: totals.entries]
    pool, in_all = (money.written(amount, tournament) for amount in (totals.pool, sum(fixed)))
    if totals.trouble is Trouble.SPARE:
        spare = money.written(totals.planned[0] - fixed[0], tournament)
        return f"Every place has a fixed prize, so 1st also wins the {spare} that is left."
    if totals.trouble is Trouble.REORDERED:
        return (
            "Beside the fixed prizes, the shares would give a worse place more than a better one. "
            "They are adjusted to keep the prizes in order."
        )
    if sum(fixed) > totals.pool:
        return gettext(
            "The pool of %(pool)s cannot cover the fixed prizes of %(fixed)s. "
            "Places are paid from the top until it runs out."
        ) % {"pool": pool, "fixed": in_all}
    return gettext(
        "The pool of %(pool)s cannot cover the fixed prizes and pay as much to the places "
        "above them. Places are paid from the top until it runs out."
    ) % {"pool": pool}


def unreached(tournament: Tournament, totals: entries.Totals) -> list[int]:
    """The places with a fixed prize or words in which nobody can finish, once play has begun."""
    own = zip_longest(tournament.ladder.get("fixed", ()), tournament.ladder.get("words", ()))
    places = [place for place, prize in enumerate(own, start=1) if any(prize)]
    return [place for place in places if place > totals.entries and tournament.started_at]


def _change(context: Context, ladder: Ladder, note: int | None) -> PrizeChange:
    tournament = context.tournament
    context.require_unfinished()
    context.require_no_deal()
    before = (tournament.ladder, tournament.note)
    tournament.ladder, tournament.note = ladder, note
    return {"before": before}
