"""Django's sessions in the database, read by a prepared query: every tap reads one."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for (stored,) in _unexpired(self.session_key or "", timezone.now()):
            return self.decode(stored)
        return super().load()  # It forgets a key that has expired.


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")
