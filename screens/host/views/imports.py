"""Import a list of players after a preview."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.entries import registration
from players import entries
from poker.refusal import Refusal
from screens.form_commands import run_form, to_the_console
from screens.guards import floor_page
from screens.host import name_previews
from screens.host.forms.importing.imports import (
    CandidateFormSet,
    ConfirmForm,
    TickedForm,
    people_in,
)
from screens.host.forms.importing.uploads import UploadForm
from screens.uploads import takes_files
from tournaments.models import Tournament

_PREVIEW = "host/imports/roster_preview.html"


@floor_page
@takes_files
def import_players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if name_previews.is_confirmed(request.POST):
        return _enter(request, tournament)
    present = set(entries.field(tournament).values_list("player", flat=True))
    ticked = TickedForm(request.POST).ids
    context = {"tournament": tournament, "carried": [("players", pk) for pk in ticked]}
    form = UploadForm(request.POST or None, request.FILES or None)
    try:
        if "grid" in request.POST:
            preview = name_previews.of_grid(request.POST, present, ticked)
            return render(request, _PREVIEW, context | preview | {"form": ConfirmForm()})
        if form.is_valid():
            preview = form.read(partial(name_previews.of_file, present=present, ticked=ticked))
            preview |= {"form": ConfirmForm(), "encoding_menu": form.encoding_menu}
            return render(request, _PREVIEW, context | preview)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    context |= {"form": form, "title": "Import players"}
    return render(request, "host/imports/upload.html", context)


def _enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, rows = ConfirmForm(request.POST), CandidateFormSet(request.POST)
    if form.is_valid() and rows.is_valid():
        arguments = {"people": people_in(rows), "override": form.cleaned_data["override"]}
        if not arguments["people"]:
            form.add_error(None, "Tick somebody first.")
        elif run_form(
            request, tournament, form, "enter_many", registration.enter_roster, **arguments
        ):
            return to_the_console(request, tournament, form)
    return render(request, _PREVIEW, {"tournament": tournament, "form": form, "rows": rows})
