"""The three answers that the live screens share: a page, its stream, and the reply to a tap."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import retarget, trigger_client_event

from common import languages
from floor import log_sentences
from floor.entries import door
from poker.event.clock import epoch_ms
from poker.hand.rulings import Ruling
from poker.refusal import Refusal
from screens.live import snapshots
from screens.live.gateway import TICKETS
from screens.live.snapshots import Audience
from screens.parts import player_lists
from tournaments.commands import registry
from tournaments.models import Command, Tournament


def live_page(
    request: HttpRequest, template: str, tournament: Tournament, audience: Audience, **context: Any
) -> HttpResponse:
    """A page that starts from the same snapshot as its stream will send."""
    now = timezone.now()
    first = snapshots.content(tournament, audience, now)
    context |= {"live": first.pop("html", ""), "snapshot": first | {"now": epoch_ms(now)}}
    with languages.speaking(snapshots.language_of(tournament, audience)):
        return render(request, template, context | {"tournament": tournament})


def stream(request: HttpRequest, tournament: Tournament, audience: Audience) -> HttpResponse:
    tickets = request.META.get("asgi.scope", {}).get(TICKETS)
    if tickets is not None:
        tickets.append((tournament.pk, audience._replace(code=tournament.code)))
        return HttpResponse()
    # Without the gateway (under `manage.py runserver`) the page gets one snapshot, and asks again.
    now = timezone.now()
    content = snapshots.content(tournament, audience, now)
    body = snapshots.event(snapshots.encode(content), now)
    return HttpResponse(body, content_type="text/event-stream")


def idempotency_key(request: HttpRequest) -> str:
    if key := request.headers.get("Idempotency-Key", "").strip():
        return key
    raise Refusal("Send an Idempotency-Key header: any text that is new for each command.")


def answer_tap(
    request: HttpRequest,
    submit: Callable[[], Command],
    *,
    remedies: Callable[[], Ruling | None] = lambda: None,
    afterwards: Callable[[Command], dict[str, Any]] = lambda _: {},
) -> HttpResponse:
    """A refusal goes where the page asked for it; a success is the toast and a `saved` event."""
    try:
        command = submit()
    except Refusal as refusal:
        again = refusal.remedy and json.dumps(request.POST.dict() | {refusal.remedy.flag: True})
        refused = {"reason": refusal, "ruling": remedies(), "again": again}
        return render(request, "parts/replies.html#refusal", refused)
    said = "" if command.routine else log_sentences.sentence(command)
    seat, words = door.seat_apart(command, said)
    context = {
        "command": command,
        "seat_given": seat,
        "words": words,
        # A dealer's screen has an Undo button of its own.
        "can_undo": command.table is None and not registry.find(command.kind).is_final,
    } | afterwards(command)
    response = retarget(render(request, "parts/replies.html#saved", context), "#toast")
    return trigger_client_event(response, "saved", {"sequence": command.sequence})


def search(request: HttpRequest, tournament: Tournament, *, on_the_console: bool) -> HttpResponse:
    asked = request.GET.get("q", "")[:60]
    found, more = player_lists.search(tournament, asked)
    context = {
        "tournament": tournament,
        "found": found,
        "more": more,
        "asked": asked.strip(),
        "on_the_console": on_the_console,
    }
    return render(request, "parts/player_search.html#found", context)
