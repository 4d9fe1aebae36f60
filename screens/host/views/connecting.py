"""The page that helps to connect the TV and the phones."""

import sys
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render

from common import command_line, network
from screens import links, visitors
from screens.guards import house_page

SYSTEM = sys.platform


@house_page
@login_required
def page(request: HttpRequest) -> HttpResponse:
    url = links.shareable(request, "/").removesuffix("/")
    connected = visitors.connected()
    context = {
        "url": url,
        "address": url.removeprefix("http://"),
        "port": urlsplit(url).port or 80,
        "is_out_of_reach": _is_loopback(url),
        "listens_everywhere": bool(settings.OPEN_PORT),
        "others": [each for each in links.server_urls() if each != url and not _is_loopback(each)],
        "is_public": settings.IS_PUBLIC,
        "visitors": connected,
        "has_other_devices": not all(visitor.is_this_computer for visitor in connected),
        "system": SYSTEM,
        "program": "shuffleup" if command_line.IS_PACKAGED else "Python",
        "code": links.came_from(request),
    }
    return render(request, "host/connect.html", context)


def _is_loopback(url: str) -> bool:
    return split_domain_port(urlsplit(url).netloc)[0] in network.LOOPBACK
