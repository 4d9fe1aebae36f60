"""The calculators: who wins, side pots, legal raises and odds, with or without a table."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import pgettext_lazy

from common import languages
from common.tokens import new_secret
from floor import dispatch, log_sentences
from floor.eliminations import last_hands, table_busts
from players import chip_demand, entries
from poker.event import chips
from poker.event.schedules import level_in_force
from poker.hand.button import clockwise_after
from poker.hand.structures import Limit, write_figures
from poker.messages import said
from poker.refusal import Refusal
from screens.form_commands import origin_of
from screens.guards import floor_role, house_page
from screens.help import answers, nights
from screens.help.forms import AtTable, PotOddsForm, RaiseForm, SplitForm, WinnerForm
from screens.htmx import HtmxHttpRequest
from screens.links import came_from
from screens.table.guards import table_page
from screens.template_context import TemplateContext
from tables import seats
from tables.hands import all_in_on_tv, dealing, missed_hands, stored_hands
from tables.models import Hand, Table
from tournaments.models import Command, Tournament

TOOLS = {
    "winner": pgettext_lazy("calculator", "Who wins?"),
    "split": pgettext_lazy("calculator", "Split"),
    "raise": pgettext_lazy("calculator", "Legal raise?"),
    "odds": pgettext_lazy("calculator", "Pot odds"),
}
_BACK_PARAMETERS = ("back", "code")  # the query parameters that the back link needs


class _Situation(NamedTuple):
    """The form's defaults, the betting limit, and the table if the page was opened from one."""

    defaults: dict[str, Any]
    house: Limit = Limit()
    table: AtTable | None = None
    url_args: tuple[str | int, ...] = ()  # the tournament's code and the table's number
    is_of_a_hand: bool = False  # whether the game is that of the table's open hand

    def address(self, tool: str, query: dict[str, Any]) -> str:
        route = "table-help" if self.table else "help"
        return reverse(route, args=[*self.url_args, tool], query=query)


@house_page
def anywhere(request: HtmxHttpRequest, tool: str) -> HttpResponse:
    is_blank = request.GET.keys() <= set(_BACK_PARAMETERS)
    two_players = {"p1-playing": "on", "p2-playing": "on"} if is_blank else {}
    night = nights.in_query(request)
    defaults = {"game": "no_limit", "variant": nights.variant_now(night).key, **two_players}
    with languages.with_figures_of(night) if night else nullcontext():
        return _page(request, tool, _Situation(defaults), night, {"code": came_from(request)})


@table_page
def at_table(
    request: HtmxHttpRequest, tournament: Tournament, table: Table, tool: str
) -> HttpResponse:
    situation = _situation_at(tournament, table)
    from_console = nights.is_from_console(request, tournament)
    back = reverse("console", args=[tournament.code]) if from_console else ""
    back = back or reverse("dealer", args=[tournament.code, table.number])
    context = {"table": table, "back": back, "from_console": from_console, "key": new_secret()}
    context["seen"] = tournament.sequence
    context["may_record"] = not tournament.tables_only_watch or floor_role(request, tournament)
    if request.method == "POST":
        try:
            command = _confirm(request, tournament, table, situation)
            if command.kind == "record_all_in":
                messages.success(request, log_sentences.sentence(command))
                return redirect(back)
            context["done"] = "It is on the TV. Put it up again after each card."
        except Refusal as refusal:
            context["refused"] = str(refusal)
    return _page(request, tool, situation, tournament, context)


def _situation_at(tournament: Tournament, table: Table) -> _Situation:
    schedule = tournament.schedule
    position = level_in_force(schedule, tournament.clock_at(timezone.now()).position)
    total = chip_demand.to_cover(tournament, timezone.now())
    last = stored_hands.latest(table)
    is_in_step = not missed_hands.at_table(tournament, table, last, timezone.now())
    hand = last if last and is_in_step and last.status == Hand.Status.OPEN else None
    if hand:  # It keeps its game and its blinds when the level changes.
        setup = stored_hands.setup_of(hand, stored_hands.names(hand))
        house, variant, big_blind = setup.limit, setup.variant, setup.min_bet
    else:
        house, variant = dealing.limit(tournament, position), nights.variant_now(tournament)
        big_blind = schedule[position].big_blind
    defaults = {
        "game": house.game,
        "variant": variant.key,
        "big_blind": big_blind,
        "limits": write_figures(house.figures, house.game),
        "chip": chips.smallest(schedule, tournament.chips, position, total),
    }
    by_seat = {
        seat: (entry, name) for entry, name, seat, _ in seats.sitters(tournament, table.number)
    }
    counted = table.seats.filter(entry__is_uncounted=False).values_list("entry", "entry__stack")
    if len(by_seat) > 1 and is_in_step:
        button = stored_hands.current_positions(table, list(by_seat)).button
        defaults["first"] = by_seat[clockwise_after(button, by_seat)[0]][0]
    totals = entries.totals(tournament)
    known = AtTable(
        seated=[by_seat[seat] for seat in sorted(by_seat)],
        smaller_chips=chips.coloured_up(schedule, tournament.chips, position, total),
        places=partial(_places, tournament, table),
        chips_in_play=totals.chips,
        big_blind=big_blind,
        stacks=dict(counted) if is_in_step else {},
    )
    return _Situation(defaults, house, known, (tournament.code, table.number), bool(hand))


