"""Work out which audiences a change concerns, and render each of them once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from math import inf
from typing import Any, NamedTuple

from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from common import transactions
from common.compiled_queries import prepared
from players.debts import open_debts
from players.leagues import final_draw
from players.results import night_points
from poker.event import balancing
from poker.event.clock import epoch_ms
from screens import links
from screens.live import snapshots, table_changes
from screens.live.snapshots import Audience
from screens.parts import player_lists
from screens.parts.clock import next_boundary
from screens.table.screen import page_data as table_screen
from tables import seats
from tables.hands import following
from tournaments import read_cache, televisions
from tournaments.clock_commands import PAUSE_KINDS
from tournaments.commands import journal
from tournaments.models import Command, Tournament

Push = Callable[[Audience, bytes | None], None]

_BUTTON_MOVING_KINDS = ("deal", "undo")
_BETWEEN_READING_STANDINGS = timedelta(seconds=5)


class _Changes(NamedTuple):
    everyone: bool  # Every screen is affected.
    is_a_pause: bool  # They are affected only by the clock stopping or running again.
    tables: set[int]  # those at which a command was given
    buttons: set[int]  # the tables whose dealer button may have moved


class Refresher:
    """Redraws one tournament's screens. It remembers what each was sent, to skip the unchanged."""

    def __init__(self, tournament_id: int) -> None:
        self._tournament_id = tournament_id
        self._surroundings: object = None
        self._forget()

    def _forget(self) -> None:
        self.boundary: datetime | None = None  # when the screens next change with no command
        self._sequence = -1
        self._anchor: object = None
        self._count = ""
        self._screens_on: object = []
        self._debts: list[open_debts.Debt] = []
        self._debts_read_at: datetime | None = None
        self._draw_changes: list[str] = []
        self._draw_read_at: datetime | None = None
        self._fingerprints: dict[int, object] = {}
        self._sitters: dict[int, list[seats.Sitter]] = {}
        self._on_the_tv: dict[str, Any] | None = None
        self._table_html: dict[int, str] = {}
        self._expiries: dict[Audience, float] = {}
        self._buttons_shown: dict[str, set[int]] = {}

    def shows_button_of(self, table: int) -> bool:
        return any(table in tables for tables in self._buttons_shown.values())

    def refresh(self, watching: Mapping[Audience, bool], push: Push) -> None:
        """Push new snapshots. `watching` maps each audience to whether it has had one yet."""
        try:
            with transactions.reading():
                tournament = read_cache.with_cache(journal.load(self._tournament_id))
                self._refresh(tournament, timezone.now(), watching, push)
        except Tournament.DoesNotExist:  # It has been deleted.
            self._forget()
            for audience in watching:
                push(audience, None)
        except Exception as error:
            self._forget()  # Only some screens were sent the change, so redraw all of them next.
            if isinstance(error, Error):
                connection.close()
            raise

    def _refresh(
        self, tournament: Tournament, now: datetime, watching: Mapping[Audience, bool], push: Push
    ) -> None:
        surroundings = _surroundings(tournament)
        if surroundings != self._surroundings or tournament.sequence < self._sequence:
            self._forget()
            self._surroundings = surroundings
        everyone, is_a_pause, tables, buttons = self._changes(tournament, now)
        drawn: dict[Audience, bytes] = {}

        def show(audience: Audience, html: str | None = None) -> None:
            if (key := audience.without_credentials) not in drawn:
                content = snapshots.content(tournament, key, now, html)
                drawn[key] = snapshots.encode(content)
                self._expiries[key] = content.get("expires") or inf
                if key.table is not None:
                    self._table_html[key.table] = content["html"]
            push(audience, drawn[key])

        def admitted(*screens: str) -> Iterator[Audience]:
            for audience in (each for each in watching if each.screen in screens):
                if snapshots.admits(tournament, audience):
                    yield audience
                else:
                    push(audience, None)

        # The TV goes first because the whole room sees it, and then dealers, who are mid-hand.
        earlier = self._on_the_tv
        self._on_the_tv = None if everyone else earlier
        for audience in admitted("tv"):
            if everyone or not watching[audience]:
                if is_a_pause and earlier:
                    self._on_the_tv = snapshots.with_the_clock(earlier, tournament, now)
                else:
                    self._on_the_tv = snapshots.content(tournament, snapshots.TV, now)
                push(audience, snapshots.encode(self._on_the_tv))

        by_screen: dict[str, list[Audience]] = defaultdict(list)
        for audience in admitted("dealer", "console", "phone"):
            by_screen[audience.screen].append(audience)

        clock_changed = everyone and self._clock_changed(tournament)
        count_changed = everyone and self._count_changed(tournament)
        if everyone and by_screen["dealer"]:
            tables |= self._changed_tables(tournament, now)
        elif everyone:
            self._fingerprints = {}
        for audience in by_screen["dealer"]:
            table = audience.table or 0
            if table in tables or not watching[audience] or table not in self._table_html:
                show(audience)
                self._sitters[table] = seats.sitters(tournament, table)
            elif clock_changed or (
                count_changed and table not in following.followed_tables(tournament)
            ):
                show(audience, self._table_html[table])

        screens_on = televisions.screens(tournament, now) if by_screen["console"] else []
        debts_changed = bool(by_screen["console"]) and self._debts_changed(
            tournament, now, everyone
        )
        draw_changed = bool(by_screen["console"]) and self._draw_changed(tournament, now, everyone)
        expired = {key for key, moment in self._expiries.items() if moment <= epoch_ms(now)}
        is_news = everyone or debts_changed or draw_changed or screens_on != self._screens_on
        for audience in by_screen["console"]:
            tabs = (audience.tab, "room") if audience.is_wide else (audience.tab,)
            moved = any(buttons & self._buttons_shown.get(tab, set()) for tab in tabs)
            has_expired = audience.without_credentials in expired
            if is_news or moved or has_expired or not watching[audience]:
                show(audience)
        for audience in by_screen["phone"]:
            if everyone or not watching[audience]:
                show(audience)

        self._sequence, self._screens_on = tournament.sequence, screens_on
        if everyone:
            self.boundary = next_boundary(tournament, now)
            self._buttons_shown = _buttons_shown(tournament)

    def _changes(self, tournament: Tournament, now: datetime) -> _Changes:
        """Sum up the commands since the last refresh."""
        if self._sequence < 0:
            return _Changes(True, False, set(), set())
        is_new = tournament.sequence > self._sequence
        changes = _commands_after(tournament, self._sequence) if is_new else []
        due = self.boundary is not None and now >= self.boundary
        for_everyone = [kind for _, table_only, kind in changes if not table_only]
        return _Changes(
            everyone=due or bool(for_everyone),
            is_a_pause=not due and bool(for_everyone) and set(for_everyone) <= set(PAUSE_KINDS),
            tables={table for table, _, _ in changes if table},
            buttons={table for table, _, kind in changes if table and kind in _BUTTON_MOVING_KINDS},
        )

    def _clock_changed(self, tournament: Tournament) -> bool:
        """The choice of sounds goes with the clock, since neither is part of the page."""
        before, self._anchor = self._anchor, (tournament.anchor, tournament.muted)
        return before != self._anchor

    def _count_changed(self, tournament: Tournament) -> bool:
        before, self._count = self._count, table_screen.player_count(tournament)
        return before != self._count

    def _debts_changed(self, tournament: Tournament, now: datetime, is_redrawn: bool) -> bool:
        """Other nights' commands change these. Between redraws they are read once a second."""
        second = now.replace(microsecond=0)
        if not is_redrawn and second == self._debts_read_at:
            return False
        before, self._debts = self._debts, open_debts.shown_at(tournament)
        self._debts_read_at = second
        return before != self._debts

    def _draw_changed(self, tournament: Tournament, now: datetime, is_redrawn: bool) -> bool:
        """A final's door tells of changes to the standings, which none of its own commands make."""
        read_at = self._draw_read_at
        is_fresh = not is_redrawn and read_at and abs(now - read_at) < _BETWEEN_READING_STANDINGS
        if is_fresh or tournament.started_at:
            return False
        before, self._draw_changes = self._draw_changes, final_draw.changes_at(tournament)
        self._draw_read_at = now
        return before != self._draw_changes

    def _changed_tables(self, tournament: Tournament, now: datetime) -> set[int]:
        """Return the tables whose screens a tournament-wide command may have changed."""
        sitters = seats.sitters_by_table(tournament)
        before, own = self._fingerprints, table_screen.fingerprints(tournament)
        shared = table_changes.fingerprints(tournament, now)
        self._fingerprints = {table: (each, own.get(table)) for table, each in shared.items()}
        return {
            table
            for table, fingerprint in self._fingerprints.items()
            if (fingerprint, sitters[table]) != (before.get(table), self._sitters.get(table))
            # The place of a player with no chips depends on every other table.
            or any(stack == 0 for *_, stack in sitters[table])
        }


def _surroundings(tournament: Tournament) -> object:
    """Return what can change any screen without a command."""
    scoring = night_points.fingerprint(tournament)
    return snapshots.restored(tournament), links.server_urls(), scoring


@prepared
def _commands_after(
    tournament: Tournament, sequence: int
) -> QuerySet[Command, tuple[int | None, bool, str]]:
    rows = Command.objects.filter(tournament=tournament, sequence__gt=sequence)
    return rows.values_list("table", "table_only", "kind")


def _buttons_shown(tournament: Tournament) -> dict[str, set[int]]:
    """Return, for each console tab, the tables whose dealer button affects what it shows.

    The Floor tab's proposal names the next big blind, and the Room tab draws every button.
    """
    room = seats.room(tournament)
    proposal = balancing.propose(list(room.values()), final_size=tournament.final_table_size)
    between = (proposal.table, proposal.to) if proposal and proposal.to else ()
    return {
        "floor": {table.number for table in between if table},
        "room": set() if player_lists.is_large_field(tournament) else set(room),
    }
