"""The command that records a table's chip race."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from django import forms

from common.forms.base_form import Form
from common.forms.fields import ByEntryField, ChipsField, IdsField
from players import entries
from poker.amounts import parse_chips
from poker.event import chips
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import capitalised
from tables import chip_counts, seats
from tournaments.commands.context import Context
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import FLOOR, command
from tournaments.models import Command, Tournament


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
    if table in tables_raced(context.tournament, old):
        raise Refusal(
            f"{capitalised(row.label)} has raced its {figure(old)}s already. "
            "Undo that in the log first."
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


def tables_raced(tournament: Tournament, old: int) -> set[int]:
    """Return the numbers of the tables that have raced off this chip."""
    rows = in_effect(tournament).filter(kind="chip_race", details__old=old)
    return {row.details_as(Race)["table"] for row in rows}