def _places(tournament: Tournament, table: Table, lost: Mapping[int, int]) -> list[int]:
    out = [last_hands.Exit(entries.find(tournament, entry), chips) for entry, chips in lost.items()]
    return last_hands.coming(tournament, table.number, out)


def _page(
    request: HtmxHttpRequest,
    tool: str,
    situation: _Situation,
    night: Tournament | None,
    context: TemplateContext,
) -> HttpResponse:
    """All of Who wins? is in the night's language. Of the others, only Split's verdict is."""
    language = nights.language(request, night)
    with languages.speaking(language if tool == "winner" else languages.ENGLISH):
        context |= _answered(request, tool, situation, language)
        context["caution"] = "" if situation.is_of_a_hand else nights.caution(night)
        template = f"help/{tool}.html#answer" if request.htmx else f"help/{tool}.html"
        back_query = {name: request.GET[name] for name in _BACK_PARAMETERS if name in request.GET}
        tools = [(name, TOOLS[name], situation.address(name, back_query)) for name in TOOLS]
        context |= {"tool": tool, "tools": tools, "heading": TOOLS[tool], "back_query": back_query}
        return render(request, template, context)


def _answered(
    request: HttpRequest, tool: str, situation: _Situation, language: str
) -> TemplateContext:
    """Return the tool's form, with its answer or with what it still needs."""
    context: TemplateContext = {}
    data = {"street": 0} | situation.defaults | request.GET.dict()
    answer: Callable[[], TemplateContext]
    match tool:
        case "winner":
            context["form"] = cards = WinnerForm(data)
            answer = partial(answers.winner, cards)
        case "split":
            context["form"] = stakes = SplitForm(data, situation.table)
            answer = partial(answers.split, stakes, language)
        case "raise":
            context["form"] = bets = RaiseForm(data)
            answer = partial(answers.legal_raise, bets, situation.house)
        case "odds":
            context["form"] = price = PotOddsForm(data)
            answer = partial(answers.pot_odds, price)
        case _:
            raise Http404
    try:
        return context | answer()
    except Refusal as refusal:
        return context | {"needs": said(refusal, translation)}


def _confirm(
    request: HttpRequest, tournament: Tournament, table: Table, situation: _Situation
) -> Command:
    """Record the all-in or show it on the TV. The query string holds the one on the screen."""
    seated = dict(situation.table.seated if situation.table else [])
    ticked = [name[1:-8] for name in request.GET if name.endswith("-playing")]
    if not set(ticked) <= set(map(str, seated)):
        raise Refusal("Somebody in that all-in has left the table. It may be recorded already.")
    form = SplitForm(situation.defaults | request.GET.dict(), situation.table)
    rows = form.players()
    stakes = [row.stake() for row in rows]
    split = form.split(stakes)
    kind = "record_all_in"
    arguments: dict[str, Any] = {"who": [row.key for row in rows], "stakes": stakes, "split": split}
    posted = request.POST.get("seen", "")
    seen = int(posted) if posted.isdecimal() and len(posted) < 19 else None
    perform: Callable[..., Any] = partial(table_busts.record_all_in, seen=seen)
    if "tv" in request.POST:
        held = {
            row.key: stake.cards
            for row, stake in zip(rows, stakes, strict=True)
            if not stake.folded
        }
        live = {entry: held[entry] for entry in seated if entry in held}
        kind, perform = "show_cards_on_tv", all_in_on_tv.show_cards
        arguments = {
            "who": list(live),
            "holes": list(live.values()),
            "board": form.cleaned_data["board"],
            "variant": form.chosen,
        }
    elif to_ask := form.not_known_all_in(stakes, split):
        raise Refusal(f"Say first whether {to_ask[0][0].title} was all in.")
    origin = origin_of(
        request, tournament, f"{kind} {request.POST.get('key')} {request.get_full_path()}"
    )
    return dispatch.run_at_table(tournament, table.number, kind, perform, arguments, origin)
