"""The sheet that answers "How much is the pot?" in pot limit."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from poker.event.clock import level_just_ended
from poker.event.schedules import Antes, level_in_force
from poker.refusal import Refusal
from screens.guards import translated
from screens.htmx import HtmxHttpRequest
from screens.table.forms import BETS, PotForm
from screens.table.guards import table_page
from screens.template_context import TemplateContext
from tables.models import Table
from tournaments.models import Tournament

_FEWEST_BOXES = 4


@table_page
@translated
def sheet(request: HtmxHttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    schedule, clock = tournament.schedule, tournament.clock_at(timezone.now())
    level, seated = schedule[level_in_force(schedule, clock.position)], table.seats.count()
    ended = level_just_ended(clock, schedule)
    antes = level.ante * (1 if tournament.antes == Antes.BIG_BLIND else seated)
    middle = antes if tournament.antes_count else 0
    blinds = {"middle": middle or "", "bet1": level.small_blind, "bet2": level.big_blind}
    form = PotForm(request.GET or blinds)
    context: TemplateContext = {
        "tournament": tournament,
        "table": table,
        "form": form,
        "bets": [form[name] for name in BETS[: max(_FEWEST_BOXES, seated)]],
        "after_flop": form["after_flop"].data,
        "has_antes": bool(antes),
        "asks_middle": bool(middle or form["after_flop"].data),
    }
    try:
        context |= form.answer(level, level if ended is None else schedule[ended])
    except Refusal as refusal:
        context["needs"] = refusal
    partial = "#answer" if request.htmx.target == "pot-answer" else ""
    return render(request, f"table/screen/pot_sheet.html{partial}", context)
