"""The context of each of the console's tabs."""

from collections.abc import Callable
from datetime import datetime

from django.contrib.auth.models import User

from common import charts, languages
from common.compiled_queries import prepared
from floor import breaks, hand_for_hand, log_sentences
from floor.eliminations import busts
from floor.planning import chip_supply, finish_time, prize_commands
from players import breach_reports, chip_demand, entries, placings
from players.guests import guest_messages, turnout
from players.leagues import season_pot
from players.models import Report
from players.money import sales
from poker.event import design, forecast
from poker.event.balancing import must_halt
from poker.event.conduct import next_step, parse_ladder
from poker.event.offers import Sale
from poker.files.names import is_numbered
from screens.console import debts, door, money, notices, table_news, table_pictures
from screens.parts import player_lists, prizes
from screens.parts.level_lists import levels
from screens.template_context import TemplateContext
from tables import calls, seats
from tables.models import Call
from tables.seating import moves, proposals
from tournaments import televisions, tv_commands
from tournaments.commands import registry
from tournaments.models import Tournament

LOG_LENGTH = 30
_LATEST_IN_THE_LOG = 5
_PRIZES_BESIDE_THE_CLOCK = 5
_MOST_OFFERS = 10
_open_reports = prepared(breach_reports.open_reports)


def floor(tournament: Tournament, now: datetime) -> TemplateContext:
    context = player_lists.seating(tournament, now)
    proposal = proposals.current(tournament, context["layouts"])
    reading, totals = tournament.clock_at(now), context["totals"]
    in_a_break = tournament.schedule[reading.position].is_break
    in_setup, planned = not tournament.started_at, turnout.players(tournament)
    asked = [entry for (entry,) in placings.deciding(tournament)]
    names = entries.field(tournament).values_list("player__name", flat=True) if in_setup else ()
    context = context | {
        "undecided": [
            (row, money.priced(tournament, row.entry, busts.ways_back(tournament, row.entry, now)))
            for row in player_lists.describe(tournament, asked[:_MOST_OFFERS])
        ],
        "debts": {} if "is_large_field" in context else money.debts(tournament),
        "debt_notes": debts.notes(tournament),
        "winners": [row.entry.name for row in context["placed"] if row.place == 1],
        "namesake": next(filter(is_numbered, names), None),
        "sales": [sale for sale in (Sale.REBUY, Sale.ADD_ON) if tournament.offer(sale).offered],
        "sells_add_ons": not (in_setup or tournament.finished_at or tournament.head_count)
        and not sales.why_closed(tournament, now, Sale.ADD_ON),
        "moved": _moves_to_announce(tournament, now),
        "proposal": proposal,
        "proposal_mark": proposals.mark(proposal),
        "mover": entries.find(tournament, proposal.entry) if proposal and proposal.entry else None,
        "running": reading.running,
        "in_a_break": in_a_break,
        "outlook": finish_time.outlook(tournament, totals, now),
        "checklist": breaks.checklist(tournament, totals, now) if in_a_break else None,
        "guest_messages": guest_messages.waiting(tournament) if tournament.guests_may_reply else [],
        "entry_price": door.buttons(tournament)["price"],
        "door": door.door(tournament, now),
        "stack_chips": chip_supply.starting_chips(tournament, planned) if in_setup else [],
        "chip_warning": chip_supply.on_the_floor(tournament, totals, now),
        "warnings": design.warnings(tournament.schedule, tournament.chips)[:1] if in_setup else [],
        "depth": tournament.starting_stack // tournament.schedule[0].big_blind,
        "reports": [_with_next_penalty(tournament, each) for each in _open_reports(tournament)],
        "halting": must_halt(list(context["layouts"].values())),
        "bubble": hand_for_hand.state(
            tournament,
            totals,
            len(context["in_play"]),
            televisions.tables_with_a_screen(tournament, now),
        ),
        "prize_warning": ""
        if in_setup or tournament.deals
        else prize_commands.warning(tournament, totals),
        "table_news": table_news.latest(tournament, now),
    }
    return context | {"notices": notices.arranged(tournament, context, _calls(tournament, now))}


def _calls(tournament: Tournament, now: datetime) -> list[Call]:
    return [call for call in calls.on_the_console(tournament, now) if not call.taken_by]


def _for_a_wide_screen(
    tournament: Tournament, now: datetime, floor: TemplateContext
) -> TemplateContext:
    """Return what a laptop's Floor tab has room for: the tables drawn, the prizes and the log."""
    context: TemplateContext = {"is_wide": True}
    if floor["door"] and not tournament.started_at:
        return context
    context |= log(tournament, now, length=_LATEST_IN_THE_LOG)
    if not tournament.finished_at:
        context |= prizes.prize_list(tournament, _PRIZES_BESIDE_THE_CLOCK)
        context |= {"deals": money.deals(tournament)}
    if any(notice.partial == "prize_warning" for notice in floor["notices"].shown):
        context["short_pool"] = ""
    if floor.get("tables"):
        pictures = table_pictures.of_the_room(tournament, floor)
        context |= {"pictures": pictures[: len(floor["tables"])], "tables": []}
    return context


