"""The commands that correct the order in which players went out, while play goes on."""

from common.forms.argument_forms import TwoEntriesForm
from players import entries, placings
from players.models import Elimination
from players.models.json_types import ExitOrder
from players.results import knockouts
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.models import Command

KINDS = ("swap_places", "tie_places", "place_above")
CLASHES = (Clash((*KINDS, "correct_bust"), same="player"),)


class PlaceChange(SideEffects):
    entry: int
    other: int
    before: list[tuple[int, ExitOrder | None]]  # each changed elimination, with its old `corrected`


def undo_place_change(context: Context, command: Command, details: PlaceChange) -> SideEffects:
    _require_unfrozen(context)
    if followed_by(command, *KINDS):
        raise Refusal("The places have been corrected again since. Undo the later change first.")
    places = placings.places(context.tournament)
    for elimination, corrected in details["before"]:
        Elimination.objects.filter(pk=elimination).update(corrected=corrected)
    side_effects = knockouts.uncredit_impossible(context.tournament, places)
    knockouts.credit_again(command)
    return side_effects


@command(
    "swap_places",
    form=TwoEntriesForm,
    undo=undo_place_change,
    describe="{name} and {other_name} swap places",
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=CLASHES,
)
def swap_places(context: Context, *, entry: int, other: int) -> PlaceChange:
    ours, theirs = _exit_orders(context, entry, other)
    if ours == theirs:
        raise Refusal("Those two are tied. Place one above the other instead.")
    return _reorder(context, entry, other, {entry: theirs, other: ours})


@command(
    "tie_places",
    form=TwoEntriesForm,
    undo=undo_place_change,
    describe="{name} ties with {other_name}",
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=CLASHES,
)
def tie_places(context: Context, *, entry: int, other: int) -> PlaceChange:
    ours, theirs = _exit_orders(context, entry, other)
    if ours == theirs:
        raise Refusal("Those two are already tied.")
    return _reorder(context, entry, other, {entry: theirs})


@command(
    "place_above",
    form=TwoEntriesForm,
    undo=undo_place_change,
    describe="{name} is placed just above {other_name}",
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=CLASHES,
)
def place_above(context: Context, *, entry: int, other: int) -> PlaceChange:
    """Place `entry` directly above `other`.

    Anyone who went out in the same hand as `other`, and placed higher, stays above them both.
    """
    _, (when, stack) = _exit_orders(context, entry, other)
    moved_up = {
        rival: (when, their_stack + 1)
        for rival, (their_when, their_stack) in placings.order(context.tournament).items()
        if their_when == when and their_stack > stack
    }
    return _reorder(context, entry, other, moved_up | {entry: (when, stack + 1)})


def _exit_orders(context: Context, entry: int, other: int) -> tuple[ExitOrder, ExitOrder]:
    _require_unfrozen(context)
    order = placings.order(context.tournament)
    if entry == other:
        raise Refusal("Choose two different players.")
    for each in (entry, other):
        if each not in order:
            name = entries.find(context.tournament, each).name
            raise Refusal(f"{name} did not go out. If the wrong player was busted, undo that bust.")
    return order[entry], order[other]


def _reorder(context: Context, entry: int, other: int, orders: dict[int, ExitOrder]) -> PlaceChange:
    """Give each entry in `orders` its new position in the order of exits."""
    eliminations = list(placings.eliminations(context.tournament).filter(entry__in=orders))
    places = placings.places(context.tournament)
    before = [(elimination.pk, elimination.corrected) for elimination in eliminations]
    for elimination in eliminations:
        elimination.corrected = orders[elimination.entry_id]
    Elimination.objects.bulk_update(eliminations, ["corrected"])
    side_effects = knockouts.uncredit_impossible(context.tournament, places)
    return {"entry": entry, "other": other, "before": before, **side_effects}


def _require_unfrozen(context: Context) -> None:
    if context.tournament.finished_at:
        raise Refusal("The results are frozen. Correct them, with a reason, on the results page.")
