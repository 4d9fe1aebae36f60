"""Earlier pages of the log, and the preview of an undo."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from floor import log_sentences, undo_previews
from players import entries
from poker.refusal import Refusal
from screens.console import page_data
from screens.form_commands import origin_of
from screens.guards import floor_page
from tournaments.models import Tournament

_MOST_CHANGES = 20


@floor_page
def earlier(request: HttpRequest, tournament: Tournament, before: int) -> HttpResponse:
    context = page_data.log(
        tournament, timezone.now(), before=before, everything="all" in request.GET
    )
    return render(request, "console/sheets/earlier_log.html", context | {"tournament": tournament})


@require_POST  # It takes the write lock, although it rolls everything back.
@floor_page
def preview(request: HttpRequest, tournament: Tournament, command: int) -> HttpResponse:
    target = get_object_or_404(tournament.commands, sequence=command)
    context: dict[str, object] = {"target": target, "words": log_sentences.sentence(target)}
    try:
        # A player's sheet sends "for" if the bust was first recorded as somebody else's.
        if (entry := request.GET.get("for", "")).isdecimal():
            context["player"] = entries.find(tournament, int(entry[:18]))
        origin = origin_of(request, tournament, "")
        changes = undo_previews.of_undo(
            tournament, command, origin, with_corrections="player" in context
        )
        context |= {"changes": changes[:_MOST_CHANGES], "more": len(changes[_MOST_CHANGES:])}
    except Refusal as refusal:
        context["reason"] = refusal
    return render(request, "console/sheets/undo.html", context)
