"""Lists of players by table and place. A large field is searched, to keep snapshots small."""

import unicodedata
from datetime import datetime
from typing import NamedTuple

from players import entries, penalties, placings
from players.models import Entry
from players.results import awards
from poker.event.seating import Chair
from screens.template_context import TemplateContext
from tables import seats
from tournaments.models import Tournament
from tournaments.read_cache import cached
from tournaments.words.seat_words import table_label

_MOST_LISTED = 80
_SHORT_LIST = 10


class Found(NamedTuple):
    entry: Entry
    place: int | None
    table: str
    chair: Chair | None


def is_large_field(tournament: Tournament) -> bool:
    """Whether the field is too large to list every player."""
    return entries.totals(tournament).entries > _MOST_LISTED and not tournament.head_count


@cached
def seating(tournament: Tournament, now: datetime) -> TemplateContext:
    totals, layouts = entries.totals(tournament), seats.room(tournament)
    in_play = [t for t in layouts.values() if t.taken and not tournament.finished_at]
    context = {
        "totals": totals,
        "layouts": layouts,
        "in_play": in_play,
        "besides": awards.besides_money(tournament, totals),
        "away": penalties.current(tournament, now).away,
    }
    if is_large_field(tournament):
        places = placings.places(tournament)
        latest = sorted(places, key=places.__getitem__)[:_SHORT_LIST]
        waiting = (
            seats.waiting(tournament)[:_SHORT_LIST]
            if totals.live > len(seats.chairs(tournament))
            else ()
        )
        return context | {
            "is_large_field": True,
            "placed": describe(tournament, latest),
            "waiting": [Found(e, None, "", None) for e in waiting],
        }
    everyone = placings.current(tournament, totals)
    by_entry, chairs = {row.entry.pk: row for row in everyone}, seats.chairs(tournament)
    return context | {
        "by_entry": by_entry,
        "tables": [
            (t, [(seat, by_entry[entry]) for seat, entry in sorted(t.taken.items())])
            for t in in_play
        ],
        "waiting": [by_entry[e] for e in sorted(by_entry.keys() - chairs) if not by_entry[e].place],
        "placed": [row for row in everyone if row.place],
    }


def describe(tournament: Tournament, wanted: list[int]) -> list[Found]:
    if not wanted:
        return []
    rows, room = {e.pk: e for e in entries.with_ids(tournament, wanted)}, seats.room(tournament)
    places, chairs = placings.places(tournament), seats.chairs(tournament)
    return [
        Found(
            rows[e],
            places.get(e),
            table_label(chairs[e].table, room[chairs[e].table].name) if e in chairs else "",
            chairs.get(e),
        )
        for e in wanted
    ]


def search(tournament: Tournament, text: str) -> tuple[list[Found], int]:
    """Find players by part of a name, ignoring accents, or by a table's number.

    Return the first few, and how many more there are.
    """
    wanted = _normalise(text.strip())
    names = entries.field(tournament).order_by("player__key").values_list("pk", "player__key")
    found = [entry for entry, name in names if wanted in _normalise(name)] if wanted else []
    if wanted.isdecimal() and (table := seats.room(tournament).get(int(wanted[:9]))):
        found = list(table.taken.values()) or found
    return describe(tournament, found[:_SHORT_LIST]), len(found[_SHORT_LIST:])


def _normalise(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
