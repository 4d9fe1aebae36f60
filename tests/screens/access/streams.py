"""The two halves of a stream, without a socket: Django's ticket, and the gateway."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from screens.live.gateway import TICKETS
from screens.live.redraws import Refresher


def tickets(client, path):
    """What Django leaves for the gateway, which streams to whoever has one."""
    left = []
    client.get(path, headers={"Accept": "text/event-stream"}, **{"asgi.scope": {TICKETS: left}})
    return left


class Stream:
    def __init__(self, client, path):
        [(tournament, self._audience)] = tickets(client, path)
        self._refresher, self._sent = Refresher(tournament), []
        assert self.latest()

    def latest(self):
        """None once it has been withdrawn."""
        watching = {self._audience: bool(self._sent)}
        self._refresher.refresh(watching, lambda _, snapshot: self._sent.append(snapshot))
        return self._sent[-1]


def through(gateway, pieces=(), headers=(), path="/"):
    """The status and the body that it answers with. `pieces` are read only as they are wanted."""
    sent, pieces, has_ended = [], iter(pieces), False

    async def receive():
        nonlocal has_ended
        if has_ended:
            await asyncio.Event().wait()
        piece = next(pieces, b"")
        has_ended = not piece
        return {"type": "http.request", "body": piece, "more_body": not has_ended}

    async def send(message):
        sent.append(message)

    async def ask():
        async with asyncio.timeout(5):
            await gateway({"type": "http", "path": path, "headers": list(headers)}, receive, send)

    # The browser tests leave an event loop running on the main thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, ask()).result()
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)


def answering(status, body=b"", ticket=None):
    """In place of Django."""

    async def django(scope, receive, send):
        scope[TICKETS].extend([ticket] if ticket else [])
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body", "body": body})

    return django
