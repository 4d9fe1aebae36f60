"""A break's checklist: the last call for sales, the colour-up and the tables left to race."""

from datetime import datetime
from typing import NamedTuple

from django import forms

from common.forms.base_form import Form
from floor.chip_races import tables_raced
from floor.planning import chip_supply
from players import chip_demand, entries
from poker.event import chips
from poker.event.offers import EXTRAS
from poker.event.schedules import level_played
from poker.words import listed
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import FLOOR, Final, command
from tournaments.models import Tournament


class Task(NamedTuple):
    key: str
    words: str
    detail: str
    done: bool


class Checklist(NamedTuple):
    after_level: int
    tasks: list[Task]
    race: tuple[int, int] | None  # the old chip and the new
    tables_to_race: list[tuple[int, str, bool]]  # each with its label, and whether it is done


def checklist(tournament: Tournament, totals: entries.Totals, now: datetime) -> Checklist | None:
    """Return the checklist for the break that is on the clock, or else for the next one."""
    schedule, position = tournament.schedule, tournament.clock_at(now).position
    at = next((i for i in range(position, len(schedule)) if schedule[i].is_break), None)
    if at is None or tournament.finished_at:
        return None
    todo = {}
    if closing := [s.plural for s in EXTRAS if tournament.offer(s).last_position(schedule) == at]:
        todo["closing"] = f"Last call for {listed(closing)}", "They close when the break ends."
    total = chip_demand.to_cover(tournament, now)
    race = _chips_to_race(tournament, at, total)
    if race or at in chips.colour_ups(schedule, tournament.chips):
        orders = chips.colour_up_words(schedule, tournament.chips, total)
        todo["colour"] = (
            orders.get(at, "No chips can be coloured up in this break"),
            chip_supply.for_colour_up(tournament, totals, at, now),
        )
    level = level_played(schedule, at)
    tasks = [
        Task(f"{level} {key}", *words, f"{level} {key}" in tournament.ticked)
        for key, words in todo.items()
    ]
    raced = tables_raced(tournament, race[0]) if race else set()
    room = seats.room(tournament).values() if race else ()
    return Checklist(
        level, tasks, race, [(t.number, t.label, t.number in raced) for t in room if t.taken]
    )


class TickForm(Form):
    task = forms.CharField(max_length=20)
    done = forms.BooleanField(required=False)


@command(
    "tick",
    form=TickForm,
    undo=Final("Tap it again on the checklist."),
    describe="The break's checklist is changed",
    roles=FLOOR,
)
def tick(context: Context, *, task: str, done: bool) -> NoDetails:
    others = [key for key in context.tournament.ticked if key != task]
    context.tournament.ticked = [*others[-50:], task] if done else others
    context.routine = True
    return {}


def _chips_to_race(tournament: Tournament, position: int, total: int) -> tuple[int, int] | None:
    """Return the values of the smallest chip that leaves in this break and the smallest left."""
    schedule = tournament.schedule
    gone = chips.colour_ups(schedule, chips.in_use(schedule, tournament.chips), total).get(position)
    left = chips.on_the_tables(schedule, tournament.chips, position, total)
    return (gone[0].value, left[0].value) if gone else None
