"""The editors of the levels and of the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from poker.files.rosters import one_line
from poker.hand.structures import Game
from poker.refusal import Refusal
from tournaments import levels, rulebook
from tournaments.fields import KeyedForm
from tournaments.forms import RuleFormSet
from tournaments.journal import Context, Details
from tournaments.level_forms import LevelFormSet, ScheduleForm, as_typed
from tournaments.models import Tournament
from tournaments.pages import director_page, run_form


@director_page
def edit_levels(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    stored = list(tournament.levels.all())
    chosen = {"antes": tournament.antes, "game": tournament.game}
    form = ScheduleForm(request.POST or None, initial=chosen)
    if form.is_valid():
        chosen = {name: form.cleaned_data[name] for name in chosen}
    version = request.POST.get("version") or levels.version(tournament)
    game = Game(chosen["game"])
    initial = None if request.POST else [as_typed(level, game) for level in stored]
    formset = LevelFormSet(request.POST or None, initial=initial, form_kwargs={"game": game})
    if form.is_valid() and formset.is_valid():
        rows = [level.row for level in formset]

        def edit(context: Context) -> Details:
            if form.cleaned_data["version"] not in ("", levels.version(context.tournament)):
                raise Refusal(
                    "The levels were changed elsewhere while you were editing. "
                    "Save again to replace them with these, or cancel to keep them."
                )
            return levels.edit(context, rows=rows, antes=chosen["antes"], game=game)

        if run_form(request, tournament, form, "edit_levels", edit):
            return redirect("console-tab", tournament.code, "clock")
        version = levels.version(tournament)
    current = stored[tournament.clock_at(timezone.now()).position]
    context = {
        "tournament": tournament,
        "form": form,
        "formset": formset,
        "version": version,
        "current": str(current.pk) if tournament.started_at else None,
    }
    return render(request, "setup/levels.html", context)


@director_page
def edit_rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = KeyedForm(request.POST or None)
    initial = None if request.POST else [row._asdict() for row in rulebook.rows(tournament)]
    formset = RuleFormSet(request.POST or None, initial=initial)
    if form.is_valid() and formset.is_valid():
        rows = [
            rulebook.Row(d["number"], one_line(d["label"]), one_line(d["text"]), str(d["penalty"]))
            for d in formset.cleaned_data
            if d.get("label")
        ]
        if run_form(request, tournament, form, "edit_rules", rulebook.edit, rules=rows):
            return redirect("console-tab", tournament.code, "more")
    context = {"tournament": tournament, "form": form, "formset": formset}
    return render(request, "setup/rules.html", context)
