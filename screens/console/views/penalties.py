"""The sheets for a penalty and for a call, and the page that lists them all."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from common.tokens import new_secret
from floor import penalising
from players import penalties
from screens.console.forms import NoteForm
from screens.form_commands import run_form
from screens.guards import floor_page
from tables import calls, seats
from tournaments.models import Tournament


@floor_page
def penalty_sheet(request: HttpRequest, tournament: Tournament, penalty: int) -> HttpResponse:
    row = get_object_or_404(penalties.log(tournament), pk=penalty)
    context = {
        "tournament": tournament,
        "penalty": row,
        "serving": penalties.current(tournament, timezone.now()).away.get(row.entry_id),
        "hand": seats.open_hand_of(row.entry),
        "player": penalising.place_in_open_hand(row.entry),
    }
    return render(request, "console/sheets/penalties/change_penalty.html", context)


@floor_page
def call_sheet(request: HttpRequest, tournament: Tournament, call: int) -> HttpResponse:
    context = {"tournament": tournament, "call": get_object_or_404(calls.log(tournament), pk=call)}
    return render(request, "console/sheets/penalties/call_ruling.html", context)


@floor_page
def log(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = NoteForm(request.POST or None)
    if form.is_valid():
        note = {name: form.cleaned_data[name] for name in calls.RulingForm.base_fields}
        if run_form(request, tournament, form, "note_ruling", calls.note_ruling, **note):
            messages.success(request, "The note is saved")
            return redirect("penalty-log", tournament.code)
    context = {
        "form": form,
        "typed": form.cleaned_data if form.is_bound else {},
        "key": new_secret(),
        "tournament": tournament,
        "penalties": penalties.log(tournament)
        .select_related("entry__tournament")
        .prefetch_related("changes"),
        "calls": calls.log(tournament).prefetch_related("notes"),
    }
    return render(request, "console/penalty_log.html", context)
