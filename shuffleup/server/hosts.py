"""Middleware that answers only to this machine's own addresses, and to those in the settings.

Otherwise a web page could point a name of its own at this server, and read what it answers.
"""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

from common import network
from screens import visitors


class OwnHostsOnly:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.get_host())
        if not (validate_host(host, settings.NAMED_HOSTS) or network.is_own(host)):
            raise DisallowedHost(host)
        response = self._get_response(request)
        visitors.note(request, host)
        return response
