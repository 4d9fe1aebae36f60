"""The home page, a new tournament, and its settings."""

from collections.abc import Mapping

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from floor import deleting, opening, place_changes
from floor.opening_form import NEXT_STEPS, NewTournamentForm
from players import entries, roster
from players.prizes import set_ladder
from poker.refusal import Refusal
from tournaments.chip_forms import chip_formset
from tournaments.fields import KeyedForm
from tournaments.forms import (
    ClubForm,
    DealingForm,
    FloorForm,
    OptionsForm,
    SettingsForm,
    settings_as_typed,
    usual_settings,
)
from tournaments.journal import Origin
from tournaments.models import League, Template, Tournament, new_secret
from tournaments.money_forms import MoneyForm, PrizesForm
from tournaments.pages import director_page, run_form
from tournaments.uploads import takes_files

_RECENT = 10


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "players/find.html")
    tournaments = Tournament.objects.order_by("-created_at", "-pk")
    finished = tournaments.exclude(finished_at=None)
    context = {
        "open": tournaments.filter(finished_at=None),
        "finished": finished if "all" in request.GET else finished[:_RECENT],
        "last": tournaments.exclude(started_at=None).first() or tournaments.first(),
        "has_more": "all" not in request.GET and finished.count() > _RECENT,
        "leagues": League.objects.all(),
        "templates": Template.objects.all(),
        "key": new_secret(),
    }
    return render(request, "setup/home.html", context)


@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    initial = usual_settings()
    if "league" in request.GET:
        initial["league"] = request.GET["league"]
    form = NewTournamentForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            tournament = opening.create(
                form.settings,
                schedule=form.schedule,
                antes=form.ante_kind,
                game=form.game,
                names=form.cleaned_data["names"],
                players=form.cleaned_data["players"],
                heads=form.heads,
                origin=Origin(form.command_key, user_id=request.user.pk),
            )
            blinds = form.cleaned_data["preset"]
            return redirect(blinds if blinds in NEXT_STEPS else "console", tournament.code)
        except Refusal as refusal:
            form.add_error("names", str(refusal))
    ticked = request.POST.getlist("players")
    context = {"form": form, "regulars": roster.regulars(), "ticked": ticked}
    return render(request, "setup/new.html", context)


@director_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SettingsForm(request.POST or None, initial=settings_as_typed(tournament))
    for name in ("starting_stack", "table_size"):
        form.fields[name].disabled = tournament.started_at is not None
    return _edit(request, tournament, form, "Settings", "setup/settings.html")


@director_page
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        backup = deleting.delete(tournament)
        done = f"{tournament.name} is deleted. A backup was saved first: {backup}"
        messages.success(request, done)
        return redirect("home")
    context = {"tournament": tournament, "players": entries.totals(tournament).entries}
    return render(request, "setup/delete.html", context)


@director_page
def dealing(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = DealingForm(request.POST or None, tournament)
    return _edit(request, tournament, form, "Dealing", "setup/dealing.html")


@director_page
def floor(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _edit(
        request, tournament, FloorForm(request.POST or None, tournament), "Seating and penalties"
    )


@director_page
@takes_files
def club(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = ClubForm(request.POST or None, tournament, request.FILES or None)
    return _edit(request, tournament, form, "Club and phones", "setup/club.html")


@director_page
def money(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = MoneyForm(request.POST or None, tournament)
    if form.is_valid() and _save(request, tournament, form, form.settings):
        return redirect("console-tab", tournament.code, "money")
    return render(request, "setup/money.html", {"form": form, "tournament": tournament})


@director_page
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    totals = entries.totals(tournament)
    form = PrizesForm(request.POST or None, tournament, totals.prizes)
    if form.is_valid():
        arguments = {"ladder": form.ladder, "note": form.cleaned_data["note"]}
        perform = place_changes.announced("set_prizes", set_ladder)
        if run_form(request, tournament, form, "set_prizes", perform, **arguments):
            messages.success(request, "The prizes are saved")
            return redirect("console-tab", tournament.code, "money")
    context = {"form": form, "tournament": tournament, "totals": totals}
    return render(request, "setup/prizes.html", context)


@director_page
def chips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = KeyedForm(request.POST or None)
    rows = chip_formset(request.POST or None, tournament.chips)
    valid = form.is_valid() and rows.is_valid()
    if valid and _save(request, tournament, form, {"chip_set": [list(c) for c in rows.chips]}):
        return redirect("console-tab", tournament.code, "more")
    return render(
        request, "setup/chips.html", {"form": form, "chips": rows, "tournament": tournament}
    )


def _edit(
    request: HttpRequest,
    tournament: Tournament,
    form: SettingsForm | OptionsForm,
    title: str,
    template: str = "setup/form.html",
) -> HttpResponse:
    if form.is_valid() and _save(request, tournament, form, form.settings):
        return redirect("console-tab", tournament.code, "more")
    return render(request, template, {"form": form, "tournament": tournament, "title": title})


def _save(
    request: HttpRequest, tournament: Tournament, form: KeyedForm, settings: Mapping[str, object]
) -> bool:
    perform = place_changes.announced("edit_settings", opening.edit_settings)
    if is_saved := run_form(request, tournament, form, "edit_settings", perform, settings=settings):
        messages.success(request, form.saved("The settings are saved"))
    return is_saved
