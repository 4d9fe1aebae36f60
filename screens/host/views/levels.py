"""Editing, importing and exporting a tournament's levels."""

import csv
import io
from typing import Any

from django.contrib import messages
from django.forms import BaseFormSet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html

from common.tokens import digest
from floor.planning.game_choices import Format
from poker.event import games
from poker.event.schedules import Antes, Override, Period
from poker.figures import figure
from poker.files.lines import Line
from poker.files.names import one_line
from poker.files.structure_export import write_structure
from poker.files.structures import Structure, guess_structure, read_grid
from poker.hand.structures import USUAL_FIGURES, Game
from poker.hand.variants import HOLDEM, VARIANTS
from poker.refusal import Refusal
from records import spreadsheets
from screens.downloads import CSV, download, is_for_excel
from screens.form_commands import run_form
from screens.guards import director_page, tournament_page
from screens.host import level_merges
from screens.host.forms.importing.uploads import UploadForm
from screens.host.forms.levels import (
    LevelForm,
    LevelFormSet,
    LevelGridForm,
    ScheduleForm,
    as_typed,
    bound_levels,
)
from screens.uploads import takes_files
from tournaments import levels, sale_ends
from tournaments.commands.details import SideEffects
from tournaments.models import Template, Tournament

_MOST_LISTED = 200
_NO_BLINDS = "No blinds were found. Choose the columns that hold them, and keep each level's row."


