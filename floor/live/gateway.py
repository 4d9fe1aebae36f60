"""An ASGI wrapper that holds the streams' sockets, so that Django does not have to.

A Django view that streams keeps a thread and a database connection for each client. Here an
ordinary view authorises, leaves a ticket in the scope and finishes; the wrapper then takes over.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from tempfile import SpooledTemporaryFile
from typing import IO, Any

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
_TOO_LARGE = b"That request is too large: the most is %d MB. Go back, and send less."
_PIECE = 2**18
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
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            most = _most_bytes(dict(scope["headers"]))
            if not await _read(receive, body, most):
                return
            if body.tell() > most:
                await send({"type": "http.response.start", "status": 413})
                await send(_chunk(_TOO_LARGE % (most // 10**6), more=False))
            else:
                await self._answer(scope, _replaying(body, receive), receive, send)

    async def _answer(self, scope: Scope, replayed: Receive, receive: Receive, send: Send) -> None:
        tickets: list[tuple[int, Audience]] = []

        async def relayed(message: Mapping[str, Any]) -> None:
            if not tickets:
                await send(message)

        await self._django(scope | {TICKETS: tickets}, replayed, relayed)
        if tickets and self._hub.streams >= settings.MOST_STREAMS:
            await send({"type": "http.response.start", "status": 503})
            await send(_chunk(b"Too many screens are open. This one will try again.", more=False))
        elif tickets:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            if not self._closing:
                with self._hub.watch(*tickets[0]) as screen:
                    await _stream(screen, receive, send)
            await send(_chunk(b"", more=False))


def _most_bytes(headers: Mapping[bytes, bytes]) -> int:
    has_a_session = settings.SESSION_COOKIE_NAME.encode() in headers.get(b"cookie", b"")
    if has_a_session and b"multipart/" in headers.get(b"content-type", b""):
        return settings.MOST_UPLOAD_BYTES
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE


async def _read(receive: Receive, body: IO[bytes], most: int) -> bool:
    """All of it, or enough to show that it is over the limit. False if the sender hung up."""
    while True:
        message = await receive()
        body.write(message.get("body", b""))
        if not message.get("more_body") or body.tell() > most:
            return bool(message["type"] == "http.request")


def _replaying(body: IO[bytes], receive: Receive) -> Receive:
    size, more = body.tell(), True
    body.seek(0)

    async def replayed() -> Mapping[str, Any]:
        nonlocal more
        if not more:
            return await receive()
        piece = body.read(_PIECE)
        more = body.tell() < size
        return {"type": "http.request", "body": piece, "more_body": more}

    return replayed


async def _stream(screen: Screen, receive: Receive, send: Send) -> None:
    hung_up = asyncio.ensure_future(receive())
    hung_up.add_done_callback(lambda _: screen.close())
    try:
        while True:
            is_news = await screen.next()
            if screen.closed:
                return
            if not is_news:
                await send(_chunk(b"event: time\ndata: %d\n\n" % epoch_ms(timezone.now())))
            elif screen.latest is None:
                await send(_chunk(WITHDRAWN))
                return
            else:
                await send(_chunk(snapshots.event(screen.latest, timezone.now())))
    finally:
        hung_up.cancel()


def _chunk(body: bytes, *, more: bool = True) -> dict[str, Any]:
    return {"type": "http.response.body", "body": body, "more_body": more}
