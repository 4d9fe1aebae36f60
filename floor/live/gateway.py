"""An ASGI wrapper that holds the streams' sockets, so that Django does not have to.

A Django view that streams keeps a thread and a database connection for each client. Here an
ordinary view authorises, leaves a ticket in the scope and finishes; the wrapper then takes over.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.utils import timezone

from floor.live import snapshots
from floor.live.hub import Hub, Screen
from floor.live.snapshots import Audience
from poker.event.clock import epoch_ms
from tournaments.pages import WITHDRAWN

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

TICKETS = "shuffleup.tickets"
_HEARTBEAT_SECONDS = 10  # static/js/es5/stream.js reconnects when it misses two
_TOO_LARGE = b"That request is too large: the most is %d MB. Go back, and send less."
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Gateway:
    def __init__(self, django: Callable[[Scope, Receive, Send], Awaitable[None]]) -> None:
        self._django = django
        self._hub = Hub()
        self._closing = False

    def close_streams(self) -> None:
        self._closing = True
        self._hub.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._django(scope, receive, send)
            return
        # The body is read first: a phone on bad Wi-Fi must not hold a thread while it uploads.
        is_upload = b"multipart/" in dict(scope["headers"]).get(b"content-type", b"")
        most = settings.MOST_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        unread = [await _whole_body(receive, most)]
        if len(unread[0]["body"]) > most:
            await send({"type": "http.response.start", "status": 413})
            await send(_chunk(_TOO_LARGE % (most // 10**6), more=False))
            return
        tickets: list[tuple[int, Audience]] = []

        async def replayed() -> Mapping[str, Any]:
            return unread.pop() if unread else await receive()

        async def relayed(message: Mapping[str, Any]) -> None:
            if not tickets:
                await send(message)

        await self._django(scope | {TICKETS: tickets}, replayed, relayed)
        if tickets:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            if not self._closing:
                with self._hub.watch(*tickets[0]) as screen:
                    await _stream(screen, receive, send)
            await send(_chunk(b"", more=False))


async def _whole_body(receive: Receive, most: int) -> Mapping[str, Any]:
    """One message with all of it, or with enough to show that it is over the limit."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > most:
            return {**message, "body": bytes(body)}


async def _stream(screen: Screen, receive: Receive, send: Send) -> None:
    hung_up = asyncio.ensure_future(receive())
    hung_up.add_done_callback(lambda _: screen.close())
    try:
        while True:
            try:
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await screen.changed.wait()
            except TimeoutError:
                await send(_chunk(b"event: time\ndata: %d\n\n" % epoch_ms(timezone.now())))
                continue
            screen.changed.clear()
            if screen.closed:
                return
            if screen.latest is None:
                await send(_chunk(WITHDRAWN))
                return
            await send(_chunk(snapshots.event(screen.latest, timezone.now())))
    finally:
        hung_up.cancel()


def _chunk(body: bytes, *, more: bool = True) -> dict[str, Any]:
    return {"type": "http.response.body", "body": body, "more_body": more}
