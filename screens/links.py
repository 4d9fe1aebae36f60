"""Addresses that lead back from a page, or that are shared with other devices."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from common import network


def came_from(request: HttpRequest) -> str:
    """Return the code of the tournament that a page outside any tournament should link back to."""
    code = request.GET.get("code", "")
    return code if code.isascii() and code.isalnum() else ""


def server_urls() -> list[str]:
    """Return the addresses at which other devices reach this server now, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if not settings.OPEN_PORT:
        return []
    return [f"http://{host}:{settings.OPEN_PORT}" for host in network.current().home_addresses]


def shareable(request: HttpRequest, path: str) -> str:
    """Return a full URL that works on other devices, even if this page was opened on localhost."""
    host, _ = split_domain_port(request.get_host())
    if host in network.LOOPBACK and (urls := server_urls()):
        return urls[0] + path
    return request.build_absolute_uri(path)
