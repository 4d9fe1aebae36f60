"""A tournament's settings pages, and the page that deletes it."""

from collections.abc import Mapping, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.forms.edit_form import KeyedForm
from common.money import written
from floor import log_sentences
from floor.planning import game_choices, payable_blinds, settings_commands
from floor.planning.prize_commands import set_prizes
from players import entries
from players.debts import open_debts
from players.guests import turnout
from players.models import DebtPayment
from poker.event.offers import keeping_the_break
from poker.refusal import Refusal
from poker.words import listed
from records import deletion
from screens.form_commands import command_of, origin_of, run_form
from screens.guards import director_page
from screens.host.forms.chip_set import chip_formset
from screens.host.forms.games import GameSettingsForm
from screens.host.forms.house import ClubForm, SharedForm
from screens.host.forms.money import MoneyForm
from screens.host.forms.planned_night import PlannedNightForm
from screens.host.forms.prizes import PrizesForm
from screens.host.forms.settings import (
    DealingForm,
    FloorForm,
    OptionsForm,
    SettingsForm,
)
from screens.parts import game_names
from screens.uploads import takes_files
from tournaments import house
from tournaments.commands import journal
from tournaments.models import Tournament


@director_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = GameSettingsForm(request.POST or None, tournament)
    for name in ("starting_stack", "table_size"):
        form.fields[name].disabled = tournament.started_at is not None
    response = _edit(request, tournament, form, "Tournament settings", "host/settings/general.html")
    if form.is_valid() and form.new_game:
        _change_game(request, tournament, form)
    return response


def _change_game(request: HttpRequest, tournament: Tournament, form: GameSettingsForm) -> None:
    origin = origin_of(request, tournament, form.command_key)
    try:
        game_choices.change(tournament, form.new_game, origin)
    except Refusal as refusal:
        messages.warning(request, f"The game is not changed. {refusal}")
    else:
        night = journal.load(tournament.pk)
        names = game_names.in_all(night, night.schedule) or [game_names.name(night.game_at(0))]
        messages.info(request, f"The game is now {listed(names)}")


@director_page
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        backup = deletion.delete(tournament)
        done = f"{tournament.name} is deleted. A backup was saved first: {backup}"
        messages.success(request, done)
        return redirect("home")
    context = {"tournament": tournament, "players": entries.totals(tournament).entries}
    context |= {
        "why_not": deletion.why_not(tournament),
        "open_debts": [debt for debt in open_debts.left_by(tournament) if not debt.is_held],
        "has_settled_debts": DebtPayment.objects.filter(night=tournament).exists(),
    }
    return render(request, "host/settings/delete.html", context)


@director_page
def planned_night(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = PlannedNightForm(request.POST or None, tournament)
    if form.is_valid() and _save(request, tournament, form, form.settings):
        return redirect("console", tournament.code)
    context = {"form": form, "tournament": tournament, "title": "Date and place"}
    return render(request, "host/settings/planned_night.html", context)


@director_page
def dealing(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = DealingForm(request.POST or None, tournament)
    return _edit(request, tournament, form, "Dealing", "host/settings/dealing.html")


@director_page
def seating(request: HttpRequest, tournament: Tournament) -> HttpResponse:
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
    return render(request, "host/settings/club.html", context)


@director_page
def money(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = MoneyForm(request.POST or None, tournament)
    form.basis = {"The currency": tournament.currency}
    if form.is_valid():
        offers = keeping_the_break(tournament.offers, form.settings["offers"])
        if _save(request, tournament, form, form.settings | {"offers": offers}):
            return redirect("console-tab", tournament.code, "money")
    return render(request, "host/settings/money.html", {"form": form, "tournament": tournament})


@director_page
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    expected = turnout.expected_totals(tournament)
    totals = expected or entries.totals(tournament)
    form = PrizesForm(request.POST or None, tournament, totals.planned)
    bubbles = ", ".join(written(n, tournament) for n in tournament.ladder.get("bubbles", ()))
    form.basis = {"The currency": tournament.currency, "The bubble's prize": bubbles or "none"}
    # The amounts follow the pool, so they count only when they are what is being saved.
    form.together = [("way", "amounts" if request.POST.get("way") == "amounts" else "percents")]
    if form.is_valid():
        arguments = {"ladder": form.ladder, "note": form.cleaned_data["note"]}
        if run_form(request, tournament, form, "set_prizes", set_prizes, **arguments):
            messages.success(request, form.saved("The prizes are saved"))
            return redirect("console-tab", tournament.code, "money")
    context = {"form": form, "tournament": tournament, "totals": totals, "expected": expected}
    return render(request, "host/settings/prizes.html", context)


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
        request,
        "host/settings/chip_set.html",
        {"form": form, "chips": rows, "tournament": tournament},
    )


def _edit(
    request: HttpRequest,
    tournament: Tournament,
    form: SettingsForm | OptionsForm,
    title: str,
    template: str = "host/form.html",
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
    """Save the settings, and return whether that worked. `shared` are saved for the house too."""
    edit = house.sharing(settings_commands.edit_settings, *shared)
    if is_saved := run_form(request, tournament, form, "edit_settings", edit, settings=settings):
        done = (
            "The settings are saved, for later tournaments too"
            if shared
            else "The settings are saved"
        )
        saved = command_of(tournament, form)
        if saved.details.keys() & {"moved_up", "over_limit"}:
            done = log_sentences.sentence(saved)
        messages.success(request, form.saved(done))
    return is_saved
