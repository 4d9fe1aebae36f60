"""The console's sheets for counting chips and for making a deal."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from floor import dealmaking
from floor.money_forms import ProposalForm
from players import entries
from poker.refusal import Refusal
from tables import seats
from tournaments import presenting
from tournaments.models import Tournament
from tournaments.pages import floor_page


@floor_page
def count_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seated = seats.occupied(tournament).filter(entry__status="live")
    context = {
        "tournament": tournament,
        "seats": seated.select_related("table", "entry__player").order_by(
            "table__number", "number"
        ),
        "waiting": seats.waiting(tournament),
        "totals": entries.totals(tournament),
    }
    return render(request, "console/stakes.html#count", context)


@floor_page
def deal_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The form; or, asked with what has been typed in it, just the comparison."""
    form, totals = ProposalForm(request.GET), entries.totals(tournament)
    typed = form.cleaned_data if request.GET and form.is_valid() else None
    asked: dict[str, Any] = typed or {
        "stacks": _known_stacks(tournament, totals),
        "left": "",
        "note": "",
    }
    context = {"tournament": tournament, "totals": totals}
    try:
        proposal = dealmaking.lay_out(tournament, **asked)
    except Refusal as refusal:
        return render(request, "parts/replies.html#refusal", {"reason": refusal})
    columns = dealmaking.compare(tournament, proposal)
    rows = [
        (
            player,
            proposal.stacks[i],
            [column.shares[i] if column.shares else None for column in columns],
        )
        for i, player in enumerate(proposal.players)
    ]
    compared = {
        "proposal": proposal,
        "tv_differs": _on_tv(tournament) not in (None, dealmaking.for_the_tv(tournament, proposal)),
        "columns": columns,
        "rows": rows,
        "remarks": dict.fromkeys(column.remark for column in columns if column.remark),
        "total": sum(proposal.prizes) + proposal.left,
        "prizes": dealmaking.as_shown(tournament, totals),
        "among": ",".join(str(player.pk) for player in proposal.players),
    }
    return render(
        request, f"console/stakes.html#{'comparison' if typed else 'deal'}", context | compared
    )


def _on_tv(tournament: Tournament) -> dict[str, Any] | None:
    called = presenting.called_scene(tournament, timezone.now())
    return tournament.deal_on_tv if called and called["scene"] == "deal" else None


def _known_stacks(tournament: Tournament, totals: entries.Totals) -> dict[int, str]:
    """Those on the TV; or those on record, if they have been played with and hold every chip."""
    stacks = dict(entries.live(tournament).values_list("pk", "stack"))
    if on_tv := _on_tv(tournament):
        shown = dict(on_tv["stacks"])
        if shown.keys() == stacks.keys():
            return shown
    is_right = sum(stacks.values()) == totals.chips and all(stacks.values())
    is_fresh = set(stacks.values()) == {tournament.starting_stack}
    return {entry: str(n) for entry, n in stacks.items()} if is_right and not is_fresh else {}
