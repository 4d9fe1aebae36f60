"""Keep the screens of each watched tournament up to date, within this process."""

import asyncio
import contextlib
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from math import inf

from django.db import Error, connection
from django.utils import timezone

from common import languages
from screens.live import notifications, snapshots
from screens.live.redraws import Refresher
from screens.live.snapshots import Audience
from tournaments.commands import journal

_POLL_SECONDS = 1.0  # The poll catches missed notifications, and a laptop that has slept.
_HEARTBEAT_SECONDS = 10  # static/js/es5/stream.js reconnects when it misses two
_TO_SEND_SECONDS = 0.0003  # The event loop needs Python's lock to send what has been drawn.
_logger = logging.getLogger(__name__)
# One thread with one database connection does every redraw that no command's thread does.
_renderer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="snapshots")


class Screen:
    """One open stream. It keeps only the latest event, so a slow reader costs no memory."""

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

    def show(self, event: bytes | None) -> None:
        """Queue a snapshot's event. None means that the screen's link has been withdrawn."""
        self.latest, self._is_news = event, True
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
        self._redrawing = threading.Lock()
        self._followed: Collection[Audience] = ()  # those that the last redraw kept up to date
        self.tasks = [
            self.loop.create_task(job) for job in (self._keep_fresh(), self._keep_alive())
        ]

    def is_concerned(self, table: int) -> bool:
        """A command at one table needs no redraw if no screen here shows that table."""
        is_watched = any(audience.table == table for audience in list(self.screens))
        return not table or is_watched or self.refresher.shows_button_of(table)

    def redraw_soon(self) -> None:
        self.loop.call_soon_threadsafe(self.wake.set)

    def redraw_now(self) -> None:
        """Redraw in the command's own thread, unless a redraw is under way.

        Handing over to another thread would take a fifth of a tap's time to the TV.
        """
        if not self._redrawing.acquire(blocking=False):
            return self.redraw_soon()
        try:
            with languages.speaking(languages.ENGLISH):
                self._redraw()
            is_done = self._seconds_to_wait() == _POLL_SECONDS
        except Exception:  # The command is saved. `_keep_fresh` tries again, and logs a failure.
            is_done = False
        finally:
            self._redrawing.release()
        if not is_done:
            self.redraw_soon()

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
                await self.loop.run_in_executor(_renderer, self._redraw_in_turn)
                wait = self._seconds_to_wait()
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

    def _seconds_to_wait(self) -> float:
        boundary = self.refresher.boundary
        return min(_POLL_SECONDS, (boundary - timezone.now()).total_seconds() if boundary else inf)

    def _redraw_in_turn(self) -> None:
        with self._redrawing:
            self._redraw()

    def _redraw(self) -> None:
        watching = {
            audience: audience in self._followed and audience in self.rendered
            for audience in list(self.screens)
        }
        self._followed = watching.keys()
        self.refresher.refresh(watching, self._push)

    def _push(self, audience: Audience, snapshot: bytes | None) -> None:
        self.loop.call_soon_threadsafe(self._show, audience, snapshot)
        if audience.screen == "tv":
            time.sleep(_TO_SEND_SECONDS)

    def _show(self, audience: Audience, snapshot: bytes | None) -> None:
        if screens := self.screens.get(audience):
            self.rendered[audience], event = snapshot, _event(snapshot)
            for screen in screens:
                screen.show(event)


def _event(snapshot: bytes | None) -> bytes | None:
    return snapshot and snapshots.event(snapshot, timezone.now())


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
            notifications.start(self._on_notice)
        if tournament_id not in self._channels:
            self._channels[tournament_id] = _Channel(tournament_id)
        channel, screen = self._channels[tournament_id], Screen()
        channel.screens[audience].add(screen)
        if audience in channel.rendered:
            screen.show(_event(channel.rendered[audience]))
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
                channel.rendered.pop(audience, None)
            if not channel.screens:
                for task in self._channels.pop(tournament_id).tasks:
                    task.cancel()

    def close(self) -> None:
        for channel in self._channels.values():
            for screen in set().union(*channel.screens.values()):
                screen.close()

    def _on_commit(self, tournament_id: int, table: int, **_: object) -> None:
        """This process has saved a command. This runs on that command's thread."""
        if (channel := self._channels.get(tournament_id)) and channel.is_concerned(table):
            channel.redraw_now()

    def _on_notice(self, tournament_id: int, table: int) -> None:
        """Another process has. This runs on the listener's thread."""
        if (channel := self._channels.get(tournament_id)) and channel.is_concerned(table):
            channel.redraw_soon()
