"""Import results: one night from a table or a list, or many from The Tournament Director."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.datastructures import MultiValueDict

from common.tokens import new_secret
from players import roster
from poker.figures import figure
from poker.files.grids import Grid
from poker.files.names import name_key
from poker.files.results import ResultLine, is_save, read_result_grid, read_results, result_grids
from poker.files.rows import MAX_BYTES
from poker.refusal import Refusal
from records.importing import past_nights, tdt_import
from screens.guards import house_page
from screens.host import name_previews
from screens.host.forms.importing.imports import TournamentImportForm
from screens.host.forms.importing.past_nights import (
    MOST_FINISHERS,
    FinisherFormSet,
    PastNightForm,
    ResultGridForm,
    ResultsUploadForm,
)
from screens.host.forms.settings import usual_settings
from screens.uploads import takes_files
from tournaments.commands.journal import Origin

_PREVIEW = "host/imports/results_preview.html"


@house_page
@login_required
@takes_files
def import_results(request: HttpRequest) -> HttpResponse:
    if name_previews.is_confirmed(request.POST):
        return _save_night(request)
    initial, files = usual_settings() | {"league": "named"}, _files(request)
    is_saves = "saves" in files or (
        "currency" in request.POST and not (files or request.POST.get("pasted"))
    )
    saves = TournamentImportForm(*((request.POST, files) if is_saves else ()), initial=initial)
    if saves.is_valid():
        page_key = request.POST.get("key") or new_secret()
        job = tdt_import.queue(saves.cleaned_data["saves"], saves.options, page_key=page_key)
        return redirect("job", job.pk)
    night = ResultsUploadForm(*((request.POST, files) if request.POST and not is_saves else ()))
    form = PastNightForm(None, league=request.GET.get("league") or request.POST.get("league"))
    try:
        if "grid" in request.POST:
            grid_form = ResultGridForm.corrected(request.POST)
            backwards = bool(request.POST.get("backwards")) and "other_sheet" not in request.POST
            lines = read_result_grid(grid_form.grid, backwards=backwards)
            preview = _preview(form, lines, grid_form.grid)
            preview |= {"grid_form": grid_form, "backwards": backwards}
            return render(request, _PREVIEW, preview)
        if night.is_valid():
            preview = night.read(partial(_preview_of_file, form))
            return render(request, _PREVIEW, preview | {"encoding_menu": night.encoding_menu})
    except Refusal as refusal:
        night.add_error(None, str(refusal))
    context = {"night": night, "form": saves, "key": new_secret()}
    return render(request, "host/imports/results.html", context)


def _files(request: HttpRequest) -> MultiValueDict[str, Any]:
    """Treat a single file among the saves as one night's results, unless it is a save."""
    saves = request.FILES.getlist("saves")
    if len(saves) == 1 and not (saves[0].name or "").lower().endswith(".tdt"):
        content = saves[0].read(MAX_BYTES + 1)
        saves[0].seek(0)
        if not is_save(content):
            return MultiValueDict({"upload": saves})
    return request.FILES


def _preview_of_file(form: PastNightForm, data: bytes, encoding: str | None) -> dict[str, Any]:
    grids, problem = result_grids(data, encoding), ""
    try:
        lines = read_results(data, encoding)
    except Refusal as refusal:
        lines, problem = read_result_grid(grids[0]), str(refusal)
    preview = _preview(form, lines, grids[0])
    return preview | {"grid_form": ResultGridForm(grids), "problem": problem}


def _preview(form: PastNightForm, lines: list[ResultLine], grid: Grid) -> dict[str, Any]:
    lines = sorted((n for n in lines if n.name or n.doubt), key=lambda n: (not n.place, n.place))
    if len(lines) > MOST_FINISHERS:
        raise Refusal(
            f"That has {figure(len(lines))} players, and the most is {figure(MOST_FINISHERS)}."
        )
    initial = [
        row | form.figures(line)
        for row, line in zip(name_previews.candidates(lines, ()), lines, strict=True)
    ]
    if "place" not in grid.roles:
        _question_strangers([row for row in initial if row["place"]])
    rows = FinisherFormSet(initial=initial, form_kwargs={"style": form.style})
    return {"form": form, "rows": rows, "other_money": form.other_money(lines)}


def _question_strangers(rows: list[dict[str, Any]]) -> None:
    """Ask about a first or last line that is new among regulars, since it may be a title."""
    known = roster.known_as([row["name"] for row in rows])
    if 2 * len(known) <= len(rows):
        return
    for row in (rows[0], rows[-1]):
        if name_key(row["name"]) not in known and not (row["about"]["like"] or row["prize"]):
            doubt = f'"{row["name"]}" has not played before. Is it a player, and not a note?'
            row["about"]["doubt"] = row["about"]["doubt"] or doubt


def _save_night(request: HttpRequest) -> HttpResponse:
    form = PastNightForm(request.POST)
    make_rows = partial(FinisherFormSet, form_kwargs={"style": form.style})
    rows: Any = make_rows(request.POST)
    page: dict[str, Any] = {"form": form, "rows": rows, "backwards": request.POST.get("backwards")}
    if ResultGridForm.was_sent(request.POST):
        with suppress(Refusal):  # The rows can be saved without it.
            page["grid_form"] = ResultGridForm.corrected(request.POST)
    if "reverse" in request.POST:
        page |= {"form": form.afresh(), "rows": make_rows(initial=rows.backwards())}
        page["backwards"] = not page["backwards"]
    elif rows.is_valid() and (moved := rows.moved_up()):
        page |= {"rows": make_rows(initial=moved), "moved_up": True}
    elif form.is_valid() and rows.is_valid():
        finishers = [row.finisher for row in rows if row.cleaned_data.get("enter")]
        origin = Origin(form.command_key, user_id=request.user.pk)
        day, confirmed = form.cleaned_data["day"], form.cleaned_data["confirmed"]
        try:
            night = past_nights.add(form.settings, day, finishers, origin, confirmed)
            return redirect("results", night.code)
        except past_nights.Question as question:
            page["question"] = question
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, _PREVIEW, page)
