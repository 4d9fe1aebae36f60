"""The invitation to a night: a text for a chat or a mail, and a calendar file."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils.translation import gettext, ngettext

from common import dates, languages, money, phrases
from players import entries
from players.guests import early_bonus, guest_list
from players.leagues import finalists
from players.models import Guest
from poker.event.offers import Sale
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import capitalised
from tournaments.models import Tournament
from tournaments.words import sale_words

_MOST_NAMED = 40
_EVENING = timedelta(hours=4)  # A calendar needs an end, and the host has not given one.


def as_text(tournament: Tournament, link: str) -> str:
    """`link` is the players' page, or "" if guests cannot reply there."""
    with languages.in_language_of(tournament):
        parts = (
            [tournament.name, *_when_and_where(tournament), *_terms(tournament)],
            list(_replies(tournament)),
            [gettext("Say whether you are coming: %(link)s") % {"link": link}] if link else [],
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
    with languages.in_language_of(tournament):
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


def subject(tournament: Tournament) -> str:
    with languages.in_language_of(tournament):
        return gettext("Invitation: %(name)s") % {"name": tournament.name}


def _when_and_where(tournament: Tournament) -> Iterator[str]:
    if tournament.planned_date:
        when = dates.written_date(tournament.planned_date, "full")
        if start := tournament.planned_start:
            when = gettext("%(day)s at %(time)s") % {"day": when, "time": dates.written_time(start)}
        yield gettext("When: %(when)s") % {"when": when}
    if tournament.venue:
        yield gettext("Where: %(venue)s") % {"venue": tournament.venue}


def _terms(tournament: Tournament) -> Iterator[str]:
    stacks = _finalists_stacks(tournament)
    for sale in (Sale.BUY_IN, Sale.REBUY, Sale.RE_ENTRY, Sale.ADD_ON):
        if sale is Sale.BUY_IN and stacks:
            price = money.written(tournament.buy_in, tournament)
            line = gettext("Buy-in: %(price)s") if tournament.buy_in else gettext("Buy-in: free")
            yield line % {"price": price}
            yield stacks
        elif (offer := tournament.offer(sale)).offered:
            line = (
                gettext("%(sale)s: %(price)s, for %(chips)s chips")
                if offer.price
                else gettext("%(sale)s: free, for %(chips)s chips")
            )
            yield line % {
                "sale": capitalised(sale_words.noun(sale)),
                "price": money.written(offer.price, tournament),
                "chips": figure(offer.chips),
            }
    yield from _early_bonus(tournament)
    if tournament.bounty:
        bounty = money.written(tournament.bounty, tournament)
        yield gettext("Bounty: %(bounty)s, included in the buy-in") % {"bounty": bounty}
    if limit := tournament.offer(Sale.LATE_ENTRY).limit:
        room = ngettext(
            "There is room for %(n)s player.", "There is room for %(n)s players.", limit
        )
        yield room % {"n": figure(limit)}


def _finalists_stacks(tournament: Tournament) -> str:
    """Say what each finalist and reserve starts with. It is "" if they all have the usual stack."""
    if not tournament.is_final:
        return ""
    usual, promised = tournament.starting_stack, finalists.stacks(tournament)
    to_come = guest_list.not_here(tournament).exclude(reply=Guest.Reply.NO)
    stacks = [(entry.own_stack or usual, entry.name) for entry in entries.field(tournament)]
    stacks += [(promised.get(guest.player_id, usual), guest.name) for guest in to_come]
    if all(stack == usual for stack, _ in stacks):
        return ""
    stacks.sort(key=lambda each: (-each[0], each[1]))
    if len(stacks) > _MOST_NAMED:
        extremes = {"least": figure(stacks[-1][0]), "most": figure(stacks[0][0])}
        return gettext("Starting stacks: from %(least)s to %(most)s chips") % extremes
    named = "; ".join(f"{name} {figure(stack)}" for stack, name in stacks)
    return gettext("Starting stacks: %(stacks)s") % {"stacks": named}


def _early_bonus(tournament: Tournament) -> Iterator[str]:
    limit, chips = early_bonus.time_limit(tournament), figure(tournament.early_bonus)
    if tournament.early_bonus and limit:
        facts = {"time": dates.written_time(limit), "chips": chips}
        yield gettext("Arrive before %(time)s for %(chips)s more chips.") % facts
    elif tournament.early_bonus and not tournament.started_at:
        yield gettext("Arrive before the start for %(chips)s more chips.") % {"chips": chips}


def _replies(tournament: Tournament) -> Iterator[str]:
    expected = list(guest_list.expected(tournament).order_by("player__key"))
    here = entries.field(tournament).order_by("player__key").values_list("player__name", flat=True)
    groups = {
        gettext("In so far"): [
            *dict.fromkeys(here),
            *(guest.name for guest in expected if guest.reply == Guest.Reply.YES),
        ],
        gettext("Maybe"): [guest.name for guest in expected if guest.reply == Guest.Reply.MAYBE],
        gettext("Reserves"): [guest.name for guest in guest_list.reserves(tournament)],
    }
    for heading, names in groups.items():
        if len(names) > _MOST_NAMED:
            count = ngettext("%(players)s player", "%(players)s players", len(names))
            yield phrases.labelled(heading, count % {"players": figure(len(names))})
        elif names:
            yield phrases.labelled(f"{heading} ({len(names)})", ", ".join(names))
