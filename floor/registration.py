"""Entries, late or not, and taking one back."""

from collections.abc import Sequence

from players import entries
from players.models import Entry
from poker.event.seating import chair_at_a_new_table
from poker.refusal import Refusal
from tables import seats
from tournaments.journal import Context, Details
from tournaments.models import Command, Tournament


def enter(context: Context, *, name: str) -> Details:
    details = enter_many(context, names=[name])
    return details | {"entry": details["entries"][0]}


def enter_many(context: Context, *, names: Sequence[str]) -> Details:
    context.require_unfinished()
    newcomers = entries.register(context, names)
    free = sum(len(table.free) for table in seats.room(context.tournament).values() if table.taken)
    # Before the start, a fresh draw beats opening a table for one or two.
    drawn = not context.tournament.started_at and len(newcomers) > free and _can_grow(context)
    if drawn:
        seats.draw(context)
    chairs = [] if drawn else [seats.seat(context, entry) for entry in newcomers]
    return {"entries": [entry.pk for entry in newcomers], "chairs": chairs, "drawn": drawn}


def withdraw(context: Context, *, entry: int) -> Details:
    """Refund someone who has not played; they get no place."""
    chair = _withdraw(context, entries.find(context.tournament, entry))
    return {"entry": entry, "chair": chair, "refund": context.tournament.buy_in}


def undo_entries(context: Context, command: Command) -> None:
    for entry in entries.field(context.tournament).filter(pk__in=command.details["entries"]):
        _withdraw(context, entry)


def undo_withdrawal(context: Context, command: Command) -> None:
    context.require_unfinished()
    entry = Entry.objects.get(pk=command.details["entry"])
    if entries.field(context.tournament).filter(player=entry.player).exists():
        raise Refusal(f"{entry.name} has entered again since, and is already in.")
    entry.status = Entry.Status.LIVE
    entry.save()
    seats.seat(context, entry, back_to=command.details["chair"])


def has_played(tournament: Tournament, entry: Entry) -> bool:
    """As far as the records show; where nobody enters hands, they may not."""
    touched = entry.stack != tournament.starting_stack or entry.purchases.count() > 1
    return touched or entry.penalties.exists()


def _withdraw(context: Context, entry: Entry) -> tuple[int, int, bool] | None:
    tournament = context.tournament
    context.require_unfinished()
    if entry.status == Entry.Status.OUT:
        raise Refusal(f"{entry.name} has played and is out. Undo the bust first.")
    if has_played(tournament, entry):
        raise Refusal(f"{entry.name} has played, so the buy-in stays. Bust them out instead.")
    if tournament.started_at and entries.live(tournament).count() <= 2:
        raise Refusal("That would leave one player and end the tournament. Bust them out instead.")
    chair = seats.unseat(entry)
    entry.status = Entry.Status.WITHDRAWN
    entry.save()
    return chair


def _can_grow(context: Context) -> bool:
    room = list(seats.room(context.tournament).values())
    return chair_at_a_new_table(room, context.tournament.most_tables) is not None
