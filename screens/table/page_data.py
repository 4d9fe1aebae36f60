"""The context of the dealer's screen: the table, and the next thing to enter."""

from datetime import datetime, timedelta
from typing import NamedTuple

from floor.eliminations import last_hands
from players import entries, penalties
from players.models import Entry
from players.money import sales
from poker.event.balancing import must_halt
from poker.event.clock import epoch_ms
from poker.event.games import LevelGame
from poker.event.offers import Sale
from poker.event.schedules import level_number
from poker.hand import state
from poker.hand.cards import write_cards
from poker.hand.limits import options
from poker.hand.play import yet_to_show
from poker.hand.pots import build_pots
from poker.hand.rulings import correction
from poker.hand.state import STREETS, Phase, Verb
from poker.hand.structures import Game
from screens.parts import felt, game_names, verdicts
from screens.parts.felt import Spot
from screens.template_context import TemplateContext
from tables import breach_reports, calls, seats
from tables.hands import all_in_on_tv, dealing, missed_hands, odds, stored_hands, table_commands
from tables.hands.hand_actions import ClockCall
from tables.models import Hand, Table
from tables.seating import moves
from tournaments.models import Command, Tournament

_TIME_TO_READ = timedelta(minutes=2)


class CardRequest(NamedTuple):
    """The cards that the dealer is asked to enter."""

    heading: str
    hint: str
    verb: Verb
    cards: int
    player: int | None = None


class Felted(NamedTuple):
    """A player with no chips left, the place that they would take, and who knocked them out."""

    spot: Spot
    place: int
    by: list[str]


def dealer_screen(
    tournament: Tournament, table: Table, row: Hand | None, now: datetime
) -> TemplateContext:
    """`row` is the table's latest hand."""
    clock = tournament.clock_at(now)
    seated = seats.sitters(tournament, table.number)
    conduct = penalties.among(tournament, [entry for entry, *_ in seated], now)
    spots = [Spot(*row)._replace(serving=conduct.away.get(row[0])) for row in seated]
    last = table_commands.next_to_undo(tournament, table.number)
    game = tournament.game_at(clock.position)
    context: TemplateContext = {
        "table": table,
        "row": row,
        "can_undo": last is not None,
        "shows_pot": not tournament.hide_stacks or game.betting is Game.POT_LIMIT,
        "hides_stacks": tournament.hide_stacks,
        "on_tv": all_in_on_tv.is_showing(tournament, table, now),
        "back": [conduct.back[spot.entry] for spot in spots if spot.entry in conduct.back],
        "call": calls.at_the_table(table, now),
        "breach": _breach(tournament, row, spots) if row else None,
    }
    if last and last.kind == "call_clock":
        context["time_up"] = epoch_ms(last.at) + last.details_as(ClockCall)["seconds"] * 1000
    if tournament.finished_at:
        return context | _when_it_is_over(row, spots)
    if row and row.status == Hand.Status.OPEN:
        return context | _in_a_hand(row, spots) | _game_of_the_hand(tournament, row, game)
    has_missed = missed_hands.at_table(tournament, table, row, now)
    is_old = has_missed or bool(stored_hands.pick_up_since(table, row))
    context |= {
        "has_missed": has_missed,
        "is_old": is_old,
        "is_doubtful": row and row.is_doubtful and not is_old,
        "hides_stacks": tournament.hide_stacks or has_missed,
        "uncounted": seats.uncounted_at(table),
    }
    if row and (not is_old or _has_just_ended_late(tournament, row, last, now)):
        context |= _last_hand(row)
    context["new_level"] = row and row.level < level_number(tournament.schedule, clock.position)
    context["game"] = game
    if game_names.to_name(tournament, tournament.schedule):
        context["game_name"] = game_names.name(game)
    context["why_wait"] = dealing.why_wait(tournament, table, row)
    return (
        context
        | _seating_news(tournament, table, row, now)
        | _between_hands(tournament, table, row, spots, now, has_missed=has_missed)
    )


def _game_of_the_hand(tournament: Tournament, row: Hand, now: LevelGame) -> TemplateContext:
    """A hand keeps the game in which it was dealt, even if the level changes."""
    own = LevelGame(stored_hands.variant_of(row), Game(row.setup["limit"]["game"]))
    return {
        "shows_pot": not tournament.hide_stacks or own.betting is Game.POT_LIMIT,
        "earlier_game": own != now._replace(label="") and game_names.name(own),
    }


def _has_just_ended_late(
    tournament: Tournament, row: Hand, last: Command | None, now: datetime
) -> bool:
    """A hand that is finished after a long gap leaves the stacks stale, but needs its verdict."""
    is_recent = last is not None and last.kind == "act" and now - last.at < _TIME_TO_READ
    return is_recent and missed_hands.was_left(tournament, row, now)


def _when_it_is_over(last: Hand | None, spots: list[Spot]) -> TemplateContext:
    """Keep the last hand only if it ended the tournament, and drop every notice about play."""
    context: TemplateContext = {"breach": None, "back": [], "hides_stacks": True, "is_old": True}
    if last and last.outcome and sum(map(bool, last.outcome["stacks"])) == 1:
        context |= _last_hand(last) | {"is_old": False}
    return context | {"spots": felt.lay_out(spots, None)}


def _seating_news(
    tournament: Tournament, table: Table, last: Hand | None, now: datetime
) -> TemplateContext:
    moved = {
        entry: move
        for entry, move in moves.recent(tournament, now).items()
        if table.number in move.tables and not (last and last.started_at > move.at)
    }
    halting = must_halt(list(seats.room(tournament).values()))
    return {
        "moved": moves.news(tournament, moved),
        "halts": any(layout.number == table.number for layout in halting),
    }


