"""Addresses that lead back from a page, or that are shared with other devices."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def came_from(request: HttpRequest) -> str:
    """Return the code of the tournament that a page outside any tournament should link back to."""
    code = request.GET.get("code", "")
    return code if code.isascii() and code.isalnum() else ""


def shareable(request: HttpRequest, path: str) -> str:
    """Return a full URL that works on other devices, even if this page was opened on localhost."""
    host, _ = split_domain_port(request.get_host())
    if settings.PUBLIC_URL and host in ("localhost", "127.0.0.1", "[::1]"):
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)
