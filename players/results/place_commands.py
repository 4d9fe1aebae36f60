"""Correct the order in which players went out."""

from players import entries, placings
from players.models import Elimination
from players.results import knockouts
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command

KINDS = ("swap_places", "tie_places", "place_above")


def swap(context: Context, *, entry: int, other: int) -> Details:
    ours, theirs = _positions(context, entry, other)
    if ours == theirs:
        raise Refusal("Those two are tied. Place one above the other instead.")
    return _move(context, {entry: theirs, other: ours}) | {"entry": entry, "other": other}


def tie(context: Context, *, entry: int, other: int) -> Details:
    ours, theirs = _positions(context, entry, other)
    if ours == theirs:
        raise Refusal("Those two are already tied.")
    return _move(context, {entry: theirs}) | {"entry": entry, "other": other}


def place_above(context: Context, *, entry: int, other: int) -> Details:
    """Just above: whoever went out in the same hand as the other, but placed higher, stays so."""
    when, stack = _positions(context, entry, other)[1]
    order = placings.order(context.tournament)
    moved = {e: (when, s + 1) for e, (w, s) in order.items() if w == when and s > stack}
    return _move(context, moved | {entry: (when, stack + 1)}) | {"entry": entry, "other": other}


def undo(context: Context, command: Command) -> Details:
    _require_unfrozen(context)
    if followed_by(command, *KINDS):
        raise Refusal("The places have been corrected again since. Undo the later change first.")
    places = placings.places(context.tournament)
    for exit_, corrected in command.details["before"]:
        Elimination.objects.filter(pk=exit_).update(corrected=corrected)
    details = knockouts.uncredit_impossible(context.tournament, places)
    knockouts.credit_again(command)
    return details


def _positions(context: Context, *pair: int) -> list[tuple[int, int]]:
    _require_unfrozen(context)
    order = placings.order(context.tournament)
    if pair[0] == pair[1]:
        raise Refusal("Choose two different players.")
    for entry in pair:
        if entry not in order:
            name = entries.find(context.tournament, entry).name
            raise Refusal(f"{name} did not go out. If the wrong player was busted, undo that bust.")
    return [order[entry] for entry in pair]


def _move(context: Context, positions: dict[int, tuple[int, int]]) -> Details:
    exits = list(placings.eliminations(context.tournament).filter(entry__in=positions))
    places = placings.places(context.tournament)
    before = [[exit_.pk, exit_.corrected] for exit_ in exits]
    for exit_ in exits:
        exit_.corrected = positions[exit_.entry_id]
    Elimination.objects.bulk_update(exits, ["corrected"])
    return {"before": before} | knockouts.uncredit_impossible(context.tournament, places)


def _require_unfrozen(context: Context) -> None:
    if context.tournament.finished_at:
        raise Refusal("The results are frozen. Correct them, with a reason, on the results page.")
