"""Render a whole screen once, for everyone who is looking at it."""

import json
import re
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.template import Context, Engine
from django.utils import timezone
from django.utils.safestring import mark_safe

from common.compiled_queries import first, prepared
from poker.event.clock import epoch_ms
from records.backups import archive
from screens.console import page_data as tabs
from screens.parts import clock
from screens.phone import page_data as phones
from screens.table import page_data
from screens.tv import page_data as tv
from tables import seats
from tables.models import Table
from tournaments.access import directors, roles
from tournaments.journal import Details
from tournaments.models import Job, Tournament
from tournaments.read_cache import once


class Audience(NamedTuple):
    screen: str  # tv, phone, dealer or console
    table: int | None = None
    tab: str = ""
    secret: str | None = None  # of the link that let them in
    director: tuple[int, str] | None = None  # as `signed_in` gives it
    code: str = ""  # of the tournament that they opened, whose id a restore may give to another

    @property
    def look(self) -> "Audience":
        """The same for all who see the same, whoever they are."""
        is_helper = self.screen == "console" and self.secret
        return self._replace(secret=roles.HELPER if is_helper else None, director=None, code="")


TV = Audience("tv")

_INDENTATION = re.compile(r"\n[ \n]+")


def signed_in(user: User | AnonymousUser) -> tuple[int, str] | None:
    """The account and its password's hash, since a stream must end when its session does."""
    return (user.pk, user.password) if isinstance(user, User) else None


def admits(tournament: Tournament, audience: Audience) -> bool:
    """False once their link is withdrawn, their password changed or their account removed."""
    if audience.code not in ("", tournament.code):
        return False
    if audience.director:
        return audience.director in _directors(tournament)
    if audience.secret in (None, tournament.helper_secret):
        return True
    return audience.secret == _dealers(tournament).get(audience.table or 0)


@once
def _directors(tournament: Tournament) -> set[tuple[int, str]]:
    return set(_accounts())


@prepared
def _accounts() -> QuerySet[User, tuple[int, str]]:
    return directors.directors().values_list("pk", "password")


@once
def _dealers(tournament: Tournament) -> dict[int, str]:
    return dict(_links(tournament))


@prepared
def _links(tournament: Tournament) -> QuerySet[Table, tuple[int, str]]:
    return Table.objects.filter(tournament=tournament).values_list("number", "dealer_secret")


@once
def restored(tournament: Tournament) -> int:
    """When a backup last replaced the data, or 0. The sequence alone cannot show that."""
    moment = first(_restores())
    return epoch_ms(moment[0]) if moment else 0


@prepared
def _restores() -> QuerySet[Job, tuple[datetime]]:
    return Job.objects.filter(kind=archive.RESTORE).values_list("touched_at")


def content(
    tournament: Tournament, audience: Audience, now: datetime, html: str | None = None
) -> Details:
    """It is shared, so it holds no key or token. `html` is a page known to be unchanged."""
    shared = {
        "sequence": tournament.sequence,
        "build": settings.BUILD,
        "restored": restored(tournament),
        "clock": clock.anchor(tournament, now),
    }
    if audience == TV:
        return shared | tv.snapshot(tournament, now)
    if html:
        return shared | {"html": html}
    if audience.screen == "phone":
        shared["marks"] = phones.marks(tournament, now)
        template, context = (
            f"phone/{audience.tab}.html",
            phones.tab(audience.tab, tournament, now),
        )
    elif audience.table is not None:
        table = seats.find_table(tournament, audience.table)
        template, context = "table/live.html", page_data.table_screen(tournament, table, now)
    else:
        template = f"console/{audience.tab}.html"
        context = tabs.tab(audience.tab, tournament, now, is_helper=bool(audience.secret))
    # The filters write every figure, so Django's slow search for a format would change none.
    unlocalised = Context(context | {"tournament": tournament}, use_l10n=False)
    with timezone.override(tournament.zone):
        html = Engine.get_default().get_template(template).render(unlocalised)
    # The templates' indentation would be up to half of what is sent.
    return shared | {"html": mark_safe(_INDENTATION.sub("\n", html))}


def encode(content: Details) -> bytes:
    """JSON keeps a line break in a name from ending the event."""
    return json.dumps(content, separators=(",", ":")).encode()


def event(encoded: bytes, now: datetime) -> bytes:
    """The time goes in last, so that one rendering can serve a screen that connects later."""
    return b'data: {"now":%d,%b\n\n' % (epoch_ms(now), encoded[1:])
