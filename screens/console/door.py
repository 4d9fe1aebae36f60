"""The context of the door: the Floor tab before the start, and the late guests after it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from floor import tonight
from players.guests import guest_list, turnout
from players.leagues import final_draw, season_pot
from players.models import Guest
from players.money import sales
from poker.event.clock import epoch_ms
from poker.event.offers import Sale
from poker.files.names import unaccented
from screens.template_context import TemplateContext
from tournaments.models import Tournament

_MOST_WITHOUT_A_SEARCH = 24
_MOST_LISTED = 80
_MOST_FOUND = 10
_COUNTED_DOWN = timedelta(hours=24)

# The lists of guests who have not come, and the replies that belong in each.
_SECTIONS = {
    "expected": ("Expected", (Guest.Reply.YES, Guest.Reply.MAYBE)),
    "reserves": ("Reserves", (Guest.Reply.RESERVE,)),
    "unanswered": ("No answer yet", (Guest.Reply.NONE,)),
    "declined": ("Not coming", (Guest.Reply.NO,)),
}


class Section(NamedTuple):
    key: str
    title: str
    size: int
    is_expected: bool
    guests: list[Guest]  # It is empty at a door that is too long to list.


def door(tournament: Tournament, now: datetime) -> TemplateContext | None:
    """Return None if there is no guest list, or if nobody on it can still enter."""
    if tournament.finished_at:
        return None
    if tournament.started_at and sales.why_closed(tournament, now, Sale.LATE_ENTRY):
        return None
    if not turnout.has_a_door(tournament):
        return None
    absent, (here, expected) = turnout.absent(tournament), turnout.of(tournament)
    if tournament.started_at and not absent.total():
        return None
    everyone = here + absent.total()
    rows = _not_here(tournament) if everyone <= _MOST_LISTED else []
    sections = _sections(tournament, rows)
    start = tournament.planned_start
    return {
        "here": here,
        "expected": expected,
        "is_empty": not everyone,
        "is_later": tonight.is_later(tournament, now),
        "sections": sections,
        # Latecomers are likelier than busts only in the first level. After it, players come first.
        "comes_first": tournament.clock_at(now).position == 0 and expected > here,
        "final": season_pot.final_at(tournament),
        "draw_changes": final_draw.changes_at(tournament),
        "moved_up": dict(_moved_up(tournament)),
        "has_a_search": everyone
        > (_MOST_LISTED if tournament.started_at else _MOST_WITHOUT_A_SEARCH),
        "starts_at": epoch_ms(start) if start and start - now < _COUNTED_DOWN else None,
    } | buttons(tournament)


def _sections(tournament: Tournament, rows: list[Guest]) -> list[Section]:
    """The lists of those who are expected come first."""
    absent, expected = turnout.absent(tournament), turnout.expected_replies(tournament)
    sections = [
        Section(
            key,
            title,
            size,
            replies[0] in expected,
            _in_order([guest for guest in rows if guest.reply in replies]),
        )
        for key, (title, replies) in _SECTIONS.items()
        if (size := sum(absent[reply] for reply in replies))
    ]
    return sorted(sections, key=lambda section: not section.is_expected)


@prepared
def _not_here(tournament: Tournament) -> QuerySet[Guest]:
    return guest_list.not_here(tournament)


@prepared
def _moved_up(tournament: Tournament) -> QuerySet[Guest, tuple[int, str]]:
    unseen = guest_list.coming(tournament).filter(has_moved_up_unseen=True)
    return unseen.order_by("turn", "pk").values_list("pk", "player__name")


def _in_order(rows: list[Guest]) -> list[Guest]:
    """Reserves are in their turn, and everyone else is by name."""
    if rows and rows[0].reply == Guest.Reply.RESERVE:
        return sorted(rows, key=lambda guest: (guest.turn, guest.pk))
    return sorted(rows, key=lambda guest: (unaccented(guest.name), guest.pk))


def buttons(tournament: Tournament) -> TemplateContext:
    """Return what the buttons that check somebody in need to know."""
    sale = Sale.LATE_ENTRY if tournament.started_at else Sale.BUY_IN
    return {"price": tournament.offer(sale).price}


def search(tournament: Tournament, text: str) -> tuple[list[Guest], int]:
    """Find guests who have not come by part of a name. Return the first few, and how many more."""
    wanted = unaccented(text.strip())
    names = (
        guest_list.not_here(tournament).order_by("player__key").values_list("pk", "player__name")
    )
    found = [guest for guest, name in names if wanted in unaccented(name)] if wanted else []
    rows = guest_list.of(tournament).filter(pk__in=found[:_MOST_FOUND]).order_by("player__key")
    return list(rows), len(found[_MOST_FOUND:])