def _moves_to_announce(tournament: Tournament, now: datetime) -> list[moves.Whereabouts]:
    """Return the latest command's moves, unless it made only the one move that was asked for."""
    moved = moves.recent(tournament, now)
    latest = max((move.command for move in moved.values()), default=0)
    together = {entry: move for entry, move in moved.items() if move.command == latest}
    is_news = len(together) > 1 or not all(move.was_asked_for for move in together.values())
    return moves.news(tournament, together) if is_news else []


def _with_next_penalty(tournament: Tournament, report: Report) -> tuple[Report, int, str]:
    offences = report.entry.penalties.count()
    step = next_step(parse_ladder(tournament.penalty_ladder), offences)
    return report, offences, step.code if step else report.rule.penalty


def room(tournament: Tournament, now: datetime) -> TemplateContext:
    context = player_lists.seating(tournament, now)
    if "is_large_field" in context:
        return context
    return context | {
        "pictures": table_pictures.of_the_room(tournament, context),
        "dealt_at": table_pictures.dealt_at(tournament),
    }


def clock(tournament: Tournament, now: datetime) -> TemplateContext:
    reading, schedule, totals = (
        tournament.clock_at(now),
        tournament.schedule,
        entries.totals(tournament),
    )
    expected = chip_demand.expected_chips(tournament, totals, now)
    return levels(tournament, now) | {
        "totals": totals,
        "running": reading.running,
        "in_a_break": schedule[reading.position].is_break,
        "outlook": finish_time.outlook(tournament, totals, now),
        "last": forecast.last_position(schedule, expected, reading.position),
        "charts": charts.of_schedule(schedule, expected, turnout.players(tournament))
        if expected
        else [],
        "warnings": chip_supply.warnings(tournament, totals, now)
        + design.warnings(schedule, tournament.chips),
        "checklist": breaks.checklist(tournament, totals, now),
    }


def log(
    tournament: Tournament,
    now: datetime,
    *,
    before: int | None = None,
    everything: bool = False,
    length: int = LOG_LENGTH,
) -> TemplateContext:
    """Return a page of the log. With `everything`, it includes each step of each hand."""
    rows = tournament.commands.all() if everything else tournament.commands.filter(routine=False)
    rows = rows.filter(sequence__lt=before) if before else rows
    names = dict(User.objects.values_list("pk", "username"))
    commands = list(rows.order_by("-sequence")[:length])
    return {
        "log": list(zip(commands, log_sentences.sentences(tournament, commands), strict=True)),
        "earlier": commands[-1].sequence if len(commands) == length else None,
        "everything": everything,
        "final": {kind.name for kind in registry.every() if kind.is_final},
        "table_labels": {n: layout.label for n, layout in seats.room(tournament).items()},
        "directors": names if len(names) > 1 else {},
    }


def more(tournament: Tournament, now: datetime) -> TemplateContext:
    return {"tables": [layout for layout in seats.room(tournament).values() if layout.taken]}


def tv(tournament: Tournament, now: datetime) -> TemplateContext:
    called = tv_commands.called_scene(tournament, now) or {"scene": tv_commands.FOLLOW}
    idle = ["seats", "moves", "final_table"] if tournament.head_count else []
    idle += [] if season_pot.league_of(tournament) else ["league"]
    idle += [] if tournament.deals or called["scene"] == "deal" else ["deal"]
    return {
        "scenes": {key: title for key, title in tv_commands.SCENES.items() if key not in idle},
        "called": called,
        "sounds": tv_commands.SOUNDS,
        "languages": languages.CHOICES,
        "themes": Tournament.Theme.choices,
        "announcement": tv_commands.announcement(tournament, now),
    }


TABS: dict[str, Callable[[Tournament, datetime], TemplateContext]] = {
    "floor": floor,
    "room": room,
    "clock": clock,
    "money": money.money_tab,
    "cash": money.cash_box_tab,
    "log": log,
    "more": more,
    "tv": tv,
}


def console_tab(
    name: str, tournament: Tournament, now: datetime, *, is_helper: bool, is_wide: bool = False
) -> TemplateContext:
    """Return a tab's context. Every tab also shows the TVs and the calls for the director."""
    tvs = televisions.connected(tournament, now)
    shared = {
        "tab": name,
        "is_helper": is_helper,
        "position": tournament.clock_at(now).position,
        "calls": [(call, calls.where_now(tournament, call)) for call in _calls(tournament, now)],
        "televisions": tvs,
        "screens_on": televisions.tables_with_a_screen(tournament, now),
        "all_sound": all(each.sound for each in tvs),
    }
    context = TABS[name](tournament, now) | shared
    return context | _for_a_wide_screen(tournament, now, context) if is_wide else context
