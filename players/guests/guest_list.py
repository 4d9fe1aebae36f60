"""Read a tournament's guest list."""

from django.db.models import Exists, OuterRef, QuerySet

from players.models import Entry, Guest
from poker.refusal import Refusal
from tournaments.models import Tournament

_EXPECTED = (Guest.Reply.YES, Guest.Reply.MAYBE)


def of(tournament: Tournament) -> QuerySet[Guest]:
    rows = Guest.objects.filter(tournament=tournament).exclude(reply=Guest.Reply.REMOVED)
    return rows.select_related("player")


def find(tournament: Tournament, guest_id: int) -> Guest:
    rows = Guest.objects.filter(tournament=tournament).select_related("player")
    if (guest := rows.filter(pk=guest_id).first()) is None:
        raise Refusal(f"This tournament has no guest {guest_id}.")
    if not guest.is_listed:
        raise Refusal(f"{guest.name} has been taken off the guest list since.")
    return guest


def rows_by_player(tournament: Tournament) -> dict[int, Guest]:
    """Removed guests are included. If a merge left a player several rows, a listed one wins."""
    rows = Guest.objects.filter(tournament=tournament).select_related("player").order_by("-pk")
    return {guest.player_id: guest for guest in sorted(rows, key=lambda row: row.is_listed)}


def not_here(tournament: Tournament) -> QuerySet[Guest]:
    """The guests who have not entered, however the others did. A refunded entry does not count."""
    entered = Entry.objects.filter(tournament=tournament, player=OuterRef("player"))
    return of(tournament).exclude(Exists(entered.exclude(status=Entry.Status.WITHDRAWN)))


def expected(tournament: Tournament) -> QuerySet[Guest]:
    """Those who said yes or maybe, and have not come yet."""
    return not_here(tournament).filter(reply__in=_EXPECTED)


def coming(tournament: Tournament) -> QuerySet[Guest]:
    """Those who said yes, and have not come yet. Each of them holds a place."""
    return not_here(tournament).filter(reply=Guest.Reply.YES)


def reserves(tournament: Tournament) -> QuerySet[Guest]:
    """The reserves, with the next to move up first."""
    return not_here(tournament).filter(reply=Guest.Reply.RESERVE).order_by("turn", "pk")
