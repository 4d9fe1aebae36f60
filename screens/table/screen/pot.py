"""The sheet that answers "How much is the pot?" in pot limit."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext

from common.base_form import Form
from common.fields import ChipsField
from poker.event.clock import level_just_ended
from poker.event.schedules import Antes, Period, level_in_force
from poker.figures import figure
from poker.hand.pot_limit import betting_the_pot
from poker.refusal import Refusal
from screens.guards import translated
from screens.htmx import HtmxHttpRequest
from screens.table.guards import table_page
from screens.template_context import TemplateContext
from tables.models import Table
from tournaments.models import Tournament

_BETS = [f"bet{number}" for number in range(1, 11)]
_FEWEST_BOXES = 4


class PotForm(Form):
    after_flop = forms.BooleanField(required=False)
    middle = ChipsField(required=False, min_value=0)
    own = ChipsField(required=False, min_value=0)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields |= {name: ChipsField(required=False, min_value=0) for name in _BETS}

    def answer(self, level: Period, just_ended: Period) -> TemplateContext:
        if not self.is_valid():
            typed = {"text": self.data.get(next(iter(self.errors)), "")[:20]}
            raise Refusal(gettext("“%(text)s” is not a number of chips.") % typed)
        data = self.cleaned_data
        middle, own = data["middle"] or 0, data["own"] or 0
        bets = [data[name] for name in _BETS if data[name]]
        if data["after_flop"] and not middle:
            raise Refusal(gettext("Enter what is in the middle."))
        is_old = not data["after_flop"] and not self._holds_the_blinds(level)
        if is_old and not self._holds_the_blinds(level := just_ended):
            raise Refusal(
                gettext(
                    "Before the flop, both blinds count in full, even if one is short or dead. "
                    "Keep them in the first two boxes."
                )
            )
        if own and own not in bets:
            message = gettext("Put your own %(chips)s among the bets too.")
            raise Refusal(message % {"chips": figure(own)})
        may = betting_the_pot(middle=middle, bets=bets, own=own, big_blind=level.big_blind)
        pot = middle + sum(bets) + may.to_call
        return {"may": may, "is_a_raise": bool(bets), "pot": pot, "is_old": is_old}

    def _holds_the_blinds(self, level: Period) -> bool:
        less, more = sorted(self.cleaned_data[name] or 0 for name in _BETS[:2])
        return less >= level.small_blind and more >= level.big_blind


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
        "bets": [form[name] for name in _BETS[: max(_FEWEST_BOXES, seated)]],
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
