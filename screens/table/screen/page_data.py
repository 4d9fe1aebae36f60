"""The context of the table screen: the players, and what the room needs from this table."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from floor.eliminations import busts
from players import entries, penalties, placings
from players.models import Entry
from players.money import sales
from poker import short_names
from poker.event.balancing import must_halt
from poker.event.clock import epoch_ms
from poker.event.offers import Sale
from poker.figures import figure
from poker.hand.structures import Game
from screens.template_context import TemplateContext
from tables import calls, seats
from tables.hands import finished_hands, following, stored_hands
from tables.models import Table
from tables.seating import moves, proposals, table_moves
from tournaments import tv_commands
from tournaments.commands import registry
from tournaments.models import Command, Tournament

# Players take a while to gather their chips, and a closed table has nothing else to show.
_CLOSED_TABLE_SHOWS_MOVES_FOR = timedelta(minutes=10)
_MOST_NAMED = 2


class Player(NamedTuple):
    entry: int
    name: str
    seat: int
    serving: penalties.Serving | None
    is_out: bool  # They keep the seat until they say whether they buy back in.


class RebuyOffer(NamedTuple):
    entry: Entry
    place: int
    may_rebuy: bool
    may_re_enter: bool
    bought: int


class Move(NamedTuple):
    to: moves.Whereabouts
    command: int
    until: int  # in ms since 1970


def table_screen(tournament: Tournament, table: Table, now: datetime) -> TemplateContext:
    seated, conduct = seats.sitters(tournament, table.number), penalties.current(tournament, now)
    deciding = {entry for (entry,) in placings.deciding(tournament)}
    short = short_names.shortened((name for _, name, _, _ in seated), room=12, whole=14)
    players = [
        Player(entry, short[name], seat, conduct.away.get(entry), entry in deciding)
        for entry, name, seat, _ in seated
    ]
    is_running = tournament.status == Tournament.Status.RUNNING
    context: TemplateContext = {
        "table": table,
        "players": players,
        "may_act": is_running and not tournament.tables_only_watch,
        "call": calls.at_the_table(table, now),
        "announcement": tv_commands.announcement(tournament, now),
    }
    if tournament.finished_at:
        firsts = placings.results(tournament).filter(place=1)
        return context | {"winners": [row.entry.name for row in firsts]}
    if not is_running:
        return context
    moved = _moves(tournament, table, now, is_closed=not players)
    arrivals = [each for each in moved if each.to["table"] == table.label]
    halting = must_halt(list(seats.room(tournament).values()))
    return context | {
        "is_pot_limit": tournament.game_now(now).betting is Game.POT_LIMIT,
        "offers": [_offer(tournament, each.entry, now) for each in players if each.is_out],
        "rebuy_price": tournament.offer(Sale.REBUY).price,
        "back": [conduct.back[each.entry] for each in players if each.entry in conduct.back],
        "move": table_moves.asked_of(tournament, table),
        "halts": any(layout.number == table.number for layout in halting),
        "has_finished": table.number in finished_hands.tables(tournament),
        # Many arrivals get one notice, since the list of players shows their seats.
        "moved": [each for each in moved if len(arrivals) <= _MOST_NAMED or each not in arrivals],
        "arrivals": arrivals if len(arrivals) > _MOST_NAMED else [],
    }


def player_count(tournament: Tournament) -> str:
    """It is sent apart from the page, so that a bust does not redraw every table."""
    totals = entries.totals(tournament)
    if tournament.status == Tournament.Status.RUNNING:
        return gettext("%(left)s of %(entries)s left") % {
            "left": figure(totals.live),
            "entries": figure(totals.entries),
        }
    count = ngettext("%(count)s player", "%(count)s players", totals.entries)
    return count % {"count": figure(totals.entries)}


def fingerprints(tournament: Tournament) -> dict[int, object]:
    """Return what each table screen shows that the dealer's screen does not.

    screens/live/table_changes.py has the rest.
    """
    followed, finished = following.followed_tables(tournament), finished_hands.tables(tournament)
    if not (numbers := seats.room(tournament).keys() - followed):
        return {}
    everywhere = (tournament.announcement, tournament.finished_at and tournament.sequence)
    move = table_moves.asked(tournament)
    source = move and move.table and move.table.number
    asked = move and (proposals.mark(move), move.seat, move.to and move.to.name)
    return {n: (everywhere, n in finished, n == source and asked) for n in numbers}


def _offer(tournament: Tournament, entry: int, now: datetime) -> RebuyOffer:
    player = entries.find(tournament, entry)
    ways = busts.ways_back(tournament, player, now)
    return RebuyOffer(
        player,
        placings.places(tournament)[entry],
        Sale.REBUY in ways,
        Sale.RE_ENTRY in ways,
        sales.times_bought(player, Sale.REBUY),
    )


def _moves(tournament: Tournament, table: Table, now: datetime, *, is_closed: bool) -> list[Move]:
    span = _CLOSED_TABLE_SHOWS_MOVES_FOR if is_closed else moves.ANNOUNCED_FOR
    # Without a span, the call finds the answer that the TV and the console have already cached.
    recent = moves.recent(tournament, now, span) if is_closed else moves.recent(tournament, now)
    moved = {entry: move for entry, move in recent.items() if table.number in move.tables}
    news = [
        Move(where, moved[entry].command, epoch_ms(moved[entry].at + span))
        for entry, where in moves.whereabouts(tournament, list(moved)).items()
    ]
    return sorted(news, key=lambda each: (-each.command, each.to["name"]))


def toast_context(command: Command) -> TemplateContext:
    """Put Undo in the table screen's toast. The dealer's screen has a button of its own."""
    tournament = command.tournament
    if command.routine or command.table is None or registry.find(command.kind).is_final:
        return {}
    table = seats.find_table(tournament, command.table)
    if following.is_followed(tournament, table, stored_hands.latest(table)):
        return {}
    return {"can_undo": True, "revision": table.revision}
