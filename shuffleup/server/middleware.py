"""Middleware that sets the content security policy, limits wrong codes and explains errors."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views import defaults

from common import languages
from poker.refusal import Refusal
from shuffleup.server import code_guessing
from tournaments import house
from tournaments.models import Tournament

# A table's seats are placed by inline style attributes. No script is ever inline.
# The picture of the results is drawn in the browser, and shown from a data: address.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; "
    "img-src 'self' data:; form-action 'self'; frame-ancestors 'none'"
)
_logger = logging.getLogger(__name__)


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if response.get("Content-Type", "").startswith("text/html") and response.status_code != 204:
            response["Content-Security-Policy"] = _POLICY
        return response

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        try:
            if code_guessing.is_refused(request):
                with _for_a_guest(request):
                    message = gettext(
                        "Too many wrong codes have been tried from here. Wait ten minutes."
                    )
                    return _error_response(request, 429, message)
        except (OperationalError, InterfaceError) as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return _error_response(request, 422, str(error))
        if isinstance(error, Tournament.DoesNotExist):  # It was there when the request began.
            return _error_response(request, 404, "That tournament has been deleted.")
        # Django raises UpdateError, with no message, when it cannot save an existing session.
        if isinstance(error, OperationalError | InterfaceError | UpdateError):
            cause = str(error).strip().partition("\n")[0] or "a session could not be saved"
            _logger.error("The database failed: %s", cause)
            return _error_response(
                request,
                503,
                "The database is not answering, or its disk is full. Try again in a moment.",
            )
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Explain a form that is too large. Our usual 400 page only gives advice about host names."""
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return _error_response(request, 413, "That request is too large. Go back, and send less.")
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    with _for_a_guest(request):
        response = defaults.page_not_found(request, exception)
    if request.resolver_match and request.resolver_match.url_name == "tv":
        # Nobody is at a TV to press a button when its night is deleted, or lost in a restore.
        response["Refresh"] = f"15; url={reverse('find-tv')}"
    return response


def _for_a_guest(request: HttpRequest) -> AbstractContextManager[None]:
    """Use the house's language. A night's own would show a guesser that its code exists."""
    is_guest = not (_is_a_program(request) or request.user.is_authenticated)
    return languages.speaking(house.current().language if is_guest else languages.ENGLISH)


def _is_a_program(request: HttpRequest) -> bool:
    return "/commands/" in request.path or request.path.endswith(".json")


def _error_response(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if _is_a_program(request):
        return JsonResponse({"error": message}, status=status)
    return render(request, "refused.html", {"message": message}, status=status)
