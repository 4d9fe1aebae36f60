"""Import a list of players after a preview, and past tournaments from The Tournament Director."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from common.tokens import new_secret
from floor.entries import registration
from players import entries, roster
from poker.files.names import letters, name_key, one_line
from poker.files.roster_lines import NameLine
from poker.files.rosters import read_roster
from poker.refusal import Refusal
from records import tdt_import
from screens.form_commands import run_form
from screens.guards import floor_page
from screens.host.forms.imports import (
    MOST_ROWS,
    CandidateFormSet,
    ConfirmForm,
    TournamentImportForm,
)
from screens.host.forms.settings import usual_settings
from screens.host.forms.uploads import UploadForm
from screens.uploads import takes_files
from tournaments.models import Tournament


@floor_page
@takes_files
def import_players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament, "title": "Import players"}
    if "key" in request.POST:
        confirm, rows = ConfirmForm(request.POST), CandidateFormSet(request.POST)
        if confirm.is_valid() and rows.is_valid():
            people = [row.person for row in rows if row.cleaned_data.get("enter")]
            arguments = {"people": people, "override": confirm.cleaned_data["override"]}
            if not people:
                confirm.add_error(None, "Tick somebody first.")
            elif run_form(
                request, tournament, confirm, "enter_many", registration.enter_roster, **arguments
            ):
                return redirect("console", tournament.code)
        return render(
            request, "host/imports/roster_preview.html", context | {"form": confirm, "rows": rows}
        )
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            rows = CandidateFormSet(initial=_preview_rows(tournament, form.read(read_roster)))
            return render(
                request,
                "host/imports/roster_preview.html",
                context
                | {"form": ConfirmForm(), "rows": rows, "encoding_menu": form.encoding_menu},
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "host/imports/upload.html", context | {"form": form})


def _preview_rows(tournament: Tournament, lines: list[NameLine]) -> list[dict[str, Any]]:
    if len(lines) > MOST_ROWS:
        raise Refusal(
            f"That has {len(lines):,} rows. A tournament holds {entries.MAX_ENTRIES:,} players."
        )
    names = [line.name for line in lines if line.name]
    known = roster.known_as(names)
    like = roster.lookalikes([name for name in names if name_key(name) not in known])
    present, listed = set(entries.field(tournament).values_list("player", flat=True)), set()
    already = roster.respellings(names, present, letters)
    rows = []
    for line in lines:
        player = known.get(name_key(line.name))
        name = player.name if player else line.name
        key, is_in = name_key(name), line.name in already
        if not line.name:
            status = f"Skipped: {line.reason}".rstrip(". :")
        elif is_in and player:
            status = "Already in. Tick it if this is somebody else"
        elif is_in:
            status = f"Already in, as {already[line.name].name}. Tick it if this is somebody else"
        elif key in listed:
            status = "Listed twice. Tick it if this is somebody else"
        else:
            status = "A regular" if player else "New"
        about = {"source": f"Row {line.row}: {one_line(line.source)[:80]}", "status": status}
        about |= {
            "doubt": line.doubt,
            "email": line.email,
            "like": like[line.name].name if line.name in like and not is_in else "",
            "taken": name if is_in or key in listed else "",
        }
        ticked = bool(line.name) and not is_in and key not in listed
        rows.append({"enter": ticked, "name": name, "about": about})
        listed.add(key)
    return rows


@never_cache
@login_required
@takes_files
def import_tournaments(request: HttpRequest) -> HttpResponse:
    initial = usual_settings() | {"league": "named"}
    form = TournamentImportForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        page_key = request.POST.get("key") or new_secret()
        job = tdt_import.queue(form.cleaned_data["saves"], form.options, page_key=page_key)
        return redirect("job", job.pk)
    return render(
        request, "host/imports/tournament_director.html", {"form": form, "key": new_secret()}
    )
