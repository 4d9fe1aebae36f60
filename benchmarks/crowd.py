"""Simulated screens and dealers, light enough to share two cores with the server."""

import asyncio
import json
import re
import time
import uuid
from collections.abc import Callable
from html import unescape
from typing import Any
from urllib.parse import urlencode

_BUFFER = memoryview(bytearray(2**16))  # Otherwise asyncio allocates 256 kB for each read.
_SEQUENCE = re.compile(rb'data: \{"now":\d+,"sequence":(\d+)')
_BUTTON = re.compile(r'<button[^>]*data-command="(do/\w+)" data-values="(.*?)"')


class Screen(asyncio.BufferedProtocol):
    """One event stream. It calls `on_snapshot` for each whole snapshot, and keeps the latest."""

    def __init__(self, request: bytes, on_snapshot: Callable[["Screen", int], None]) -> None:
        self._request, self._on_snapshot = request, on_snapshot
        self._pending = b""
        self.latest, self.sequence, self.is_lost = b"", 0, False

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        transport.write(self._request)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        *events, self._pending = (self._pending + _BUFFER[:nbytes]).split(b"\n\n")
        for event in events:
            if found := _SEQUENCE.search(event):
                self.latest, self.sequence = event[found.start() + 6 :], int(found[1])
                self._on_snapshot(self, self.sequence)

    def connection_lost(self, error: Exception | None) -> None:
        self.is_lost = True

    def next_tap(self) -> tuple[str, dict[str, Any]]:
        """Choose the dealer's next tap. Everyone calls to the flop, and then all but one fold."""
        html = json.loads(self.latest)["html"]
        offered = [(kind, json.loads(unescape(values))) for kind, values in _BUTTON.findall(html)]
        liked = ("fold", "check") if "· flop" in html else ("call", "check", "deal")
        by_verb = {values.get("verb", kind): (kind, values) for kind, values in reversed(offered)}
        wanted = (*liked, "deal", "do/deal", "do/knock_out")
        # A plain deal also works on the table screen, and where the screen asks to be picked up.
        kind, values = next((by_verb[verb] for verb in wanted if verb in by_verb), ("do/deal", {}))
        return kind, values | {"revision": re.findall(r'data-revision="(\d+)"', html)[0]}


class Crowd:
    def __init__(self, port: int, code: str, token: str) -> None:
        self.port, self.code, self.token = port, code, token

    async def watch(
        self, page: str, cookies: str, on_snapshot: Callable[[Screen, int], None]
    ) -> Screen:
        request = self._head("GET", page, {"Cookie": cookies, "Accept": "text/event-stream"})
        connect = asyncio.get_running_loop().create_connection
        return (await connect(lambda: Screen(request, on_snapshot), "127.0.0.1", self.port))[1]

    async def command(self, kind: str, **arguments: Any) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self.token}"}
        answer = await self._post(f"commands/{kind}", headers, json.dumps(arguments))
        reply: dict[str, Any] = json.loads(answer.partition(b"\r\n\r\n")[2])
        return reply

    async def tap(self, page: str, cookies: str, values: dict[str, Any]) -> int:
        """Send a dealer's tap. Return the command's number, or 0 if it was not saved."""
        csrf = re.findall(r"shuffleup_csrf=(\w+)", cookies)[0]
        headers = {
            "Cookie": cookies,
            "X-CSRFToken": csrf,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        saved = re.search(
            rb'"saved": \{"sequence": (\d+)', await self._post(page, headers, urlencode(values))
        )
        return int(saved[1]) if saved else 0

    async def _post(self, page: str, headers: dict[str, str], body: str) -> bytes:
        headers |= {
            "Idempotency-Key": uuid.uuid4().hex,
            "Content-Length": str(len(body)),
            "Connection": "close",
        }
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self._head("POST", page, headers) + body.encode())
        answer = await reader.read()
        writer.close()
        return answer

    def _head(self, method: str, page: str, headers: dict[str, str]) -> bytes:
        lines = [f"{method} /t/{self.code}/{page} HTTP/1.1", "Host: 127.0.0.1"]
        return "\r\n".join(
            [*lines, *(f"{k}: {v}" for k, v in headers.items() if v), "", ""]
        ).encode()


def milliseconds_since(began: float) -> float:
    return (time.perf_counter() - began) * 1000