def _in_a_hand(row: Hand, spots: list[Spot]) -> TemplateContext:
    hand = stored_hands.load(row)
    for at, spot in enumerate(spots):
        spots[at] = spot._replace(status="waiting")
        if spot.entry in row.entries:
            i = row.entries.index(spot.entry)
            spots[at] = felt.in_hand(
                spot, hand.players[i], acting=i == hand.turn, out=i not in hand.live
            )
    context: TemplateContext = {
        "hand": hand,
        "uncounted": row.uncounted,
        "is_doubtful": row.is_doubtful,
        "street": STREETS[hand.street],
        "board": hand.board,
        "pots": [("Pot", hand.pot)],
        "spots": felt.lay_out(spots, row.positions),
        "ruling": correction(hand),
    }
    if hand.phase is Phase.BETTING:
        may = options(hand)
        actor = row.entries[may.player]
        return context | {
            "may": may,
            "must_count": actor if actor in row.uncounted else None,
            "shows_bets": True,
            "actor": hand.setup.names[may.player],
            "calls_all_in": may.to_call == hand.players[may.player].stack,
            "has_option": not hand.street and not may.to_call,
        }

    pots = build_pots(hand)[0]
    if all_in_on_tv.is_face_up(hand):
        holes = [hand.players[i].shown for i in hand.live]
        context["odds"] = odds.address(holes, hand.known_board, hand.setup.variant)
        context["contenders"] = [hand.setup.names[i] for i in hand.live]
    return context | {
        "wanted": _cards_wanted(hand),
        "may_skip": hand.phase is Phase.DEALING,
        "used": write_cards(hand.cards_seen),
        "pots": [(verdicts.pot_title(i, len(pots)), pot.amount) for i, pot in enumerate(pots)],
    }


def _cards_wanted(hand: state.Hand) -> CardRequest:
    if hand.phase is Phase.SHOWDOWN:
        if missing := hand.board.count(None):
            return CardRequest("Enter the board", "The cards not yet entered", Verb.REVEAL, missing)
        if waiting := yet_to_show(hand):
            heading = f"{hand.setup.names[waiting[0]]} shows"
            hint, count = _why_they_show(hand, waiting[0]), hand.setup.variant.hole_cards
            return CardRequest(heading, hint, Verb.SHOW, count, waiting[0])
    heading = f"Deal the {STREETS[hand.street + 1]}"
    return CardRequest(heading, "Burn one card first", Verb.DEAL, hand.cards_to_deal)


def _why_they_show(hand: state.Hand, player: int) -> str:
    if hand.is_all_in:
        return "All in: every hand goes face up"
    if player == hand.aggressor:
        return "The last to bet or raise shows first"
    if hand.mucked or any(other.shown for other in hand.players):
        return f"{hand.setup.variant.whole_hand.capitalize()}, to claim the pot"
    return "No bet, so from the button's left"


def _last_hand(last: Hand) -> TemplateContext:
    outcome, in_order = stored_hands.outcome(last), stored_hands.names(last)
    return {
        "board": outcome.board if any(outcome.shown) else (),
        "results": verdicts.of_outcome(outcome, in_order),
        "returned": verdicts.uncalled(in_order, outcome.returned),
        "shown_hands": verdicts.shown_hands(outcome, in_order),
        "was_shown": any(outcome.shown),
    }


def _between_hands(
    tournament: Tournament,
    table: Table,
    last: Hand | None,
    spots: list[Spot],
    now: datetime,
    *,
    has_missed: bool,
) -> TemplateContext:
    felted = _felted(tournament, table, [spot for spot in spots if not spot.stack])
    broke = {each.spot.entry: entries.find(tournament, each.spot.entry) for each in felted}
    positions, occupied = None, [spot.seat for spot in spots]
    if len(spots) > 1 and not felted and not has_missed:
        positions = stored_hands.coming_positions(table, last, occupied)
    return {
        "is_small_blind_dead": positions and positions.small_blind not in occupied,
        "is_button_dead": positions and positions.button not in occupied,
        "felted": felted,
        "may_rebuy": [
            each.spot
            for each in felted
            if not sales.why_closed(tournament, now, Sale.REBUY, broke[each.spot.entry])
        ],
        "are_recorded": all(entry.status == Entry.Status.OUT for entry in broke.values()),
        "felted_names": [each.spot.name for each in felted],
        "positions": positions,
        "spots": felt.lay_out(spots, positions),
    }


def _felted(tournament: Tournament, table: Table, broke: list[Spot]) -> list[Felted]:
    if not broke:
        return []
    out = [last_hands.exit_of(tournament, entries.find(tournament, spot.entry)) for spot in broke]
    placed = last_hands.coming(tournament, table.number, out)
    felted = [
        Felted(spot, place, entries.names(list(exit_.by)) if exit_.by else [])
        for spot, exit_, place in zip(broke, out, placed, strict=True)
    ]
    return sorted(felted, key=lambda each: each.place)


def _breach(tournament: Tournament, row: Hand, spots: list[Spot]) -> TemplateContext | None:
    action = breach_reports.unreported(row)
    if action is None or action.player is None:
        return None
    offender = next((s for s in spots if s.entry == row.entries[action.player]), None)
    rule = tournament.rules_in_force.filter(number=action.breach or 0).first()
    return {"spot": offender, "rule": rule} if offender and rule else None
