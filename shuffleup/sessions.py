"""Sessions that say so when they cannot be saved."""

import logging

from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_MESSAGE = "The database is not answering, or its disk is full. Try again in a moment."
_logger = logging.getLogger(__name__)


class SessionMiddleware(middleware.SessionMiddleware):
    """A session is saved after the view, too late for the guard's `process_exception`."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except (OperationalError, InterfaceError, SessionInterrupted) as error:
            if not _began_in_the_database(error):
                raise
            _logger.error("The database failed to save a session")
            return render(request, "refused.html", {"message": _MESSAGE}, status=503)


def _began_in_the_database(error: BaseException | None) -> bool:
    """Django takes any failure to update a session to mean that it has been deleted."""
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__context__
    return error is not None
