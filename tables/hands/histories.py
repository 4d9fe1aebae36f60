"""A table's finished hands, to review and to export."""

from collections.abc import Iterable

import tomli_w
from django.db.models import QuerySet

from players.models import Entry
from poker.files import phh_export
from poker.files.phh import Record
from poker.refusal import Refusal
from tables.hands import stored_hands
from tables.models import Hand, Table


def finished(table: Table) -> QuerySet[Hand]:
    return stored_hands.dealt(table).filter(status=Hand.Status.SETTLED)


def names(table: Table) -> dict[int, str]:
    """Return the name of every entry in the table's tournament, by its id."""
    entries = Entry.objects.filter(tournament=table.tournament_id)
    return dict(entries.values_list("pk", "player__name"))


def as_phh(hand: Hand, by_entry: dict[int, str]) -> Record:
    if hand.uncounted:
        raise Refusal("PHH needs every stack, and some were not counted.")
    table, outcome = hand.table, stored_hands.outcome(hand)
    setup = stored_hands.setup_of(hand, [by_entry[entry] for entry in hand.entries])
    day = hand.started_at.astimezone(table.tournament.zone)
    return phh_export.record(setup, outcome.story, outcome.board, outcome.stacks) | {
        "event": table.tournament.name,
        "year": day.year,
        "month": day.month,
        "day": day.day,
        "table": table.number,
        "hand": hand.number,
        "level": hand.level,
        "seats": hand.seats,
    }


def export(table: Table, rows: Iterable[Hand]) -> str:
    """Return the text of a .phhs file. A hand that the format cannot hold becomes a comment."""
    by_entry, parts = names(table), []
    for hand in rows:
        try:
            parts.append(tomli_w.dumps({str(hand.number): as_phh(hand, by_entry)}))
        except Refusal as refusal:
            parts.append(f"# Hand {hand.number} is left out. {refusal}\n")
    return "\n".join(parts)
