"""A break's checklist, and its chip race."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from players import entries
from poker.amounts import parse_chips
from poker.event import chips, stacks
from poker.event.offers import EXTRAS
from poker.event.schedules import level_played
from poker.refusal import Refusal
from poker.words import listed
from tables import counts, seats
from tournaments.journal import Context, Details, standing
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


def starting_chips(tournament: Tournament, players: int) -> stacks.Breakdown:
    """As designed; or else the handiest that the set allows, which the host may not have used."""
    by_value = {chip.value: chip for chip in tournament.chips}
    designed = [(by_value[v], count) for v, count in tournament.stack_chips if v in by_value]
    if stacks.value(designed) == tournament.starting_stack:
        return designed
    return stacks.break_down(tournament.starting_stack, tournament.chips, max(players, 1)) or []


def checklist(tournament: Tournament, totals: entries.Totals, now: datetime) -> Checklist | None:
    """For the break that is on the clock, or else the next one."""
    schedule, position = tournament.schedule, tournament.clock_at(now).position
    at = next((i for i in range(position, len(schedule)) if schedule[i].is_break), None)
    if at is None or tournament.finished_at:
        return None
    todo = {}
    if closing := [s.plural for s in EXTRAS if tournament.offer(s).last_position(schedule) == at]:
        todo["closing"] = f"Last call for {listed(closing)}", "They close when the break ends."
    race = _exchange(tournament, at)
    if race:
        todo["colour"] = (
            chips.colour_up_words(schedule, tournament.chips)[at],
            _fetch(tournament, totals, at),
        )
    level = level_played(schedule, at)
    tasks = [
        Task(f"{level} {key}", *words, f"{level} {key}" in tournament.ticked)
        for key, words in todo.items()
    ]
    raced = _raced(tournament, race[0]) if race else set()
    room = seats.room(tournament).values() if race else ()
    return Checklist(
        level, tasks, race, [(t.number, t.label, t.number in raced) for t in room if t.taken]
    )


def tick(context: Context, *, task: str, done: bool) -> Details:
    others = [key for key in context.tournament.ticked if key != task]
    context.tournament.ticked, context.routine = [*others[-50:], task] if done else others, True
    return {}


def read_spares(spares: Mapping[int, str]) -> dict[int, int]:
    return {entry: count for entry, text in spares.items() if (count := parse_chips(text))}


def chip_race(
    context: Context,
    *,
    table: int,
    old: int,
    new: int,
    spares: Mapping[int, str],
    winners: Sequence[int] = (),
    rescued: int | None = None,
) -> Details:
    """With no `winners` it corrects the chips in play, and leaves the stacks on record alone."""
    context.require_running()
    row, racing = seats.find_table(context.tournament, table), read_spares(spares)
    if table in _raced(context.tournament, old):
        raise Refusal(f"Table {table} has raced its {old:,}s already. Undo that in the log first.")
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
    moved = counts.set_stacks(
        context, {p: stack if stack > 0 else new for p, stack in after.items()}
    )
    return {"table": table, "old": old, "change": change, "counts": moved}


def undo_race(context: Context, command: Command) -> None:
    counts.undo_count(context, command)
    context.tournament.chips_raced -= command.details["change"]


def _exchange(tournament: Tournament, position: int) -> tuple[int, int] | None:
    schedule = tournament.schedule
    gone = chips.colour_ups(schedule, chips.in_use(schedule, tournament.chips)).get(position)
    left = chips.in_play(schedule, tournament.chips, position)
    return (gone[0].value, left[0].value) if gone else None


def _fetch(tournament: Tournament, totals: entries.Totals, position: int) -> str:
    dealt = {
        chip.value: n * totals.entries for chip, n in starting_chips(tournament, totals.entries)
    }
    if not dealt:
        return "List your chips, and this will say how many to fetch."
    chip, count = chips.to_fetch(tournament.schedule, tournament.chips, dealt, position)
    return f"Fetch about {count:,} {chip.plural}, or {count * chip.value:,} in any bigger chips."


def _raced(tournament: Tournament, old: int) -> set[int]:
    races = standing(tournament).filter(kind="chip_race", details__old=old)
    return {details["table"] for details in races.values_list("details", flat=True)}
