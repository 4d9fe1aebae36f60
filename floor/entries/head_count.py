"""The clock alone: a head count takes the place of names, seats and places."""

from floor import finishing
from players import entries
from players.money import sales
from poker.event.offers import Sale
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command

EVENTS = ("out", "in", "rebuy", "add_on", "no_show")


def begin(context: Context, *, heads: int) -> Details:
    context.tournament.head_count = {"live": heads, Sale.BUY_IN: heads}
    return {}


def count(
    context: Context, *, event: str, live: int | None = None, override: bool = False
) -> Details:
    """`live` is how many the sender saw, so that two people count one player out once."""
    tournament = context.tournament
    if tournament.head_count is None:
        raise Refusal("This tournament has names. Tap the player instead.")
    if event not in ("in", "no_show"):
        context.require_running()
    context.require_unfinished()
    if live not in (None, tournament.head_count["live"]):
        raise Refusal("Somebody has just changed the count. Look again.")
    overridden = False
    if event == "out":
        change = {"live": -1}
    elif event == "no_show":
        change = {"live": -1, Sale.BUY_IN: -1}
    else:
        entry = Sale.LATE_ENTRY if tournament.started_at else Sale.BUY_IN
        sale, joining = entry if event == "in" else Sale(event), int(event == "in")
        overridden = sales.require_open(context, sale, override=override, newcomers=joining)
        change = {"live": joining, sale: 1}
    _add(context, change, may_end=event == "out")
    return {
        "event": event,
        "change": change,
        "live": tournament.head_count["live"],
        "overridden": overridden,
    }


def undo_count(context: Context, command: Command) -> None:
    if command.details["event"] != "out":
        context.require_unfinished()
    finishing.reopen(context)
    _add(context, {name: -n for name, n in command.details["change"].items()}, may_end=False)


def _add(context: Context, change: dict[str, int], *, may_end: bool) -> None:
    before = context.tournament.head_count
    after = context.tournament.head_count = before | {
        k: before.get(k, 0) + n for k, n in change.items()
    }
    if min(after.values()) < 0 or (after["live"] < 2 and not may_end):
        raise Refusal("That would leave too few players. Undo a later count first.")
    if entries.totals(context.tournament).entries > entries.MAX_ENTRIES:
        raise Refusal(f"A tournament holds at most {entries.MAX_ENTRIES:,} players.")
    if after["live"] == 1:
        finishing.stop(context)
