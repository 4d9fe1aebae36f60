"""The players' pages: for anyone with the code, and with no account."""

import json
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from common import rate_limits
from floor import dispatch
from floor.entries import phone_replies
from players import entries
from players.guests import guest_list
from players.guests.guest_messages import Says
from players.leagues import league_table, live_table
from players.results import night_points
from poker.refusal import Refusal
from screens.guards import tournament_page, translated
from screens.live import responses
from screens.live.snapshots import Audience
from screens.parts.prizes import prize_list
from screens.phone import page_data, replies
from tournaments.access import roles
from tournaments.commands.journal import Origin
from tournaments.models import Command, Tournament

# For each address. On a club's Wi-Fi many guests may share one.
_REPLIES = rate_limits.RateLimit("replies", most=30, period=timedelta(minutes=5))


def _audience(tab: str) -> Audience:
    if tab not in page_data.TABS:
        raise Http404
    return Audience("phone", tab=tab)


@tournament_page
def page(request: HttpRequest, tournament: Tournament, tab: str = "tonight") -> HttpResponse:
    tabs = [name for name in page_data.TABS if name != "players" or not tournament.head_count]
    return responses.live_page(
        request, "phone/page.html", tournament, _audience(tab), tab=tab, tabs=tabs
    )


@tournament_page
def stream(request: HttpRequest, tournament: Tournament, tab: str) -> HttpResponse:
    return responses.stream(request, tournament, _audience(tab))


@tournament_page
@translated
def names(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    players = {entry.player for entry in entries.field(tournament)}
    context = {"players": sorted(players, key=lambda player: player.key)}
    return render(request, "phone/names_sheet.html", context)


@tournament_page
@translated
def search(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.search(request, tournament, on_the_console=False)


@tournament_page
@translated
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = prize_list(tournament) | {"tournament": tournament}
    return render(request, "parts/money/prizes.html", context)


@tournament_page
@translated
def league(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if (season := tournament.league) is None:
        reason = gettext("This night does not count in a league.")
        return render(request, "parts/replies.html#refusal", {"reason": reason})
    context = live_table.now(season, tournament)._asdict()
    context |= {"league": season, "unscored": len(league_table.unscored(season))}
    context["multiplier_note"] = night_points.multiplier_note(tournament)
    return render(request, "phone/league_sheet.html", context | {"tournament": tournament})


@tournament_page
@translated
def card(request: HttpRequest, tournament: Tournament, player: int) -> HttpResponse:
    context = page_data.card(tournament, player, timezone.now()) | {"tournament": tournament}
    return render(request, "phone/my_seat.html", context)


@require_POST
@tournament_page
@translated
def call(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def submit() -> Command:
        return dispatch.submit(tournament, "call_from_phone", request.POST, _origin(request))

    return responses.answer_tap(request, submit)


@tournament_page
@translated
def reply_sheet(request: HttpRequest, tournament: Tournament, says: str) -> HttpResponse:
    if says not in Says.values:
        raise Http404
    if reason := phone_replies.why_closed(tournament, timezone.now()):
        return render(request, "parts/replies.html#refusal", {"reason": reason})
    listed = guest_list.not_here(tournament).filter(player__erased=False).order_by("player__key")
    names = [(guest.name, json.dumps({"name": guest.name, "says": says})) for guest in listed]
    context = {"tournament": tournament, "says": Says(says), "names": names}
    return render(request, "phone/reply_sheet.html", context)


@require_POST
@tournament_page
@translated
def reply(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def submit() -> Command:
        client = rate_limits.address(request)
        if _REPLIES.is_full(client):
            raise Refusal(
                gettext("Too many replies have come from here. Try again in five minutes.")
            )
        _REPLIES.add(client)
        return dispatch.submit(tournament, "reply_from_phone", request.POST, _origin(request))

    return responses.answer_tap(request, submit, afterwards=replies.toast_context)


def _origin(request: HttpRequest) -> Origin:
    return Origin(f"phone {responses.idempotency_key(request)}", roles.PLAYER)
