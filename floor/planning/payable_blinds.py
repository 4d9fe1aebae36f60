"""Keep a tournament's blinds payable with its chips."""

from dataclasses import replace
from functools import partial

from poker.event import chips, games
from poker.event.chips import ChipSet
from poker.event.schedules import PRESETS, Antes, Period, level_number, preset_schedule
from poker.figures import figure
from tournaments import levels
from tournaments.commands import journal
from tournaments.commands.journal import Origin
from tournaments.models import Tournament

_MOST_STEPS = 1_000


def round_up(amount: int, chip_set: ChipSet) -> int:
    """Round up to an amount that these chips can pay. With no chips listed, nothing changes."""
    if not chip_set:
        return amount
    step, smallest = chips.unit(chip_set), chip_set[0].value
    first = max(smallest, amount + -amount % step)
    near = range(first, first + _MOST_STEPS * step, step)
    return next((n for n in near if chips.can_pay(n, chip_set)), amount + -amount % smallest)


def warning(tournament: Tournament, position: int = 0) -> str:
    """Warn of the first blind or ante, from that position on, that its chips cannot pay."""
    schedule, chip_set = tournament.schedule, tournament.chips
    for at, period in list(enumerate(schedule))[position:]:
        if odd := [n for n in period.amounts if round_up(n, chip_set) != n]:
            level = level_number(schedule, at)
            return f"Your chips cannot pay the {figure(odd[0])} in level {level}. Edit the levels."
    return ""


def refit(before: Tournament, origin: Origin) -> str:
    """Check the blinds after a change of chips, and return what to tell the host.

    Ready-made levels are generated again if play has not started. Any others only get a warning.
    `before` is the tournament as it was with the old chips.
    """
    tournament = journal.load(before.pk)
    fault = warning(tournament, tournament.clock_at(origin.clock()).position)
    if not fault or tournament.finished_at:
        return ""
    ready_made = (key for key in PRESETS if _preset(key, before) == tournament.schedule)
    key = None if tournament.started_at else next(ready_made, None)
    if key is None or (schedule := _preset(key, tournament)) == tournament.schedule:
        return fault
    rows = [levels.Row(None, period) for period in schedule]
    edit = partial(levels.edit, rows=rows, antes=tournament.antes, game=tournament.game)
    keyed = replace(origin, key=f"blinds {origin.key}")
    journal.run(tournament.pk, "edit_levels", edit, origin=keyed, request=None)
    first = schedule[0]
    return (
        "The blinds now suit your chips, "
        f"from {figure(first.small_blind)}/{figure(first.big_blind)}."
    )


def _preset(key: str, tournament: Tournament) -> list[Period]:
    blinds = preset_schedule(
        key,
        stack=tournament.starting_stack,
        antes=Antes(tournament.antes),
        payable=partial(round_up, chip_set=tournament.chips),
    )
    return games.carried_over(tournament.schedule, blinds)