@director_page
def edit_levels(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not request.POST:
        initial = [as_typed(row, Game(tournament.game)) for row in levels.rows_of(tournament)]
        return _unsaved_editor(request, tournament, _stored(tournament), initial)
    form = _schedule_form(tournament, request.POST)
    formset = bound_levels(form)
    version = request.POST.get("version", "")
    if form.is_valid() and formset.is_valid():
        data, sent = form.cleaned_data, [level.row for level in formset]
        rows = level_merges.merged(form, sent, levels.rows_of(tournament))
        # A post without `shown` may still say which version of the levels it began from.
        if form.shown_rows is None and version not in ("", levels.version(tournament)):
            form.add_error(None, level_merges.CHANGED_ELSEWHERE)
        arguments = {"rows": rows} | {name: data[name] for name in _stored(tournament)}
        if not form.errors and run_form(
            request, tournament, form, "edit_levels", levels.edit, **arguments
        ):
            edit = tournament.commands.get(key=digest(form.command_key))
            sentences = ["The levels are saved", *sale_ends.sentences(edit.details_as(SideEffects))]
            messages.success(request, form.saved(". ".join(sentences)))
            return redirect("console-tab", tournament.code, "clock")
        version = ""
    return _editor(request, tournament, form, formset, version)


def _stored(tournament: Tournament) -> dict[str, Any]:
    return {"antes": tournament.antes, "game": tournament.game, "variant": tournament.variant}


def _schedule_form(tournament: Tournament, data: QueryDict | None = None) -> ScheduleForm:
    form = ScheduleForm(data, initial=_stored(tournament))
    form.rows = level_merges.as_shown(levels.rows_of(tournament))
    return form


@director_page
@takes_files
def import_levels(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Load a structure into the editor, where it can be corrected before anything is stored."""
    form = UploadForm(request.POST or None, request.FILES or None)
    saved = Template.objects.all()
    if chosen := next((t for t in saved if str(t.pk) == request.GET.get("saved")), None):
        planned = chosen.content["settings"]
        rows = levels.as_rows(tournament, chosen.schedule, timezone.now())
        initial = [as_typed(row, Game(planned["game"])) for row in rows]
        settings = {"antes": planned["antes"], "game": planned["game"], "variant": chosen.variant}
        return _unsaved_editor(request, tournament, settings, initial)
    try:
        if LevelGridForm.was_sent(request.POST):
            form.errors.clear()  # The grid holds the cells, so nothing was pasted or chosen.
            grid_form = LevelGridForm.corrected(request.POST)
            return _preview(request, tournament, form, read_grid(grid_form.grid), grid_form)
        if form.is_valid():
            structure = form.read(guess_structure)
            return _preview(request, tournament, form, structure, LevelGridForm(structure.grids))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return render(
        request,
        "host/imports/upload.html",
        {"tournament": tournament, "form": form, "saved": saved, "title": "Import levels"},
    )


@tournament_page
def export_levels(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    text = write_structure(
        tournament.schedule,
        Antes(tournament.antes),
        variant=tournament.variant,
        game=tournament.game,
    )
    if is_for_excel(request):
        text = spreadsheets.as_local_csv(list(csv.reader(io.StringIO(text))))
    return download(text, CSV, f"{tournament.name} levels.csv")


def _preview(
    request: HttpRequest,
    tournament: Tournament,
    form: UploadForm,
    structure: Structure,
    grid_form: LevelGridForm,
) -> HttpResponse:
    """Show the file's cells, and below them the editor, or else why there is nothing to edit."""
    imported = {
        "grid_form": grid_form,
        "shown": _first_shown(request, tournament),
        "encoding_menu": form.encoding_menu,
        "dropped_doubts": [n for n in structure.lines if n.kind == "skipped" and n.doubt][:20],
    }
    count = sum(line.kind != "skipped" for line in structure.lines)
    if not structure.levels:
        form.add_error(None, _NO_BLINDS)
    elif count > levels.MAX_LEVELS:
        form.add_error(
            None,
            f"That has {figure(count)} levels and breaks, and the most is {levels.MAX_LEVELS}.",
        )
    else:
        return _unsaved_editor(request, tournament, *_initial_from(tournament, structure), imported)
    context = {"tournament": tournament, "form": form, **imported}
    return render(request, "host/settings/levels.html", context)


def _first_shown(request: HttpRequest, tournament: Tournament) -> str:
    """Return the hidden field with the levels as they were stored at the first preview.

    Each new reading passes it on, so that saving notices what somebody else changed meanwhile.
    """
    if sent := request.POST.get("shown"):
        return format_html('<input type="hidden" name="shown" value="{}">', sent)
    return _schedule_form(tournament).shown


def _initial_from(
    tournament: Tournament, structure: Structure
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    lines = [line for line in structure.lines if line.kind != "skipped"]
    variant, game, schedule = _with_games(tournament, lines)
    antes = Antes(tournament.antes)
    with_antes = [period for period in schedule if period.ante]
    if with_antes:
        is_one = structure.big_blind_ante or all(p.ante == p.big_blind for p in with_antes)
        antes = Antes.BIG_BLIND if is_one else Antes.EVERY_PLAYER
    initial = [
        as_typed(row, game)
        | {"is_break": line.kind == "break", "source": _quoted(line), "doubt": line.doubt}
        for row, line in zip(
            levels.as_rows(tournament, schedule, timezone.now()), lines, strict=True
        )
    ]
    skipped = [
        f"{_quoted(n)} ({n.doubt or n.reason})" for n in structure.lines if n.kind == "skipped"
    ]
    if len(skipped) > _MOST_LISTED:
        skipped[_MOST_LISTED:] = [f"And {figure(len(skipped) - _MOST_LISTED)} more."]
    return {
        "antes": antes,
        "game": game,
        "variant": variant,
        "passed_over": "\n".join(skipped),
    }, initial


def _with_games(tournament: Tournament, lines: list[Line]) -> Format:
    """The first level's game is the main one. If the file names none, the present games stay."""
    schedule = [Period(n.minutes or 0, n.small_blind, n.big_blind, n.ante, n.limits) for n in lines]
    variant, game = tournament.variant, Game(tournament.game)
    if any(any(line.override) for line in lines):
        variant = next((n.override.variant for n in lines if n.override.variant), variant)
        game = next((Game(n.override.game) for n in lines if n.override.game), game)
        overrides = [games.difference(n.override, variant=variant, game=game) for n in lines]
    else:
        overrides = [p.override for p in games.carried_over(tournament.schedule, schedule)]
    schedule = [p.with_override(own) for p, own in zip(schedule, overrides, strict=True)]
    if any(p.limits and not p.override.game for p in schedule) and game not in USUAL_FIGURES:
        game = Game.FIXED_LIMIT
    return Format(variant, game, schedule)


def _quoted(line: Line) -> str:
    return f"Row {line.row}: {one_line(line.source)[:120]}"


def _unsaved_editor(
    request: HttpRequest,
    tournament: Tournament,
    chosen: dict[str, Any],
    rows: list[dict[str, Any]],
    imported: dict[str, Any] | None = None,
) -> HttpResponse:
    formset = LevelFormSet(initial=rows, form_kwargs={"game": Game(chosen["game"]), "usual": {}})
    return _editor(request, tournament, ScheduleForm(initial=chosen), formset, imported=imported)


def _editor(
    request: HttpRequest,
    tournament: Tournament,
    form: ScheduleForm,
    formset: "BaseFormSet[LevelForm]",
    version: str = "",
    imported: dict[str, Any] | None = None,
) -> HttpResponse:
    current = tournament.levels.all()[tournament.clock_at(timezone.now()).position]
    without_minutes = {
        level["is_break"].value() in (True, "True")
        for level in formset
        if not level["minutes"].value()
    }
    context = {
        "tournament": tournament,
        "form": form,
        "formset": formset,
        # A draft may come from a file, and differ from what is stored before anything is typed.
        "shown": (form if form.is_bound else _schedule_form(tournament)).shown,
        "version": version or levels.version(tournament),
        "current": str(current.pk) if tournament.started_at else None,
        "variants": [(variant, games.usual_betting(variant)) for variant in VARIANTS.values()],
        "shows_games": form["variant"].value() not in (None, "", HOLDEM.key)
        or any(level[name].value() for level in formset for name in Override._fields),
        "was_read": any(level["source"].value() for level in formset),
        "doubts": sum(bool(level["doubt"].value()) for level in formset),
        "lengths": [
            form["break_minutes" if is_break else "level_minutes"]
            for is_break in sorted(without_minutes)
        ],
        **(imported or {}),
    }
    return render(request, "host/settings/levels.html", context)
