"""Build a snapshot: a whole screen, rendered once and sent to everyone who is looking at it."""

import json
import re
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import mark_safe

from common import dates, languages
from common.compiled_queries import prepared
from poker import figures
from poker.event.clock import epoch_ms
from records.backups import archive
from screens.console.page_data import console_tab
from screens.parts import clock
from screens.phone.page_data import checksums, phone_tab
from screens.table.page_data import dealer_screen
from screens.table.screen.page_data import player_count, table_screen
from screens.tv.page_data import tv_snapshot
from tables import seats
from tables.hands import following, stored_hands
from tables.models import Table
from tournaments.access import directors, roles
from tournaments.models import Tournament
from tournaments.read_cache import cached


class Audience(NamedTuple):
    """The screen that a stream shows, and the credentials that it was opened with."""

    screen: str  # tv, phone, dealer or console
    table: int | None = None
    tab: str = ""
    secret: str | None = None  # the secret of the helper's or dealer's link
    director: tuple[int, str] | None = None  # the result of `signed_in`
    code: str = ""  # the tournament's code, because a restore may give its id to another
    is_wide: bool = False  # the Floor tab on a laptop, which has room for more

    @property
    def without_credentials(self) -> "Audience":
        """Return a key that is equal for all audiences that get the same snapshot."""
        is_helper = self.screen == "console" and self.secret
        return self._replace(secret=roles.HELPER if is_helper else None, director=None, code="")


TV = Audience("tv")

_INDENTATION = re.compile(r"\n[ \n]+")


def signed_in(user: User | AnonymousUser) -> tuple[int, str] | None:
    """Return the user's id and password hash. A stream must end when a new password is set."""
    return (user.pk, user.password) if isinstance(user, User) else None


def admits(tournament: Tournament, audience: Audience) -> bool:
    """Return False once a viewer's link is withdrawn, password changed or account removed."""
    if audience.code not in ("", tournament.code):
        return False
    if audience.director:
        return audience.director in _directors(tournament)
    if audience.secret in (None, tournament.helper_secret):
        return True
    return audience.secret == _dealer_secrets(tournament).get(audience.table or 0)


@cached
def _directors(tournament: Tournament) -> set[tuple[int, str]]:
    return set(_accounts())


@prepared
def _accounts() -> QuerySet[User, tuple[int, str]]:
    return directors.directors().values_list("pk", "password")


@cached
def _dealer_secrets(tournament: Tournament) -> dict[int, str]:
    return dict(_links(tournament))


@prepared
def _links(tournament: Tournament) -> QuerySet[Table, tuple[int, str]]:
    return Table.objects.filter(tournament=tournament).values_list("number", "dealer_secret")


@cached
def restored(tournament: Tournament) -> int:
    """The sequence number cannot show a restore, so each snapshot carries its time."""
    return archive.last_restore()


def language_of(tournament: Tournament, audience: Audience) -> str:
    """Guests read the night's language. The console and the dealer's screen are in English."""
    if tournament.language == languages.ENGLISH or audience.screen == "console":
        return languages.ENGLISH
    is_dealing = audience.table and audience.table in following.followed_tables(tournament)
    return languages.ENGLISH if is_dealing else tournament.language


def content(
    tournament: Tournament, audience: Audience, now: datetime, html: str | None = None
) -> dict[str, Any]:
    """Return the audience's snapshot. It is shared, so it must hold no key or token.

    Pass `html` to reuse a page that is known not to have changed.
    """
    language = language_of(tournament, audience)
    with languages.with_figures_of(tournament), languages.speaking(language):
        return _content(tournament, audience, now, html)


def with_the_clock(
    earlier: dict[str, Any], tournament: Tournament, now: datetime
) -> dict[str, Any]:
    """Bring a TV's snapshot up to date, if nothing but the clock has changed since."""
    with languages.in_language_of(tournament):
        return earlier | {"sequence": tournament.sequence, "clock": clock.anchor(tournament, now)}


def _content(
    tournament: Tournament, audience: Audience, now: datetime, html: str | None
) -> dict[str, Any]:
    shared = {
        "sequence": tournament.sequence,
        "build": settings.BUILD,
        "restored": restored(tournament),
        "language": translation.get_language(),
        "figures": [*figures.marks()[:2], dates.clock_pattern()],  # for static/js/es5/clock.js
        "clock": clock.anchor(tournament, now),
    }
    if audience == TV:
        return shared | tv_snapshot(tournament, now)
    if audience.table is not None:
        shared["muted"] = tournament.muted
    if html:
        return shared | {"html": html, "players": player_count(tournament)}
    if audience.screen == "phone":
        shared["marks"] = checksums(tournament, now)
        template, context = f"phone/{audience.tab}.html", phone_tab(audience.tab, tournament, now)
    elif audience.table is not None:
        table = seats.find_table(tournament, audience.table)
        hand = stored_hands.latest(table)
        if following.is_followed(tournament, table, hand):
            template, context = "table/live.html", dealer_screen(tournament, table, hand, now)
        else:
            shared["players"] = player_count(tournament)
            template, context = "table/screen/live.html", table_screen(tournament, table, now)
    else:
        template = f"console/{audience.tab}.html"
        context = console_tab(
            audience.tab, tournament, now, is_helper=bool(audience.secret), is_wide=audience.is_wide
        )
        if audience.tab == "floor":
            shared["expires"] = context["notices"].until
    return shared | {"html": _html(template, context, tournament)}


def _html(template: str, context: dict[str, Any], tournament: Tournament) -> str:
    # Filters format every figure, so Django's slow localisation of numbers is switched off.
    unlocalised = Context(context | {"tournament": tournament}, use_l10n=False)
    html = Engine.get_default().get_template(template).render(unlocalised)
    # The templates' indentation would be up to half of what is sent.
    return mark_safe(_INDENTATION.sub("\n", html))


def encode(content: dict[str, Any]) -> bytes:
    """Encode a snapshot as JSON, which also keeps line breaks from ending the event early."""
    return json.dumps(content, separators=(",", ":")).encode()


def event(encoded: bytes, now: datetime) -> bytes:
    """Make a server-sent event. The time is added here, so that a snapshot can be reused later."""
    return b'data: {"now":%d,%b\n\n' % (epoch_ms(now), encoded[1:])
