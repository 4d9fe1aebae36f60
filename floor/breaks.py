"""A break's checklist, and its chip race."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, TypedDict

from django import forms

from common.base_form import Form
from common.fields import ByEntryField, ChipsField, IdsField
from floor.planning import chip_supply
from players import chip_demand, entries
from poker.amounts import parse_chips
from poker.event import chips
from poker.event.offers import EXTRAS
from poker.event.schedules import level_played
from poker.refusal import Refusal
from poker.words import capitalised, listed
from tables import chip_counts, seats
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import FLOOR, Final, command
from tournaments.models import Command, Tournament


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
        todo["colour"] = (
            chips.colour_up_words(schedule, tournament.chips, total).get(at, "Colour up nothing"),
            chip_supply.for_colour_up(tournament, totals, at, now),
        )
    level = level_played(schedule, at)
    tasks = [
        Task(f"{level} {key}", *words, f"{level} {key}" in tournament.ticked)
        for key, words in todo.items()
    ]
    raced = _tables_raced(tournament, race[0]) if race else set()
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


def read_spares(spares: Mapping[int, str]) -> dict[int, int]:
    return {entry: count for entry, text in spares.items() if (count := parse_chips(text))}


class RaceForm(Form):
    table = forms.IntegerField()
    old = ChipsField()
    new = ChipsField()
    spares = ByEntryField()
    winners = IdsField()
    rescued = ChipsField(required=False, min_value=0, max_value=10)


class Race(TypedDict):
    table: int
    old: int  # the value of the chip that is raced off
    change: int  # in the total of the chips in play
    counts: list[chip_counts.StackChange]


def undo_race(context: Context, command: Command, details: Race) -> None:
    chip_counts.restore_stacks(context, details["counts"])
    context.tournament.chips_raced -= details["change"]


@command(
    "chip_race",
    form=RaceForm,
    undo=undo_race,
    describe="The {old:,}s are raced at {table}: the chips in play change by {change:+,}",
    roles=FLOOR,
    public=True,
)
def chip_race(
    context: Context,
    *,
    table: int,
    old: int,
    new: int,
    spares: Mapping[int, str],
    winners: Sequence[int] = (),
    rescued: int | None = None,
) -> Race:
    """Record a table's race of `old` chips for `new` ones. `spares` are each entry's odd chips.

    With no `winners`, it corrects the total of the chips in play and leaves the stacks alone.
    """
    context.require_running()
    row, racing = seats.find_table(context.tournament, table), read_spares(spares)
    if table in _tables_raced(context.tournament, old):
        raise Refusal(
            f"{capitalised(row.label)} has raced its {old:,}s already. Undo that in the log first."
        )
    players = {entry: seats.seated_entry(row, entry) for entry in racing}
    for player in players.values():
        entries.require_live(player)
    result = chips.race(list(racing.values()), old=old, new=new)
    if winners and (len(winners) != result.won or not set(winners) <= racing.keys()):
        raise Refusal(f"Tick just {result.won} of those who raced, or none.")
    after = {
        player: player.stack - racing[entry] * old + (entry in winners) * new
        for entry, player in players.items()
        if winners or not result.won
    }
    rescued = max(rescued or 0, sum(stack <= 0 for stack in after.values()))
    change = chips.race(list(racing.values()), old=old, new=new, rescued=rescued).change
    context.tournament.chips_raced += change
    moved = chip_counts.set_stacks(
        context, {p: stack if stack > 0 else new for p, stack in after.items()}
    )
    return {"table": table, "old": old, "change": change, "counts": moved}


def _chips_to_race(tournament: Tournament, position: int, total: int) -> tuple[int, int] | None:
    """Return the values of the smallest chip that leaves in this break and the smallest left."""
    schedule = tournament.schedule
    gone = chips.colour_ups(schedule, chips.in_use(schedule, tournament.chips), total).get(position)
    left = chips.on_the_tables(schedule, tournament.chips, position, total)
    return (gone[0].value, left[0].value) if gone else None


def _tables_raced(tournament: Tournament, old: int) -> set[int]:
    """Return the numbers of the tables that have raced off this chip."""
    rows = in_effect(tournament).filter(kind="chip_race", details__old=old)
    races: list[Race] = list(rows.values_list("details", flat=True))
    return {race["table"] for race in races}
