"""The clock alone: a head count takes the place of names, seats and places."""

from floor import finishing
from players.entries import MAX_ENTRIES
from poker.refusal import Refusal
from tournaments.journal import Context, Details
from tournaments.models import Command

# What each event adds to the counts.
EVENTS = {
    "out": {"live": -1},
    "in": {"live": 1, "entries": 1},
    "rebuy": {"rebuys": 1},
    "no_show": {"live": -1, "entries": -1},
}


def begin(context: Context, *, heads: int) -> Details:
    context.tournament.head_count = {"entries": heads, "live": heads, "rebuys": 0}
    return {}


def count(context: Context, *, event: str, live: int | None = None) -> Details:
    """`live` is how many the sender saw, so that two people count one player out once."""
    if context.tournament.head_count is None:
        raise Refusal("This tournament has names. Tap the player instead.")
    if event in ("out", "rebuy"):
        context.require_running()
    context.require_unfinished()
    if live not in (None, context.tournament.head_count["live"]):
        raise Refusal("Somebody has just changed the count. Look again.")
    if event == "no_show" and context.tournament.head_count["live"] <= 2:
        raise Refusal("A tournament needs two players.")
    _add(context, event, +1)
    return {"event": event, "live": context.tournament.head_count["live"]}


def undo_count(context: Context, command: Command) -> None:
    if command.details["event"] != "out":
        context.require_unfinished()
    if command.details["event"] == "in" and context.tournament.head_count["live"] <= 2:
        raise Refusal("That would leave one player. Undo a later count first.")
    finishing.reopen(context)
    _add(context, command.details["event"], -1)


def _add(context: Context, event: str, sign: int) -> None:
    before = context.tournament.head_count
    after = {name: n + sign * EVENTS[event].get(name, 0) for name, n in before.items()}
    if after["entries"] > MAX_ENTRIES:
        raise Refusal(f"A tournament holds at most {MAX_ENTRIES:,} players.")
    context.tournament.head_count = after
    if after["live"] == 1:
        finishing.stop(context)
