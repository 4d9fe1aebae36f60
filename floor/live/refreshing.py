"""Work out which audiences a change concerns, and render each of them once."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db import Error, connection
from django.utils import timezone

from floor.live import snapshots
from floor.live.snapshots import Audience
from floor.screens.clock import next_boundary
from tournaments import journal
from tournaments.models import Tournament

Push = Callable[[Audience, bytes | None], None]


class Seen(NamedTuple):
    """The state that the screens were last given."""

    sequence: int | None = None
    boundary: datetime | None = None
    spotlight: object = None


def refresh(tournament_id: int, seen: Seen, watching: Mapping[Audience, bool], push: Push) -> Seen:
    """`watching` says of each audience whether it has had a snapshot yet."""
    try:
        with journal.reading():
            tournament, now = Tournament.objects.get(pk=tournament_id), timezone.now()
            tables = _changed_tables(tournament, seen, now)
            # The TV goes first: the whole room is looking at it.
            for audience in sorted(watching, key=lambda audience: audience != snapshots.TV):
                if tables is None or audience.table in tables or not watching[audience]:
                    content = snapshots.snapshot(tournament, audience, now)
                    push(audience, None if content is None else snapshots.encode(content))
            boundary = next_boundary(tournament, now) if tables is None else seen.boundary
            return Seen(tournament.sequence, boundary, tournament.spotlight)
    except Error:
        connection.close()  # The next attempt connects afresh.
        raise


def _changed_tables(tournament: Tournament, seen: Seen, now: datetime) -> set[int | None] | None:
    """The tables that need redrawing, or None if every screen does."""
    if seen.sequence is None or (seen.boundary and now >= seen.boundary):
        return None
    if tournament.sequence == seen.sequence:
        return set()
    if tournament.spotlight != seen.spotlight:
        return None
    since = tournament.commands.filter(sequence__gt=seen.sequence)
    changes = list(since.values_list("table", "table_only"))
    return {table for table, _ in changes} if all(only for _, only in changes) else None
