"""A number that is typed in place of names, which starts a head count."""

import re
from collections.abc import Sequence

from floor.entries import head_count, registration
from players.entries import MAX_ENTRIES
from players.models import Entry
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details, in_effect
from tournaments.models import Command


def typed(names: Sequence[str]) -> int:
    """How many, if these names are just a number such as "12" or "12 players". Otherwise 0."""
    found = re.fullmatch(r"(?i)(\d+)(?: players?)?", names[0]) if len(names) == 1 else None
    if found and not 2 <= int(found[1]) <= MAX_ENTRIES:
        raise Refusal(f"A tournament has from 2 to {MAX_ENTRIES:,} players.")
    return int(found[1]) if found else 0


def enter_or_count(
    context: Context, *, names: Sequence[str], players: Sequence[int] = (), **options: bool
) -> Details:
    """As on New tournament, a number is a head count for as long as nobody has entered.

    Only the console's form, which sends `ask`, means it so. A program may name a player "12".
    """
    tournament = context.tournament
    is_empty = (
        not tournament.head_count and not Entry.objects.filter(tournament=tournament).exists()
    )
    if not (heads := options.get("ask") and is_empty and typed(names)):
        return registration.enter_many(context, names=names, players=players, **options)
    if players:
        raise Refusal("Choose names or a head count, and not both.")
    head_count.begin(context, heads=heads)
    return {"heads": heads, "entries": []}


def undo(context: Context, command: Command) -> None:
    if "heads" not in command.details:
        registration.undo_entries(context, command)
    elif in_effect(context.tournament).filter(kind__in=("start", "count")).exists():
        raise Refusal("The count has been used since. Use One more or One never came instead.")
    else:
        context.tournament.head_count = None
