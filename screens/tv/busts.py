"""The busts that the TV announces.

The journal says only who has just gone out. Places, prizes and knockouts are read from the present
record, so an undo, a rebuy or a correction changes or withdraws the announcement.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict, cast

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from common.compiled_queries import prepared
from common.phrases import listed
from floor.eliminations.bust_details import DeclinedOffer, PlayerOut
from players import entries, placings
from players.models import Elimination
from players.results import awards
from poker.event.clock import epoch_ms
from poker.words import ordinal
from tables import seats
from tournaments.commands.details import Details
from tournaments.models import Command, Tournament
from tournaments.words import prize_words

_RECENT = timedelta(seconds=40)  # long enough for a TV to show a whole table's busts in turn
_MOST_BUSTS = 9
_MOST_KNOCKERS = 2  # More than this are counted, and not named.
_BUST_KINDS = (
    *("bust", "bust_many", "decline", "knock_out", "record_all_in", "correct_bust", "penalise"),
    "count",
)
_ROUND_ENDING_KINDS = ("next_hand", "end_hand_for_hand", "balance")


class Announcement(TypedDict):
    id: str  # It changes with the place or the knockout, so that a TV announces the bust again.
    since: int  # in ms since 1970
    until: int  # A TV does not begin to show it after this.
    headline: str
    detail: str
    prize: str


class _Details(TypedDict, total=False):
    """The keys in which a command's details may say that somebody is out."""

    out: list[PlayerOut]
    declined: list[DeclinedOffer]
    round: int | None  # the round of hand-for-hand play that it ended
    final: object  # if it drew the final table, which ends the round too
    event: str  # in a head count


class _Row(NamedTuple):
    sequence: int
    at: datetime
    details: _Details


class _Bust(NamedTuple):
    elimination: int
    entry: int
    offered: bool
    round: int | None


def announcements(
    tournament: Tournament,
    totals: entries.Totals,
    now: datetime,
    shorten: Callable[[Sequence[str]], Mapping[str, str]],
) -> list[Announcement]:
    """List the recent busts, oldest first. `shorten` maps names that are too long to short ones."""
    rows = [
        _Row(sequence, at, cast(_Details, details))
        for sequence, at, details in sorted(_commands(tournament, now - _RECENT, now + _RECENT))
    ]
    if tournament.head_count:
        return _counted_out(tournament, totals, rows)
    if not (recent := _recent_busts(tournament, rows)):
        return []
    places = placings.places(tournament)
    # Corrected results may have a bust on record for the winner.
    busts = [bust for bust in recent if places[bust.entry] > 1]
    # The worst place comes first among those who went out in one hand.
    busts.sort(key=lambda bust: (recent[bust].sequence, -places[bust.entry]))
    busts = busts[-_MOST_BUSTS:]
    knockers = defaultdict(list)
    for elimination, name in _knockers([bust.elimination for bust in busts]):
        knockers[elimination].append(name)
    names = entries.names([bust.entry for bust in busts])
    short = shorten([*names, *(name for by in knockers.values() for name in by)])
    prize_of, sharing = _prizes(tournament, totals), Counter(places.values())

    found = []
    for bust, full_name in zip(busts, names, strict=True):
        name = short.get(full_name, full_name)
        by = sorted(short.get(each, each) for each in knockers[bust.elimination])
        place, prize, detail = places[bust.entry], "", _knockout(tournament, by)
        if bust.offered and not tournament.deals and not tournament.finished_at:
            place, headline = (
                0,
                gettext("%(name)s is out of chips, and may buy back in") % {"name": name},
            )
        elif bust.round and bust.round == tournament.hand_for_hand and _others_play(tournament):
            # A player who goes out at another table in this round would share the place.
            place, headline = 0, gettext("%(name)s is out") % {"name": name}
            detail = detail or gettext("The place is settled when every table has played this hand")
        elif sharing[place] > 1:
            prize, headline = (
                prize_of(bust.entry),
                gettext("%(name)s is out, tied for %(place)s")
                % {"name": name, "place": ordinal(place)},
            )
        else:
            prize, headline = (
                prize_of(bust.entry),
                gettext("%(name)s is out in %(place)s") % {"name": name, "place": ordinal(place)},
            )
        key = f"{bust.elimination}:{bust.entry}:{place}:{len(by)}"
        found.append(_announcement(recent[bust], key, headline, detail, prize))
    return found


