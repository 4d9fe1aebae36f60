"""The invitation to a night: a text for a chat or a mail, and a calendar file."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils.dateformat import format as written_date

from common import money
from players import entries
from players.guests import guest_list
from players.models import Guest
from poker.event.offers import Sale
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import counted
from tournaments.models import Tournament

_MOST_NAMED = 40
_EVENING = timedelta(hours=4)  # A calendar needs an end, and the host has not given one.


def as_text(tournament: Tournament, link: str) -> str:
    """`link` is the players' page, or "" if guests cannot reply there."""
    parts = (
        [tournament.name, *_when_and_where(tournament), *_terms(tournament)],
        list(_replies(tournament)),
        [f"Say whether you are coming: {link}"] if link else [],
    )
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def as_calendar(tournament: Tournament, link: str, now: datetime) -> bytes:
    """Return an iCalendar file. A later file for the same night updates the earlier one's event."""
    import icalendar  # It is imported late, because it is large and a server seldom needs it.

    if tournament.planned_date is None:
        raise Refusal("This night has no date yet, so there is nothing to put in a calendar.")
    event = icalendar.Event()
    # The tournament's code would let the reader in, so it is not used here.
    event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, tournament.creation_key)))
    event.add("sequence", tournament.sequence)  # Every change raises it, and so does an undo.
    event.add("dtstamp", now.astimezone(UTC))
    event.add("summary", tournament.name)
    event.add("description", "\n".join(filter(None, [*_terms(tournament), link])))
    start = tournament.planned_start
    event.add("dtstart", start or tournament.planned_date)
    event.add("duration", _EVENING if start else timedelta(days=1))
    if tournament.venue:
        event.add("location", tournament.venue)
    if link:
        event.add("url", link)

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Shuffle Up//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    margin = timedelta(days=366)
    calendar.add_missing_timezones(
        first_date=tournament.planned_date - margin, last_date=tournament.planned_date + margin
    )
    content: bytes = calendar.to_ical()
    return content


def _when_and_where(tournament: Tournament) -> Iterator[str]:
    if start := tournament.planned_start:
        yield f"When: {written_date(start, 'l j F Y')} at {start:%H:%M}"
    elif tournament.planned_date:
        yield f"When: {written_date(tournament.planned_date, 'l j F Y')}"
    if tournament.venue:
        yield f"Where: {tournament.venue}"


def _terms(tournament: Tournament) -> Iterator[str]:
    for sale in (Sale.BUY_IN, Sale.REBUY, Sale.RE_ENTRY, Sale.ADD_ON):
        if (offer := tournament.offer(sale)).offered:
            price = money.written(offer.price, tournament) if offer.price else "free"
            yield f"{sale.noun.capitalize()}: {price}, for {figure(offer.chips)} chips"
    if tournament.bounty:
        yield f"Bounty: {money.written(tournament.bounty, tournament)}, included in the buy-in"
    if limit := tournament.offer(Sale.LATE_ENTRY).limit:
        yield f"There is room for {counted(limit, 'player')}."


def _replies(tournament: Tournament) -> Iterator[str]:
    expected = list(guest_list.expected(tournament).order_by("player__key"))
    here = entries.field(tournament).order_by("player__key").values_list("player__name", flat=True)
    groups = {
        "In so far": [
            *dict.fromkeys(here),
            *(guest.name for guest in expected if guest.reply == Guest.Reply.YES),
        ],
        "Maybe": [guest.name for guest in expected if guest.reply == Guest.Reply.MAYBE],
        "Reserves": [guest.name for guest in guest_list.reserves(tournament)],
    }
    for heading, names in groups.items():
        if len(names) > _MOST_NAMED:
            yield f"{heading}: {counted(len(names), 'player')}"
        elif names:
            yield f"{heading} ({len(names)}): {', '.join(names)}"
