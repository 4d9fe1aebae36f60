"""Django's sessions in the database: quick to read, and plain about a failure to save."""

import logging
from datetime import datetime
from typing import Any

from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from common.compiled_queries import first, prepared

_MESSAGE = "The database is not answering, or its disk is full. Try again in a moment."
_logger = logging.getLogger(__name__)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """By a prepared query, since every tap reads one."""
        if stored := first(_unexpired(self.session_key or "", timezone.now())):
            return self.decode(*stored)
        return super().load()  # It forgets a key that has expired.


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")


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
