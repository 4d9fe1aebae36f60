"""The director's tabs."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Count

from floor import bubble, undo, wording
from floor.screens import felt
from floor.screens.felt import Spot
from players import entries, penalties, reports, standings
from players.models import Report
from poker.event.balancing import must_halt
from poker.event.conduct import next_step, parse_ladder
from poker.event.schedules import level_number
from poker.hand.structures import Game, write_figures
from tables import calls, proposals, seats
from tournaments import presenting, televisions
from tournaments.models import Tournament

TemplateContext = dict[str, Any]

LOG_LENGTH = 100


def seating(tournament: Tournament, now: datetime) -> TemplateContext:
    everyone = standings.standings(tournament)
    by_entry = {row.entry.pk: row for row in everyone}
    layouts = seats.room(tournament)
    seated = {entry for layout in layouts.values() for entry in layout.taken.values()}
    away = penalties.standing(tournament, now).away
    return {
        "totals": entries.totals(tournament),
        "layouts": layouts,
        "by_entry": by_entry,
        "away": away,
        "tables": [
            (layout, [(seat, by_entry[entry]) for seat, entry in sorted(layout.taken.items())])
            for layout in layouts.values()
            if layout.taken and not tournament.finished_at
        ],
        "waiting": [by_entry[e] for e in sorted(by_entry.keys() - seated) if not by_entry[e].place],
        "placed": [row for row in everyone if row.place],
    }


def floor(tournament: Tournament, now: datetime) -> TemplateContext:
    context = seating(tournament, now)
    proposal = proposals.current(tournament, context["layouts"])
    mover = context["by_entry"].get(proposal.entry) if proposal else None
    running = tournament.clock_at(now).running
    return context | {
        "proposal": proposal,
        "mover": mover,
        "running": running,
        "depth": tournament.starting_stack // tournament.schedule[0].big_blind,
        "reports": [
            _with_its_past(tournament, report) for report in reports.open_reports(tournament)
        ],
        "halting": must_halt(list(context["layouts"].values())),
        "bubble": bubble.state(tournament, context["totals"], len(context["tables"])),
    }


def _with_its_past(tournament: Tournament, report: Report) -> tuple[Report, int, str]:
    offences = report.entry.penalties.count()
    step = next_step(parse_ladder(tournament.penalty_ladder), offences)
    return report, offences, str(step or report.rule.penalty)


def room(tournament: Tournament, now: datetime) -> TemplateContext:
    context = seating(tournament, now)
    last_hands = proposals.last_hands(tournament)
    pictures = []
    for layout in context["layouts"].values():
        chairs = [
            Spot(
                layout.taken.get(seat, 0), "", seat, 0, status="blocked" * (seat in layout.blocked)
            )
            for seat in range(1, layout.size + 1)
        ]
        spots = felt.lay_out(chairs, last_hands.get(layout.number) if layout.taken else None)
        named = [(s, context["by_entry"].get(s.entry), context["away"].get(s.entry)) for s in spots]
        pictures.append((layout, named))
    return context | {"pictures": sorted(pictures, key=lambda picture: not picture[0].taken)}


def clock(tournament: Tournament, now: datetime) -> TemplateContext:
    reading, schedule = tournament.clock_at(now), tournament.schedule
    return {
        "running": reading.running,
        "position": reading.position,
        "levels": [
            (level_number(schedule, i), period, write_figures(period.limits, Game(tournament.game)))
            for i, period in enumerate(schedule)
        ],
        "has_antes": any(period.ante for period in schedule),
    }


def money(tournament: Tournament, now: datetime) -> TemplateContext:
    totals = entries.totals(tournament)
    payers = entries.field(tournament).annotate(bought=Count("purchases")).filter(bought__gt=1)
    return {
        "totals": totals,
        "prizes": standings.ladder(tournament, totals),
        "rebuyers": [(entry.name, entry.bought - 1) for entry in payers],
    }


def log(tournament: Tournament, now: datetime) -> TemplateContext:
    commands = list(tournament.commands.filter(routine=False).order_by("-sequence")[:LOG_LENGTH])
    return {
        "log": [
            (command, words, not command.undone and command.kind not in undo.FINAL)
            for command, words in zip(
                commands, wording.sentences(tournament, commands), strict=True
            )
        ]
    }


def more(tournament: Tournament, now: datetime) -> TemplateContext:
    tables = seats.tables(tournament).distinct()
    return {
        "tables": list(tables.filter(seats__isnull=False)),
        "dealt_at": tables.filter(hands__isnull=False),
    }


def tv(tournament: Tournament, now: datetime) -> TemplateContext:
    called = presenting.called_scene(tournament, now) or {"scene": presenting.FOLLOW}
    nameless = ("seats", "moves", "final_table") if tournament.head_count else ()
    return {
        "scenes": {key: title for key, title in presenting.SCENES.items() if key not in nameless},
        "called": called,
        "sounds": presenting.SOUNDS,
        "themes": Tournament.Theme.choices,
        "announcement": presenting.announcement(tournament, now),
    }


TABS: dict[str, Callable[[Tournament, datetime], TemplateContext]] = {
    "floor": floor,
    "room": room,
    "clock": clock,
    "money": money,
    "log": log,
    "more": more,
    "tv": tv,
}


def tab(name: str, tournament: Tournament, now: datetime, *, is_helper: bool) -> TemplateContext:
    """The TVs, and a call for the director, show on every tab."""
    tvs = televisions.connected(tournament, now)
    shared = {
        "is_helper": is_helper,
        "calls": calls.on_the_console(tournament, now),
        "televisions": tvs,
        "all_sound": all(each.sound for each in tvs),
    }
    return TABS[name](tournament, now) | shared
