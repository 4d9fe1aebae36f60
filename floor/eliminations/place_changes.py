"""Record every place and prize that a command changes among those who are already out.

Places and prizes are derived, so a late entry, a rebuy or a tie changes figures that an earlier
message gave. The journal row keeps what changed, and its sentence announces it.
"""

from collections.abc import Callable
from functools import partial
from typing import cast

from common import languages
from floor.eliminations.bust_details import PlayerOut
from players import entries, placings
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.details import Details, SideEffects
from tournaments.commands.wording import MOST_NAMED
from tournaments.models import Tournament
from tournaments.words import prize_words

_Outcomes = dict[int, tuple[int, int, str]]  # by entry, the place, the money and the words


def run_and_record(
    tournament: Tournament, kind: str, perform: Callable[[], Details], *, is_undo: bool = False
) -> Details:
    """Perform a command of this kind, or its undo, and add what it changed to its details."""
    if not registry.find(kind).changes_places:
        return perform()
    before = _outcomes(tournament)
    details = perform()
    after = _outcomes(tournament)
    if is_undo:  # Whoever it puts out again is told their place afresh.
        before = dict.fromkeys(after, (0, 0, "")) | before
    busts = cast(list[PlayerOut], details.get("out", []))
    just_out = {out["entry"] for out in busts}
    for out in busts:
        out["place"], out["prize"], words = after[out["entry"]]
        if words:
            out["words"] = words
        out["tied"] = sorted(e for e in after.keys() - just_out if after[e][0] == out["place"])
    return {**details, **_changes(before, after)}


def recording(kind: str, command: Callable[..., Details]) -> Callable[..., Details]:
    """Wrap a command so that its details record the places and prizes that it changes."""

    def perform(context: Context, **arguments: object) -> Details:
        return run_and_record(context.tournament, kind, partial(command, context, **arguments))

    return perform


def _outcomes(tournament: Tournament) -> _Outcomes:
    if tournament.finished_at:
        rows = placings.results(tournament).values_list("entry", "place", "prize")
        placed = {entry: place for entry, place, _ in rows}
        won = {entry: prize for entry, _, prize in rows}
    elif placed := placings.places(tournament):
        won = placings.winnings(tournament, entries.totals(tournament).prizes, placed)
    else:
        return {}
    with languages.speaking(languages.ENGLISH):  # The words go in the journal.
        words = prize_words.won(tournament, placed)
    return {e: (place, won.get(e, 0), words.get(e, "")) for e, place in placed.items()}


def _changes(before: _Outcomes, after: _Outcomes) -> SideEffects:
    """Name a few players. Of many, name only those with a prize at stake, and count the rest."""
    changed = [e for e in before.keys() & after.keys() if before[e] != after[e]]
    changed.sort(key=lambda entry: (after[entry][0], entry))
    paid = [entry for entry in changed if any((*before[entry][1:], *after[entry][1:]))]
    named = changed if len(changed) <= MOST_NAMED else paid[:MOST_NAMED]
    details: SideEffects = {}
    if named:
        details["now_placed"] = [
            (entry, after[entry][0], after[entry][1] if entry in paid else None) for entry in named
        ]
    if winning := [(entry, after[entry][2]) for entry in named if after[entry][2]]:
        details["now_winning"] = winning
    if others := [entry for entry in changed if entry not in named]:
        steps = {after[entry][0] - before[entry][0] for entry in others}
        is_uniform = len(steps) == 1 and all(before[e][0] and e not in paid for e in others)
        details["others_placed"] = {"players": len(others), "down": steps.pop() * is_uniform}
    return details
