"""The context of the players' tabs. All phones share a snapshot, and each fetches its own card."""

import zlib
from collections.abc import Callable
from datetime import datetime

from django.db.models import QuerySet

from common.compiled_queries import prepared
from players import entries, penalties, placings
from players.models import Entry
from screens.console import money
from screens.parts import level_lists, player_lists, prizes
from screens.phone import replies
from screens.template_context import TemplateContext
from tables import calls, seats
from tournaments import tv_commands
from tournaments.models import Tournament
from tournaments.read_cache import cached

_CHECKSUMS = 64
_MOST_LISTED = 12


@cached
def checksums(tournament: Tournament, now: datetime) -> list[int]:
    """Return checksums that tell each phone whether to fetch its player's card again.

    A phone watches the checksum at its player's id, modulo the length of the list. A bust
    therefore costs a few requests, and not one from every phone in the room.
    """
    chairs, away = seats.chairs(tournament), penalties.current(tournament, now).away
    names = [layout.name for layout in seats.room(tournament).values() if layout.name]
    calling = {
        call.caller_id for call in calls.on_the_console(tournament, now) if not call.taken_by
    }
    places, answered = placings.places(tournament), calls.answered(tournament, now)
    deciding = {entry for (entry,) in placings.deciding(tournament)}
    everyone = (tournament.status, tournament.players_may_call, names)
    cards: list[list[object]] = [[everyone] for _ in range(_CHECKSUMS)]
    for entry, player in _field(tournament):
        card = cards[player % _CHECKSUMS]
        card += (entry, *chairs.get(entry, ()), places.get(entry), entry in calling)
        card += (answered.get(entry), entry in deciding)
        if serving := away.get(entry):
            card += (serving.penalty, serving.ends_ms, serving.words, serving.queued)
    return [zlib.crc32(repr(card).encode()) for card in cards]


@prepared
def _field(tournament: Tournament) -> QuerySet[Entry, tuple[int, int]]:
    return entries.field(tournament).values_list("pk", "player")


def card(tournament: Tournament, player: int, now: datetime) -> TemplateContext:
    entry = entries.field(tournament).filter(player=player).last()
    if entry is None:
        return {}
    chair = seats.chair_of(entry)
    return {
        "entry": entry,
        "chair": chair,
        "table": chair and seats.find_table(tournament, chair.table),
        "place": placings.places(tournament).get(entry.pk),
        "serving": penalties.among(tournament, [entry.pk], now).away.get(entry.pk),
        "is_calling": calls.log(tournament).filter(taken_by="", caller=entry).exists(),
        "answer": calls.answered(tournament, now).get(entry.pk),
        "is_deciding": placings.undecided(tournament).filter(entry=entry).exists(),
    }


def tonight(tournament: Tournament, now: datetime) -> TemplateContext:
    totals = entries.totals(tournament)
    first = placings.results(tournament).filter(place=1).select_related("entry__player")
    winners = first.order_by("entry") if tournament.finished_at else ()
    return prizes.prize_list(tournament, _MOST_LISTED) | {
        "totals": totals,
        "replies": replies.choices(tournament, now),
        "answer": tournament.head_count and calls.answered(tournament, now).get(None),
        "deals": [] if tournament.finished_at else money.deals(tournament),
        "offers": money.offers(tournament, now),
        "away": list(penalties.current(tournament, now).away.values())[:_MOST_LISTED],
        "winners": [row.entry.name for row in winners],
    }


def rules(tournament: Tournament, now: datetime) -> TemplateContext:
    return {"rules": tournament.rules_in_force}


TABS: dict[str, Callable[[Tournament, datetime], TemplateContext]] = {
    "tonight": tonight,
    "players": player_lists.seating,
    "levels": level_lists.levels,
    "rules": rules,
}


def phone_tab(name: str, tournament: Tournament, now: datetime) -> TemplateContext:
    shared = {"announcement": tv_commands.announcement(tournament, now)}
    return TABS[name](tournament, now) | shared