def _recent_busts(tournament: Tournament, rows: Sequence[_Row]) -> dict[_Bust, _Row]:
    """Map each bust that still stands to the latest of these commands that concerns it."""
    by_entry = {out["entry"]: row for row in rows for out in row.details.get("out", ())}
    by_answer = {pk: row for row in rows for pk, _ in row.details.get("declined", ())}
    by_round = {ended: row for row in rows if (ended := row.details.get("round"))}
    draw = next((row for row in rows if "final" in row.details), None)
    if draw and tournament.hand_for_hand:
        by_round[tournament.hand_for_hand] = draw
    if not (by_entry or by_answer or by_round):
        return {}
    recent = {}
    for bust in map(_Bust._make, _standing(tournament)):
        about = (
            by_entry.get(bust.entry),
            by_answer.get(bust.elimination),
            by_round.get(bust.round or 0),
        )
        if any(about):
            recent[bust] = max(filter(None, about))
    return recent


def _others_play(tournament: Tournament) -> bool:
    tables = sum(bool(table.taken) for table in seats.room(tournament).values())
    return tables > 1 and not tournament.finished_at


def _counted_out(
    tournament: Tournament, totals: entries.Totals, rows: Sequence[_Row]
) -> list[Announcement]:
    """A head count has no names. The latest player out is placed just below those who are left."""
    out = [row for row in rows if row.details.get("event") == "out"][-_MOST_BUSTS:]
    prizes, found = dict(enumerate(totals.prizes, start=1)), []
    for row, place in zip(out, range(totals.live + len(out), totals.live, -1), strict=True):
        headline = gettext("A player is out in %(place)s") % {"place": ordinal(place)}
        words = prize_words.of_place(tournament, place)
        prize = prize_words.with_money(tournament, prizes.get(place, 0), words)
        found.append(_announcement(row, str(row.sequence), headline, "", prize))
    return found


def _prizes(tournament: Tournament, totals: entries.Totals) -> Callable[[int], str]:
    """Return a function that writes out all that an entry wins."""
    if tournament.finished_at:
        won = dict(placings.results(tournament).values_list("entry", "prize"))
    else:
        won = placings.winnings(tournament, totals.prizes, placings.places(tournament))
    besides = awards.besides_money(tournament, totals)
    return lambda entry: prize_words.with_money(tournament, won[entry], besides.get(entry, ""))


def _knockout(tournament: Tournament, by: Sequence[str]) -> str:
    if not by:
        return ""
    many = ngettext("%(count)s player", "%(count)s players", len(by)) % {"count": len(by)}
    names = listed(by) if len(by) <= _MOST_KNOCKERS else many
    if not tournament.bounty:
        return gettext("Knocked out by %(names)s") % {"names": names}
    if len(by) == 1:
        return gettext("Knocked out by %(names)s, who takes the bounty") % {"names": names}
    return gettext("Knocked out by %(names)s, who share the bounty") % {"names": names}


def _announcement(row: _Row, key: str, headline: str, detail: str, prize: str) -> Announcement:
    return {
        "id": f"{row.sequence}:{key}",
        "since": epoch_ms(row.at),
        "until": epoch_ms(row.at + _RECENT),
        "headline": headline,
        "detail": detail,
        "prize": gettext("Wins %(prize)s") % {"prize": prize} if prize else "",
    }


@prepared
def _commands(
    tournament: Tournament, start: datetime, end: datetime
) -> QuerySet[Command, tuple[int, datetime, Details]]:
    kinds = (*_BUST_KINDS, *_ROUND_ENDING_KINDS)
    rows = Command.objects.filter(tournament=tournament, kind__in=kinds, undone=False)
    # The caller sorts these. With ORDER BY, SQLite would read the whole journal.
    return rows.filter(at__gte=start, at__lte=end).values_list("sequence", "at", "details")


@prepared
def _standing(tournament: Tournament) -> QuerySet[Elimination, tuple[int, int, bool, int | None]]:
    return placings.eliminations(tournament).values_list("pk", "entry", "offered", "round")


@prepared
def _knockers(eliminations: list[int]) -> QuerySet[Elimination, tuple[int, str]]:
    credited = Elimination.objects.filter(pk__in=eliminations, by__isnull=False)
    return credited.values_list("pk", "by__player__name")
