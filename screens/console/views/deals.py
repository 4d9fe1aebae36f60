"""The console's sheets for counting chips and for making a deal."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from common import money
from floor.deals import comparison, known_stacks
from floor.deals.deal_commands import ProposalForm
from players import entries
from poker.refusal import Refusal
from screens.guards import floor_page
from tables import seats
from tournaments import tv_commands
from tournaments.models import Tournament
from tournaments.models.json_types import DealOnTv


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
    return render(request, "console/sheets/money/chip_count.html", context)


@floor_page
def deal_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Show the form or, if the query has its values, only the comparison of the deals."""
    form, totals = ProposalForm(request.GET), entries.totals(tournament)
    typed = form.cleaned_data if request.GET and form.is_valid() else None
    shown, now = known_stacks.last_shown(tournament), timezone.now()
    count = known_stacks.latest(tournament, totals, shown)
    asked: dict[str, Any] = typed or {
        "stacks": count.stacks if count else {},
        "left": "",
        "note": "",
    }
    if shown and tournament.deal_on_tv and not typed:
        asked |= _terms_on_tv(tournament, tournament.deal_on_tv, totals)
    context = {"tournament": tournament, "totals": totals, "asked": asked}
    try:
        proposal = comparison.propose(tournament, **asked)
    except Refusal as refusal:
        return render(request, "parts/replies.html#refusal", {"reason": refusal})
    columns = comparison.compare(tournament, proposal)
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
        "tv_differs": _tv_differs(tournament, proposal),
        "columns": columns,
        "rows": rows,
        "remarks": dict.fromkeys(column.remark for column in columns if column.remark),
        "total": sum(proposal.prizes) + proposal.left,
        "prizes": comparison.as_shown(tournament, totals),
        "among": ",".join(str(player.pk) for player in proposal.players),
    }
    if count and count.stacks == dict(comparison.for_the_tv(tournament, proposal)["stacks"]):
        compared |= {
            "counted_at": count.at,
            "minutes_ago": max((now - count.at) // timedelta(minutes=1), 0),
            "is_old": count.is_old(now),
        }
    part = "comparison" if typed else "sheet"
    return render(request, f"console/sheets/money/deal.html#{part}", context | compared)


def _tv_differs(tournament: Tournament, proposal: comparison.Proposal) -> bool:
    """Whether the TV is showing a deal with other figures."""
    called, shown = tv_commands.called_scene(tournament, timezone.now()), tournament.deal_on_tv
    if not called or called["scene"] != "deal" or not shown:
        return False
    return not comparison.is_on_tv(shown, tournament, proposal)


def _terms_on_tv(tournament: Tournament, shown: DealOnTv, totals: entries.Totals) -> dict[str, str]:
    """Return the rounding last shown on the TV, and its amount to play for if that still fits."""
    left, note = money.parse(shown["left"], tournament), money.parse(shown["note"], tournament)
    fits = 0 < left < sum(comparison.at_stake(tournament, totals))
    return {"left": shown["left"] if fits else "", "note": shown["note"] if note > 1 else ""}
