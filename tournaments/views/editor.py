"""The level editor."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from poker.refusal import Refusal
from tournaments import journal, levels
from tournaments.forms import LevelFormSet, ScheduleForm
from tournaments.models import Tournament
from tournaments.pages import director_origin, director_page


@director_page
def edit_levels(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    stored = list(tournament.levels.all())
    form = ScheduleForm(request.POST or None, initial={"antes": tournament.antes})
    initial = [
        {"id": level.pk, "is_break": level.period.is_break}
        | {name: figure or "" for name, figure in level.period._asdict().items()}
        for level in stored
    ]
    formset = LevelFormSet(request.POST) if request.POST else LevelFormSet(initial=initial)
    if form.is_valid() and formset.is_valid():
        rows = [level.row for level in formset]
        edit = partial(levels.edit, rows=rows, antes=form.cleaned_data["antes"])
        origin = director_origin(request, form.command_key)
        try:
            journal.run(tournament.pk, "edit_levels", edit, origin=origin, request=rows)
            return redirect("console-tab", tournament.code, "clock")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    current = stored[tournament.clock_at(timezone.now()).position]
    context = {
        "tournament": tournament,
        "form": form,
        "formset": formset,
        "current": str(current.pk) if tournament.started_at else None,
    }
    return render(request, "setup/levels.html", context)
