"""Permission to upload a large file, which the server can check before it reads the body.

A page that takes files gives a signed-in director a cookie, signed for that path and that
session. Checking it needs no database, so it holds up neither the event loop nor a thread.
"""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse, parse_cookie

from screens.guards import View

_COOKIE = "shuffleup_upload"
_LASTS = timedelta(hours=2)


def takes_files(view: View) -> View:
    """Decorate a view whose page may post large files."""

    @wraps(view)
    def permitting(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        if request.user.is_authenticated:
            response.set_cookie(
                _COOKIE,
                _signer(request.path, request.COOKIES).sign("files"),
                max_age=_LASTS,
                path=request.path,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Strict",
            )
        return response

    return permitting


def is_permitted(path: str, cookie_header: str) -> bool:
    cookies = parse_cookie(cookie_header)
    try:
        _signer(path, cookies).unsign(cookies.get(_COOKIE, ""), max_age=_LASTS)
    except BadSignature:
        return False
    return True


def _signer(path: str, cookies: dict[str, str]) -> TimestampSigner:
    return TimestampSigner(salt=ascii((_COOKIE, path, cookies.get(settings.SESSION_COOKIE_NAME))))
