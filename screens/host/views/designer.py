"""The page that designs the levels, and the level editor's warnings and charts."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from common import charts, tokens
from floor.planning import settings_commands
from players import chip_demand, entries
from players.guests import turnout
from poker.event import design, forecast, games, stacks, supply
from poker.event.chips import Chip
from poker.event.offers import Sale
from poker.event.schedules import Antes, Schedule
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import listed
from screens.form_commands import origin_of
from screens.guards import director_page
from screens.host.forms.chip_set import chip_formset
from screens.host.forms.designer import DesignForm
from screens.host.forms.levels import readable_schedule
from screens.parts import game_names
from screens.parts.level_lists import schedule_rows
from tournaments import house, sale_ends
from tournaments.commands import journal
from tournaments.models import Tournament
from tournaments.models.json_types import StoredStack

_DEFAULT_CHIPS = [Chip(25, "green"), Chip(100, "black"), Chip(500, "purple"), Chip(1_000, "yellow")]


@director_page
def designer(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    initial = {
        "players": turnout.players(tournament) or None,
        "rebuys": tournament.expected_rebuys or None,
        "antes": tournament.antes,
    }
    has_own_chips = tournament.chips != house.current().chips
    form = DesignForm(request.POST or None, initial=initial, has_own_chips=has_own_chips)
    form.uncompared = list(form.fields)  # None of these fields is a stored value.
    # If the design is stored already, this is a second tap and not a conflict.
    stored = (tournament.schedule, tournament.stack_chips, tournament.chips)
    if request.POST.get("use") != _digest(*stored):
        form.basis = _replaced_by_a_design(tournament)
    chip_rows = chip_formset(request.POST or None, tournament.chips or _DEFAULT_CHIPS)
    context: dict[str, Any] = {"tournament": tournament, "form": form, "chips": chip_rows}
    if form.is_valid() and chip_rows.is_valid():
        try:
            proposal = _propose(tournament, form.cleaned_data, chip_rows.chips)
            # Apply only the proposal that the page showed. If it differs now, show the new one.
            if request.POST.get("use") == proposal["seen"]:
                settings_commands.apply_design(
                    tournament,
                    schedule=proposal["schedule"],
                    antes=form.cleaned_data["antes"],
                    chip_set=chip_rows.chips,
                    breakdown=proposal["breakdown"],
                    rebuys=form.cleaned_data["rebuys"] or 0,
                    origin=origin_of(request, tournament, form.command_key),
                    for_the_house=form.cleaned_data["scope"],
                )
                messages.success(request, "The levels and the stack are saved")
                if remark := sale_ends.without_a_break(journal.load(tournament.pk)):
                    messages.info(request, remark)
                return redirect("console", tournament.code)
            context |= proposal | {"is_fresh": "use" in request.POST}
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "host/settings/designer.html", context)


def _replaced_by_a_design(tournament: Tournament) -> dict[str, str]:
    edit = journal.in_effect(tournament).filter(kind="edit_levels").first()
    saved = f"the one saved at {edit.at.astimezone(tournament.zone):%H:%M:%S}" if edit else ""
    return {
        "The list of levels": saved or "the first one",
        "The starting stack": f"{figure(tournament.starting_stack)}",
        "The chip set": _in_words(tournament.chips),
        "The house's list of chips": _in_words(house.current().chips),
    }


def _in_words(chip_set: list[Chip]) -> str:
    return listed(f"{chip.owned or 'some'} {chip.plural}" for chip in chip_set) or "none"


def _digest(schedule: Schedule, stack: StoredStack, chip_set: list[Chip]) -> str:
    return tokens.digest(json.dumps([schedule, stack, chip_set]))


def _propose(
    tournament: Tournament, inputs: dict[str, Any], chip_set: list[Chip]
) -> dict[str, Any]:
    players, rebuys = inputs["players"], inputs["rebuys"] or 0
    add_ons = players if tournament.offer(Sale.ADD_ON).offered else 0
    breakdown = stacks.propose(chip_set, players, rebuys + add_ons, inputs["stack"])
    stack = stacks.value(breakdown)
    if stack > 10**9:
        raise Refusal("Those chips make too big a stack. Give them smaller values.")
    total = _expected_chips(tournament, stack, players, rebuys)
    plain = design.design(
        chip_set,
        stack=stack,
        stacks=max(players, round(total / stack)),
        minutes=inputs["hours"],
        antes=Antes(inputs["antes"]),
    )
    schedule = games.carried_over(tournament.schedule, plain)
    shortages = stacks.shortages(chip_set, breakdown, players, rebuys)
    return {
        "seen": _digest(schedule, [(chip.value, n) for chip, n in breakdown], chip_set),
        "schedule": schedule,
        "stack": stack,
        "breakdown": breakdown,
        "needed": [(chip, count, count * players) for chip, count in breakdown],
        "shortages": shortages
        + supply.warnings(schedule, chip_set, total)
        + game_names.left_out(tournament, schedule),
        "minutes": forecast.minutes_after(schedule, total),
        "charts": charts.of_schedule(schedule, total, players),
        "last": forecast.last_position(schedule, total),
        **schedule_rows(tournament, schedule, chip_set, total),
    }


def _expected_chips(tournament: Tournament, stack: int, players: int, rebuys: int) -> int:
    """Return the chips expected in play, counting an add-on for everyone if one is offered.

    A rebuy or an add-on is worth one stack, unless the host has set its size. Those who have not
    entered yet are expected to earn any bonus for being early.
    """
    rebuy, add_on = (
        int(tournament.offers.get(sale, {}).get("chips", stack))
        for sale in (Sale.REBUY, Sale.ADD_ON)
    )
    starts = [(e.own_stack or stack) + e.bonus_chips for e in entries.field(tournament)[:players]]
    to_come = chip_demand.stacks_to_come(tournament, stack)[: players - len(starts)]
    starts += [chips + tournament.early_bonus for chips in to_come]
    starts += [stack + tournament.early_bonus] * (players - len(starts))
    return sum(starts) + players * add_on * tournament.offer(Sale.ADD_ON).offered + rebuys * rebuy


@require_POST
@director_page
def check_levels(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Render the warnings and charts for the level editor's unsaved rows."""
    schedule, totals = readable_schedule(request.POST), entries.totals(tournament)
    expected = chip_demand.expected_chips(tournament, totals, timezone.now())
    players = turnout.players(tournament)
    playable = expected and any(not period.is_break for period in schedule)
    context = {
        "warnings": design.warnings(schedule, tournament.chips)
        + (supply.warnings(schedule, tournament.chips, expected) if playable else []),
        "charts": charts.of_schedule(schedule, expected, players) if playable else [],
    }
    return render(request, "host/settings/levels.html#outlook", context)
