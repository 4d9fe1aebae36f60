"""Read a request's body before Django sees it, and refuse one that is over the size limit.

A phone on bad Wi-Fi must not hold one of Django's threads while it uploads.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from screens import uploads

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_BODY = "shuffleup.body"


async def read_then(
    answer: Callable[[Scope], Awaitable[None]], scope: Scope, receive: Receive, send: Send
) -> None:
    """Read the body and pass it to `answer`, unless it is too large or the client disconnects."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    is_files = headers.get(b"content-type", "").startswith("multipart/")
    may_upload = is_files and uploads.is_permitted(scope["path"], headers.get(b"cookie", ""))
    most = settings.MOST_UPLOAD_BYTES if may_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    # The server has already refused a length that is not a number.
    if int(headers.get(b"content-length", 0)) <= most:
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            if not await _read(receive, body, most):
                return
            if body.tell() <= most:
                await answer(_with_length(scope, body.tell()) | {_BODY: body})
                return
    megabytes = most / 10**6
    message = f"That request is too large: the most is {megabytes:.3g} MB. Go back, and send less."
    if is_files and not may_upload:
        message += " A director can send more, from a page that has just been reloaded."
    plain = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": plain})
    await send({"type": "http.response.body", "body": message.encode()})


async def _read(receive: Receive, body: IO[bytes], most: int) -> bool:
    """Read until the body ends or passes the limit. Return False if the client disconnected."""
    while True:
        message = await receive()
        body.write(message.get("body", b""))
        if not message.get("more_body") or body.tell() > most:
            return bool(message["type"] == "http.request")


def _with_length(scope: Scope, length: int) -> Scope:
    """Set Content-Length. Django reads only that many bytes, and a chunked body lacks it."""
    framing = (b"content-length", b"transfer-encoding")
    others = [(name, value) for name, value in scope["headers"] if name not in framing]
    return scope | {"headers": [*others, (b"content-length", b"%d" % length)]}


def from_the_scope(django: WSGIApplication) -> WSGIApplication:
    """Give Django the body that has been read. It would otherwise ask the event loop for it."""

    def with_the_body(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = body = environ["asgi.scope"][_BODY]
        body.seek(0)
        return django(environ, start_response)

    return with_the_body
