"""The home page, a new tournament, and its settings."""

from collections.abc import Mapping, Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from floor import deleting, opening, payable_blinds, place_changes, repeating
from floor.opening_form import NEXT_STEPS, NewTournamentForm
from players import entries, roster
from players.prizes import set_ladder
from poker.event.offers import keeping_the_break
from poker.refusal import Refusal
from tournaments import house, sale_ends, transactions
from tournaments.chip_forms import chip_formset
from tournaments.fields import KeyedForm
from tournaments.forms import (
    DealingForm,
    FloorForm,
    OptionsForm,
    SettingsForm,
    settings_as_typed,
    usual_settings,
)
from tournaments.house_forms import ClubForm, SharedForm
from tournaments.journal import Origin
from tournaments.models import Template, Tournament, new_secret
from tournaments.money import written
from tournaments.money_forms import MoneyForm, PrizesForm
from tournaments.pages import director_page, origin_of, run_form
from tournaments.uploads import takes_files

_RECENT = 10


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "players/find.html")
    tournaments = Tournament.objects.order_by("-created_at", "-pk")
    finished, recent = tournaments.exclude(finished_at=None), repeating.recent()
    context = {
        "open": tournaments.filter(finished_at=None),
        "finished": finished if "all" in request.GET else finished[:_RECENT],
        "last": recent[0] if recent else None,
        "others": recent[1:],
        "has_more": "all" not in request.GET and finished.count() > _RECENT,
        "templates": Template.objects.all(),
        "key": new_secret(),
        "newest": repeating.newest(),
    }
    return render(request, "setup/home.html", context)


@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    initial = usual_settings()
    if "league" in request.GET:
        initial["league"] = request.GET["league"]
        initial.pop("name", None)  # It is that of a night outside this league.
    form = NewTournamentForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            with transactions.writing():
                house.change(form.for_the_house)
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
            warnings = (payable_blinds.warning(tournament), sale_ends.without_a_break(tournament))
            for warning in filter(None, warnings):
                messages.warning(request, warning)
            return redirect(blinds if blinds in NEXT_STEPS else "console", tournament.code)
        except Refusal as refusal:
            form.add_error("names", str(refusal))
    ticked = request.POST.getlist("players")
    context = {
        "form": form,
        "regulars": roster.regulars(),
        "ticked": ticked,
        "to_tick": roster.last_time(),
    }
    return render(request, "setup/new.html", context)


@director_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SettingsForm(request.POST or None, initial=settings_as_typed(tournament))
    for name in ("starting_stack", "table_size"):
        form.fields[name].disabled = tournament.started_at is not None
    return _edit(request, tournament, form, "Tournament settings", "setup/settings.html")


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
    if form.is_valid() and _save(request, tournament, form, form.club, form.shared):
        return redirect("console-tab", tournament.code, "more")
    context = {"form": form, "tournament": tournament, "title": "Club and phones"}
    return render(request, "setup/club.html", context)


@director_page
def money(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = MoneyForm(request.POST or None, tournament)
    form.basis = {"The currency": tournament.currency}
    if form.is_valid():
        offers = keeping_the_break(tournament.offers, form.settings["offers"])
        if _save(request, tournament, form, form.settings | {"offers": offers}):
            return redirect("console-tab", tournament.code, "money")
    return render(request, "setup/money.html", {"form": form, "tournament": tournament})


@director_page
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    totals = entries.totals(tournament)
    form = PrizesForm(request.POST or None, tournament, totals.planned)
    bubbles = ", ".join(written(n, tournament) for n in tournament.ladder.get("bubbles", ()))
    form.basis = {"The currency": tournament.currency, "The bubble's prize": bubbles or "none"}
    # The amounts follow the pool, so they count only when they are what is being saved.
    form.together = [("way", "amounts" if request.POST.get("way") == "amounts" else "percents")]
    if form.is_valid():
        arguments = {"ladder": form.ladder, "note": form.cleaned_data["note"]}
        perform = place_changes.announced("set_prizes", set_ladder)
        if run_form(request, tournament, form, "set_prizes", perform, **arguments):
            messages.success(request, form.saved("The prizes are saved"))
            return redirect("console-tab", tournament.code, "money")
    context = {"form": form, "tournament": tournament, "totals": totals}
    return render(request, "setup/prizes.html", context)


@director_page
def chips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SharedForm(request.POST or None, tournament, ["chip_set"])
    rows = chip_formset(request.POST or None, tournament.chips, form)
    if form.is_valid() and rows.is_valid():
        settings = {"chip_set": rows.merged()}
        if not form.errors and _save(request, tournament, form, settings, form.shared):
            origin = origin_of(request, tournament, form.command_key)
            if remark := payable_blinds.refit(tournament, origin):
                messages.info(request, remark)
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
    request: HttpRequest,
    tournament: Tournament,
    form: KeyedForm,
    settings: Mapping[str, object],
    shared: Sequence[str] = (),
) -> bool:
    """`shared` names the settings that the house takes too."""
    edit = place_changes.announced("edit_settings", house.sharing(opening.edit_settings, *shared))
    if is_saved := run_form(request, tournament, form, "edit_settings", edit, settings=settings):
        done = "The settings are saved" + ", for later tournaments too" * bool(shared)
        messages.success(request, form.saved(done))
    return is_saved
