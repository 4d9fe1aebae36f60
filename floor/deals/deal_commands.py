"""The commands that show a possible deal on the TV, and that record an agreed one."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from django import forms

from common import money
from common.forms.base_form import Form
from common.forms.fields import ByEntryField, IdsField
from floor import finishing
from floor.deals import comparison
from floor.deals.comparison import Proposal
from players import entries
from poker.event.deals import TITLES
from poker.refusal import Refusal
from tables import seats
from tournaments import tv_commands
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import FLOOR, Final, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament
from tournaments.models.json_types import Deal


class ProposalForm(Form):
    """Amounts stay as they were typed until their currency is known."""

    stacks = ByEntryField()
    left = forms.CharField(required=False)
    note = forms.CharField(required=False)


@command(
    "show_deal",
    form=ProposalForm,
    undo=Final("Call up another scene, or let the TV follow the night."),
    describe="The ways to deal are on the TV",
    roles=FLOOR,
    public=True,
)
def show_deal(
    context: Context, *, stacks: Mapping[int, str], left: str = "", note: str = ""
) -> NoDetails:
    tournament = context.tournament
    proposal = comparison.propose(tournament, stacks, left, note)
    tournament.deal_on_tv = comparison.for_the_tv(tournament, proposal)
    _show_deal_scene(context)
    return {}


class DealForm(ProposalForm):
    method = forms.ChoiceField(choices=TITLES)
    shares = ByEntryField()
    among = IdsField()
    total = forms.IntegerField(required=False)
    prizes = forms.CharField(required=False)


class DealSummary(TypedDict):
    """The shares themselves are in `Tournament.deals`."""

    method: str
    players: int  # how many
    amount: int  # that they share
    left: int  # to play for


def undo_deal(context: Context, command: Command, details: DealSummary) -> None:
    tournament = context.tournament
    if tournament.deals[-1]["command"] != command.sequence:
        raise Refusal("Another deal has been made since. Undo that one first.")
    tournament.deals, tournament.called_scene = tournament.deals[:-1], None
    if not details["left"]:
        finishing.reopen(context)
    context.require_unfinished()


def describe_deal(details: DealSummary, say: Wording) -> str:
    method, players = TITLES[details["method"]], details["players"]
    amount, left = say.money(details["amount"]), say.money(details["left"])
    if details["left"]:
        return f"A deal ({method}): {players} players share {amount}, with {left} left to play for"
    return f"A deal ({method}): {players} players share {amount}, and the tournament is over"


@command(
    "make_deal",
    form=DealForm,
    undo=undo_deal,
    describe=describe_deal,
    roles=FLOOR,
    public=True,
    changes_places=True,
)
def make_deal(
    context: Context,
    *,
    method: str,
    stacks: Mapping[int, str],
    shares: Mapping[int, str],
    left: str = "",
    note: str = "",
    among: Sequence[int] = (),
    total: int | None = None,
    prizes: str = "",
) -> DealSummary:
    """Record a deal. It ends the tournament, unless some money is `left` to play for.

    `among`, `total` and `prizes` are the players and the money that the sender's page showed.
    """
    tournament = context.tournament
    proposal = comparison.propose(tournament, stacks, left, note)
    ids = [player.pk for player in proposal.players]
    if (
        (among and set(among) != set(ids))
        or total not in (None, sum(proposal.prizes) + proposal.left)
        or prizes not in ("", comparison.as_shown(tournament, entries.totals(tournament)))
    ):
        raise Refusal("The players or the prizes have changed. Open the deal again.")
    if stacks and not all(proposal.stacks):
        raise Refusal("Enter everyone's chips, or nobody's.")
    if reason := seats.why_busy(tournament):
        raise Refusal(reason)

    if method == "custom":
        agreed = _typed_shares(tournament, proposal, shares)
    else:
        agreed = proposal.shares(method)
    deal: Deal = {
        "method": method,
        "entries": ids,
        "stacks": proposal.stacks,
        "shares": agreed,
        "left": proposal.left,
        "command": tournament.sequence,
    }
    tournament.deals = [*tournament.deals, deal]
    tournament.deal_on_tv = None
    if proposal.left:
        _show_deal_scene(context)
    else:
        finishing.stop(context)
    return {"method": method, "players": len(ids), "amount": sum(agreed), "left": proposal.left}


def _show_deal_scene(context: Context) -> None:
    tv_commands.show_scene(context, scene="deal")
    context.routine = False  # A change of scene is left out of the log, but a deal is not.


def _typed_shares(
    tournament: Tournament, proposal: Proposal, typed: Mapping[int, str]
) -> list[int]:
    shares = []
    for player in proposal.players:
        try:
            shares.append(money.parse(typed.get(player.pk, "0"), tournament))
        except Refusal as refusal:
            raise Refusal(f"{player.name}: {refusal}") from None
    if excess := sum(shares) - sum(proposal.prizes):
        gap, total = (money.written(n, tournament) for n in (abs(excess), sum(proposal.prizes)))
        if excess > 0:
            raise Refusal(f"Those come to {gap} more than the {total} to share.")
        raise Refusal(f"Those come to {gap} less than the {total} to share.")
    return shares
