"""The home page, and the page for a new tournament."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common import transactions
from common.tokens import new_secret
from floor import new_tournament, tonight
from floor.entries.registration import Person
from floor.planning import formats, payable_blinds
from players import roster
from players.guests import turnout
from poker.refusal import Refusal
from screens.guards import house_page
from screens.host import name_previews
from screens.host.forms.importing.imports import CandidateFormSet, people_in
from screens.host.forms.new_tournament import NEXT_STEPS, NewTournamentForm
from screens.host.forms.settings import usual_settings
from tournaments import house, sale_ends
from tournaments.commands.journal import Origin
from tournaments.models import Template, Tournament

_RECENT = 10


@house_page
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "phone/find.html")
    tournaments = Tournament.objects.order_by("-created_at", "-pk")
    finished, recent = tournaments.exclude(finished_at=None), formats.recent()
    now, unfinished = timezone.now(), list(tournaments.filter(finished_at=None))
    coming = tonight.coming(now)
    context = {
        "running": [night for night in unfinished if night.started_at],
        "coming": [(night, turnout.of(night)) for night in coming],
        "unstarted": [night for night in unfinished if not (night.started_at or night in coming)],
        "is_free_tonight": all(tonight.is_later(night, now) for night in unfinished),
        "finished": finished if "all" in request.GET else finished[:_RECENT],
        "last": recent[0] if recent else None,
        "others": recent[1:],
        "has_more": "all" not in request.GET and finished.count() > _RECENT,
        "templates": Template.objects.all(),
        "key": new_secret(),
        "newest": formats.newest(),
    }
    return render(request, "host/home.html", context)


@house_page
@login_required
def new(request: HttpRequest) -> HttpResponse:
    initial = usual_settings()
    if "league" in request.GET:
        initial["league"] = request.GET["league"]
        initial.pop("name", None)  # The last night's name may not suit this league.
    form = NewTournamentForm(request.POST or None, initial=initial)
    if "edit" not in request.POST and form.is_valid():
        try:
            return _check_players(request, form) if form.to_preview else _create(request, form)
        except Refusal as refusal:
            form.add_error("names", str(refusal))
    ticked = request.POST.getlist("players")
    context = {
        "form": form,
        "regulars": roster.regulars(),
        "ticked": ticked,
        "to_tick": roster.last_time(),
    }
    return render(request, "host/new_tournament.html", context)


def _check_players(request: HttpRequest, form: NewTournamentForm) -> HttpResponse:
    """Preview a list that is not clean. The page carries the form, and creates nothing itself."""
    data, ticked = request.POST, form.cleaned_data["players"]
    if name_previews.is_confirmed(data):
        preview: dict[str, Any] = {"rows": CandidateFormSet(data)}
        try:
            if preview["rows"].is_valid():
                return _create(request, form, people_in(preview["rows"]))
        except Refusal as refusal:
            preview["problem"] = str(refusal)
    elif "grid" in data:
        preview = name_previews.of_grid(data, (), ticked)
    else:
        text = form.to_preview.encode(errors="replace")
        preview = name_previews.of_file(text, "utf_8", (), ticked)
    names = [name for field in form for name in (field.html_name, field.html_initial_name)]
    carried = [(name, value) for name in names for value in data.getlist(name)]
    preview |= {"carried": carried, "is_planned": form.guests_reply is not None}
    return render(request, "host/imports/roster_preview.html", preview)


def _create(
    request: HttpRequest, form: NewTournamentForm, people: Sequence[Person] = ()
) -> HttpResponse:
    with transactions.writing():
        house.change(form.for_the_house)
        tournament = new_tournament.create(
            form.settings,
            schedule=form.format.schedule,
            antes=form.ante_kind,
            game=form.format.game,
            names=form.cleaned_data["names"],
            players=[] if form.to_preview else form.cleaned_data["players"],
            people=people,
            heads=form.heads,
            reply=form.guests_reply,
            origin=Origin(form.command_key, user_id=request.user.pk),
        )
    blinds = form.cleaned_data["preset"]
    warnings = (payable_blinds.warning(tournament), sale_ends.without_a_break(tournament))
    for warning in filter(None, warnings):
        messages.warning(request, warning)
    return redirect(blinds if blinds in NEXT_STEPS else "console", tournament.code)
