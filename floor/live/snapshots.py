"""Render a whole screen once, for everyone who is looking at it."""

import json
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from floor.screens import clock, console, dealer, phones, tv
from poker.event.clock import epoch_ms
from tables import seats
from tournaments.journal import Details
from tournaments.models import Tournament


class Audience(NamedTuple):
    screen: str  # tv, phone, dealer or console
    table: int | None = None
    secret: str | None = None  # of the link that let them in, unless they are directors
    tab: str = ""


TV = Audience("tv")


def snapshot(tournament: Tournament, audience: Audience, now: datetime) -> Details | None:
    """None once the audience's link is withdrawn. It is shared, so it holds no key or token."""
    shared = {
        "sequence": tournament.sequence,
        "build": settings.BUILD,
        "clock": clock.anchor(tournament, now),
    }
    if audience == TV:
        return shared | tv.snapshot(tournament, now)
    if audience.screen == "phone":
        shared["marks"] = phones.marks(tournament, now)
        template, context = (
            f"players/{audience.tab}.html",
            phones.tab(audience.tab, tournament, now),
        )
    elif audience.table is not None:
        table = seats.find_table(tournament, audience.table)
        if audience.secret not in (None, table.dealer_secret, tournament.helper_secret):
            return None
        template, context = "dealer/live.html", dealer.table_screen(tournament, table, now)
    elif audience.secret in (None, tournament.helper_secret):
        template = f"console/{audience.tab}.html"
        context = console.tab(audience.tab, tournament, now, is_helper=bool(audience.secret))
    else:
        return None
    with timezone.override(tournament.zone):
        return shared | {"html": render_to_string(template, context | {"tournament": tournament})}


def encode(content: Details) -> bytes:
    """JSON keeps a line break in a name from ending the event."""
    return json.dumps(content, separators=(",", ":")).encode()


def event(encoded: bytes, now: datetime) -> bytes:
    """The time goes in last, so that one rendering can serve a screen that connects later."""
    return b'data: {"now":%d,%b\n\n' % (epoch_ms(now), encoded[1:])
