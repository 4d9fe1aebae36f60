"""An ASGI wrapper that holds the streams' sockets, so that Django does not have to.

A Django view that streams keeps a thread and a database connection for each client. Here an
ordinary view checks access, adds a ticket (the tournament's id and the audience) to the ASGI scope
and returns. The wrapper then discards the view's response and streams that audience's snapshots.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from django.conf import settings
from django.utils import timezone

from poker.event.clock import epoch_ms
from screens.guards import WITHDRAWN
from screens.live import request_bodies
from screens.live.hub import Hub, Screen
from screens.live.request_bodies import Receive, Scope, Send
from screens.live.snapshots import Audience

TICKETS = "shuffleup.tickets"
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
        await request_bodies.read_then(partial(self._answer, receive, send), scope, receive, send)

    async def _answer(self, receive: Receive, send: Send, scope: Scope) -> None:
        tickets: list[tuple[int, Audience]] = []

        async def relayed(message: Mapping[str, Any]) -> None:
            if not tickets:
                await send(message)

        await self._django(scope | {TICKETS: tickets}, receive, relayed)
        if tickets and self._hub.streams >= settings.MOST_STREAMS:
            await send({"type": "http.response.start", "status": 503})
            await send(_chunk(b"Too many screens are open. This one will try again.", more=False))
        elif tickets:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            if not self._closing:
                with self._hub.watch(*tickets[0]) as screen:
                    await _stream(screen, receive, send)
            await send(_chunk(b"", more=False))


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
                await send(_chunk(screen.latest))
    finally:
        hung_up.cancel()


def _chunk(body: bytes, *, more: bool = True) -> dict[str, Any]:
    return {"type": "http.response.body", "body": body, "more_body": more}
