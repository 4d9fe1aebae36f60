"""The director's console: its tabs, its sheets and its taps."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from floor import dispatch
from floor.entries import name_lists
from players import entries
from screens.console import debts, money
from screens.console.page_data import TABS
from screens.form_commands import origin_of
from screens.guards import floor_page
from screens.live import responses
from screens.live.snapshots import Audience, signed_in
from screens.template_context import TemplateContext
from tournaments.commands import registry
from tournaments.models import Command, Tournament

_PARENT_TABS = {"tv": "more", "cash": "money"}  # for tabs that are not in the tab bar
_PREVIEWS = {"enter_many": "import-roster", "invite_many": "paste-replies"}


def _audience(request: HttpRequest, tournament: Tournament, tab: str, *, is_wide: bool) -> Audience:
    if tab not in TABS:
        raise Http404
    secret = None if request.user.is_authenticated else tournament.helper_secret
    director, is_wide = signed_in(request.user), is_wide and tab == "floor"
    return Audience("console", tab=tab, secret=secret, director=director, is_wide=is_wide)


@floor_page
def page(request: HttpRequest, tournament: Tournament, tab: str = "floor") -> HttpResponse:
    was_wide = request.COOKIES.get("shuffleup_wide") == "true"  # static/js/live/live.js sets it.
    audience = _audience(request, tournament, tab, is_wide=was_wide)
    unlisted = [*_PARENT_TABS, "room"] if tournament.head_count else list(_PARENT_TABS)
    tabs = [name for name in TABS if name not in unlisted]
    return responses.live_page(
        request,
        "console/page.html",
        tournament,
        audience,
        tab=tab,
        tabs=tabs,
        parent=_PARENT_TABS.get(tab),
    )


@floor_page
def stream(request: HttpRequest, tournament: Tournament, tab: str) -> HttpResponse:
    audience = _audience(request, tournament, tab, is_wide="wide" in request.GET)
    return responses.stream(request, tournament, audience)


def _list_to_preview(request: HttpRequest, tournament: Tournament, kind: str) -> str:
    """Return the preview's address, if a sheet has sent a list of names that is not clean."""
    if not request.POST.get("ask") or tournament.head_count:
        return ""
    ticked = re.findall(r"[0-9]{1,18}", ",".join(request.POST.getlist("players")))
    here = {*map(int, ticked), *entries.field(tournament).values_list("player", flat=True)}
    if name_lists.needs_a_preview(request.POST.get("names", ""), here):
        return reverse(_PREVIEWS[kind], args=[tournament.code])
    return ""


@require_POST
@floor_page
def tap(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    if kind not in registry.for_console():
        raise Http404
    if kind in _PREVIEWS and (preview := _list_to_preview(request, tournament, kind)):
        return trigger_client_event(HttpResponse(), "preview", {"url": preview})

    def submit() -> Command:
        origin = origin_of(request, tournament, responses.idempotency_key(request))
        return dispatch.submit(tournament, kind, request.POST, origin, tapped=True)

    def toast(command: Command) -> TemplateContext:
        return money.toast_context(command) | debts.toast_context(command)

    return responses.answer_tap(request, submit, afterwards=toast)
