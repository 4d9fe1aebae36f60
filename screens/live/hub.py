"""Keep the screens of each watched tournament up to date, within this process."""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection
from django.utils import timezone

from screens.live import notifications
from screens.live.redraws import Refresher
from screens.live.snapshots import Audience
from tournaments.commands import journal

_POLL_SECONDS = 1.0  # The poll catches missed notifications, and a laptop that has slept.
_HEARTBEAT_SECONDS = 10  # static/js/es5/stream.js reconnects when it misses two
_logger = logging.getLogger(__name__)
# One thread with one database connection renders for every stream, however many there are.
_renderer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="snapshots")


class Screen:
    """One open stream. It keeps only the latest snapshot, so a slow reader costs no memory."""

    def __init__(self) -> None:
        self.latest: bytes | None = None
        self.closed = False
        self._is_news = False
        self._quiet_for = 0
        self._woken = asyncio.Event()

    async def next(self) -> bool:
        """Wait for a new snapshot. Return False if it is time for a heartbeat instead."""
        await self._woken.wait()
        self._woken.clear()
        is_news, self._is_news, self._quiet_for = self._is_news, False, 0
        return is_news

    def show(self, snapshot: bytes | None) -> None:
        """Queue a snapshot. None means that the screen's link has been withdrawn."""
        self.latest, self._is_news = snapshot, True
        self._woken.set()

    def count_quiet_second(self) -> None:
        self._quiet_for += 1
        if self._quiet_for >= _HEARTBEAT_SECONDS:
            self._woken.set()

    def close(self) -> None:
        self.closed = True
        self._woken.set()


class _Channel:
    """The screens of one tournament."""

    def __init__(self, tournament_id: int) -> None:
        self.screens: dict[Audience, set[Screen]] = defaultdict(set)
        self.rendered: dict[Audience, bytes | None] = {}
        self.refresher = Refresher(tournament_id)
        self.wake = asyncio.Event()
        self.loop = asyncio.get_running_loop()
        self.tasks = [
            self.loop.create_task(job) for job in (self._keep_fresh(), self._keep_alive())
        ]

    def on_command(self, table: int) -> None:
        """Refresh after a command, unless it was at a table that no screen here shows."""
        is_watched = any(audience.table == table for audience in self.screens)
        if not table or is_watched or self.refresher.shows_button_of(table):
            self.wake.set()

    async def _keep_alive(self) -> None:
        """Time every screen's heartbeat. Separate timers would need resetting at each snapshot."""
        while True:
            await asyncio.sleep(1)
            for screens in self.screens.values():
                for screen in screens:
                    screen.count_quiet_second()

    async def _keep_fresh(self) -> None:
        is_failing = False
        while True:
            self.wake.clear()
            wait = _POLL_SECONDS
            try:
                await self._refresh()
                if self.refresher.boundary:
                    wait = min(wait, (self.refresher.boundary - timezone.now()).total_seconds())
                is_failing = False
            except Exception as error:
                if not is_failing:  # Log once for each outage, not once a second.
                    _logger.error(
                        "Could not refresh the screens", exc_info=not isinstance(error, Error)
                    )
                is_failing = True
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self.wake.wait()

    async def _refresh(self) -> None:
        def push(audience: Audience, snapshot: bytes | None) -> None:
            self.loop.call_soon_threadsafe(self._show, audience, snapshot)

        for audience in self.rendered.keys() - self.screens.keys():
            del self.rendered[audience]
        watching = {audience: audience in self.rendered for audience in self.screens}
        await self.loop.run_in_executor(_renderer, self.refresher.refresh, watching, push)

    def _show(self, audience: Audience, snapshot: bytes | None) -> None:
        self.rendered[audience] = snapshot
        for screen in self.screens.get(audience, ()):
            screen.show(snapshot)


class Hub:
    def __init__(self) -> None:
        self._channels: dict[int, _Channel] = {}
        self.streams = 0
        self._is_listening = False
        journal.committed.connect(self._on_commit)

    @contextlib.contextmanager
    def watch(self, tournament_id: int, audience: Audience) -> Iterator[Screen]:
        if connection.vendor == "postgresql" and not self._is_listening:
            self._is_listening = True
            notifications.start(self._on_commit)
        if tournament_id not in self._channels:
            self._channels[tournament_id] = _Channel(tournament_id)
        channel, screen = self._channels[tournament_id], Screen()
        channel.screens[audience].add(screen)
        if audience in channel.rendered:
            screen.show(channel.rendered[audience])
        else:
            channel.wake.set()
        self.streams += 1
        try:
            yield screen
        finally:
            self.streams -= 1
            channel.screens[audience].discard(screen)
            if not channel.screens[audience]:
                del channel.screens[audience]
            if not channel.screens:
                for task in self._channels.pop(tournament_id).tasks:
                    task.cancel()

    def close(self) -> None:
        for channel in self._channels.values():
            for screen in set().union(*channel.screens.values()):
                screen.close()

    def _on_commit(self, tournament_id: int, table: int, **_: object) -> None:
        """Wake the tournament's channel. This runs on a request's thread, or on the listener's."""
        if channel := self._channels.get(tournament_id):
            channel.loop.call_soon_threadsafe(channel.on_command, table)
