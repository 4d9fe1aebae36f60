"""The director's tabs, and the players' page, which shows a part of the same."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Count

from floor import undo, wording
from players import entries, penalties, standings
from poker.event.schedules import level_number
from poker.hand.structures import Game, write_figures
from tables import moves, seats
from tournaments.models import Tournament

TemplateContext = dict[str, Any]

LOG_LENGTH = 100


def room(tournament: Tournament, now: datetime) -> TemplateContext:
    everyone = standings.standings(tournament)
    by_entry = {row.entry.pk: row for row in everyone}
    layouts = seats.room(tournament)
    away = penalties.away(tournament, tournament.clock_at(now).played_ms)
    return {
        "totals": entries.totals(tournament),
        "layouts": layouts,
        "by_entry": by_entry,
        "away": away,
        "tables": [
            (number, [(seat, by_entry[entry]) for seat, entry in sorted(layout.taken.items())])
            for number, layout in layouts.items()
            if layout.taken and not tournament.finished_at
        ],
        "placed": [row for row in everyone if row.place],
    }


def floor(tournament: Tournament, now: datetime) -> TemplateContext:
    context = room(tournament, now)
    proposal = moves.propose(tournament, context["layouts"])
    mover = context["by_entry"].get(proposal.entry) if proposal else None
    running = tournament.clock_at(now).running
    return context | {
        "proposal": proposal,
        "mover": mover,
        "running": running,
        "depth": tournament.starting_stack // tournament.schedule[0].big_blind,
        "reports": penalties.open_reports(tournament),
    }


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
    commands = list(tournament.commands.filter(table_only=False).order_by("-sequence")[:LOG_LENGTH])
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


def players(tournament: Tournament, now: datetime) -> TemplateContext:
    context = room(tournament, now)
    return context | {"prizes": standings.ladder(tournament, context["totals"])}


TABS: dict[str, Callable[[Tournament, datetime], TemplateContext]] = {
    "floor": floor,
    "clock": clock,
    "money": money,
    "log": log,
    "more": more,
}
