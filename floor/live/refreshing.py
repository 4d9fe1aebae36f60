"""Work out which audiences a change concerns, and render each of them once."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db import Error, connection
from django.utils import timezone

from floor.live import snapshots
from floor.live.snapshots import Audience
from floor.screens.clock import next_boundary
from tournaments import journal, televisions
from tournaments.models import Tournament

Push = Callable[[Audience, bytes | None], None]

_BUTTONS = "where every button is"
_MOVES_BUTTON = ("deal", "undo")


class Seen(NamedTuple):
    """The state that the screens were last given."""

    sequence: int | None = None
    boundary: datetime | None = None
    tvs: list[televisions.Connected] | None = None


def refresh(tournament_id: int, seen: Seen, watching: Mapping[Audience, bool], push: Push) -> Seen:
    """`watching` says of each audience whether it has had a snapshot yet."""
    try:
        with journal.reading():
            tournament, now = Tournament.objects.get(pk=tournament_id), timezone.now()
            changed = _changed(tournament, seen, now)
            tvs = None
            # The TV goes first: the whole room is looking at it.
            for audience in sorted(watching, key=lambda audience: audience != snapshots.TV):
                stale = changed is None or _shows(audience) in changed or not watching[audience]
                if audience.screen == "console":
                    tvs = televisions.connected(tournament, now) if tvs is None else tvs
                    stale = stale or tvs != seen.tvs
                if stale:
                    content = snapshots.snapshot(tournament, audience, now)
                    push(audience, None if content is None else snapshots.encode(content))
            boundary = next_boundary(tournament, now) if changed is None else seen.boundary
            return Seen(tournament.sequence, boundary, tvs)
    except Error:
        connection.close()  # The next attempt connects afresh.
        raise


def _changed(tournament: Tournament, seen: Seen, now: datetime) -> set[object] | None:
    """Table numbers, and perhaps the buttons; None if every screen needs redrawing."""
    went_back = seen.sequence is None or tournament.sequence < seen.sequence  # by a restore
    if went_back or (seen.boundary and now >= seen.boundary):
        return None
    if tournament.sequence == seen.sequence:
        return set()
    since = tournament.commands.filter(sequence__gt=seen.sequence)
    changes = list(since.values_list("table", "table_only", "kind"))
    if not all(table_only for _, table_only, _ in changes):
        return None
    return {table for table, _, _ in changes} | {
        _BUTTONS for *_, kind in changes if kind in _MOVES_BUTTON
    }


def _shows(audience: Audience) -> object:
    # The floor's proposal names the next big blind, and the room draws the buttons.
    return _BUTTONS if audience.tab in ("floor", "room") else audience.table
