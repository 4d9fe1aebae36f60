"""Deal a hand and follow it: the everyday commands of a dealer's screen."""

from collections import defaultdict

from django.db.models import F, QuerySet

from common.compiled_queries import first, prepared
from players import chip_demand, entries, penalties
from players.models import Entry
from poker.event import chips
from poker.event.schedules import Antes, level_in_force, level_number
from poker.hand import play, state
from poker.hand.button import Positions, dealt_in, first_positions
from poker.hand.cards import Card
from poker.hand.limits import options
from poker.hand.rulings import breach_by
from poker.hand.state import Action, Manner, Phase, Setup, Verb
from poker.hand.structures import Game, Limit
from poker.refusal import Refusal
from tables import seats
from tables.hands import stored_hands
from tables.models import Hand, Table
from tournaments.context import Context
from tournaments.journal import Details, in_effect
from tournaments.models import Command, Tournament

# Commands of a dealer's screen that its Undo button passes over.
_ASIDES = ("report", "show_on_tv", "show_cards_on_tv", "clear_tv", "reopen_hand", "call_director")
_FLOOR_VERBS = (Verb.KILL, Verb.AMEND, Verb.AWARD, Verb.RESET_BOARD)


def take_table(context: Context, number: int, revision: int | None = None) -> Table:
    """Begin a change at a table. A tap on a screen that was out of date is refused."""
    table = seats.find_table(context.tournament, number)
    if revision not in (None, table.revision):
        raise Refusal("The hand has moved on since that tap. Look again, and tap again if need be.")
    table.revision += 1
    table.save(update_fields=["revision"])
    context.table = number
    return table


def undoable(tournament: Tournament, table: int) -> QuerySet[Command]:
    """What the table's Undo button would take back, in turn."""
    return in_effect(tournament).filter(table=table).exclude(kind__in=_ASIDES)


def next_to_undo(tournament: Tournament, table: int) -> Command | None:
    if command := first(_next_to_undo(tournament, table)):
        command.tournament = tournament
    return command


@prepared
def _next_to_undo(tournament: Tournament, table: int) -> QuerySet[Command]:
    return undoable(tournament, table)[:1]


def deal(
    context: Context, table: Table, *, button: int | None = None, old_blinds: bool = False
) -> Details:
    """`old_blinds`: the shuffle began before the level changed (TDA 2026, rule 25)."""
    context.require_running()
    last = stored_hands.latest(table)
    if last and last.status == Hand.Status.OPEN:
        raise Refusal(f"Hand {last.number} is not over. Finish it, or void it.")
    if reason := why_wait(context.tournament, table, last):
        raise Refusal(reason)
    seated = {seat.number: seat.entry for seat in table.seats.select_related("entry__player")}
    if len(seated) < 2:
        raise Refusal("A hand needs two players. Ask the director to move somebody here.")
    if felted := next((entry for entry in seated.values() if not entry.stack), None):
        raise Refusal(f"{felted.name} has no chips. Record them out, or take their rebuy, first.")
    if button is None:
        positions = stored_hands.coming_positions(table, last, list(seated))
    elif button in seated:
        positions = first_positions(button, seated)
    else:
        raise Refusal(f"Nobody sits in seat {button}. Give the button to a player.")

    level = _level_to_play(context, old_blinds)
    order = {seat: seated[seat] for seat in dealt_in(positions, seated)}
    setup = _setup(context, level, positions, order)
    hand = table.hands.create(
        number=last.number + 1 if last else 1,
        started_at=context.now,
        level=level_number(context.tournament.schedule, level),
        round=context.tournament.hand_for_hand,
        button=positions.button,
        small_blind_seat=positions.small_blind,
        big_blind_seat=positions.big_blind,
        entries=[entry.pk for entry in order.values()],
        seats=list(order),
        setup=stored_hands.dump_setup(setup),
    )
    context.keep_quiet()
    _settle_if_over(context, hand, play.replay(setup))
    return {"hand": hand.pk, "number": hand.number}


def act(
    context: Context,
    table: Table,
    *,
    verb: str,
    player: int | None = None,
    amount: int | None = None,
    cards: tuple[Card, ...] = (),
    manner: str = "",
    breach: int | None = None,
) -> Details:
    hand = stored_hands.open_hand(table)
    action = Action(Verb(verb), player, amount or 0, cards, Manner(manner))
    before = stored_hands.load(hand)
    after = play.act(before, action)
    who = hand.entries[player] if player in range(len(hand.entries)) else None
    stored_hands.record(hand, action, (breach or breach_by(before, action)) if who else None)
    # What the floor overrules goes in the director's log.
    if action.verb not in _FLOOR_VERBS and action.manner is not Manner.OVERRULED:
        context.keep_quiet()
    _settle_if_over(context, hand, after)
    details = {"verb": verb, "entry": who, "amount": action.amount}
    return {"hand": hand.pk, "number": hand.number} | details


def call_clock(context: Context, table: Table) -> Details:
    """It runs for as long as this is the last thing done at the table."""
    hand = stored_hands.open_hand(table)
    context.keep_quiet()
    player = options(stored_hands.load(hand)).player
    return {"entry": hand.entries[player], "seconds": context.tournament.seconds_to_act}


def limit(tournament: Tournament, position: int) -> Limit:
    """The betting structure of the level at this position."""
    lifts = tournament.cap_lifts
    heads_up = lifts == Tournament.CapLifts.TOURNAMENT and entries.live(tournament).count() == 2
    return Limit(
        game=Game(tournament.game),
        figures=tournament.schedule[position].limits,
        cap=None if heads_up else tournament.bet_cap,
        cap_lifts_for_two=lifts == Tournament.CapLifts.HAND,
        antes_count=tournament.antes_count,
    )


def move_chips(hand: Hand, before: list[int], after: list[int]) -> None:
    # By differences, so that a rebuy made during the hand is kept.
    by_change = defaultdict(list)
    for entry, old, new in zip(hand.entries, before, after, strict=True):
        by_change[new - old].append(entry)
    for change in by_change.keys() - {0}:
        Entry.objects.filter(pk__in=by_change[change]).update(stack=F("stack") + change)


def why_wait(tournament: Tournament, table: Table, last: Hand | None) -> str:
    """Why this table may not deal its next hand yet; empty if it may."""
    if tournament.agreed and table.number in tournament.agreed["tables"]:
        return "Players are about to move. Wait until the other tables have finished their hands."
    if last and last.round and last.round == tournament.hand_for_hand:
        return "Hand for hand: wait until the director calls the next hand."
    return ""


def _level_to_play(context: Context, old_blinds: bool) -> int:
    schedule = context.tournament.schedule
    position = level_in_force(schedule, context.clock.position)
    if not old_blinds:
        return position
    if not position:
        raise Refusal("This is the first level, so there are no earlier blinds.")
    return max(i for i in range(position) if not schedule[i].is_break)


def _setup(context: Context, position: int, positions: Positions, order: dict[int, Entry]) -> Setup:
    tournament, level = context.tournament, context.tournament.schedule[position]
    blinds = {positions.small_blind: level.small_blind, positions.big_blind: level.big_blind}
    one_ante = tournament.antes == Antes.BIG_BLIND
    away = penalties.among(tournament, [entry.pk for entry in order.values()], context.now).away
    total = chip_demand.to_cover(tournament, context.now)
    return Setup(
        names=tuple(entry.name for entry in order.values()),
        stacks=tuple(entry.stack for entry in order.values()),
        antes=tuple(0 if one_ante and s != positions.big_blind else level.ante for s in order),
        blinds=tuple(blinds.get(seat, 0) for seat in order),
        opener=(list(order).index(positions.big_blind) + 1) % len(order),
        min_bet=level.big_blind,
        chip=chips.smallest(tournament.schedule, tournament.chips, position, total),
        smaller_chips=chips.coloured_up(tournament.schedule, tournament.chips, position, total),
        dead_antes=one_ante,
        absent=tuple(i for i, entry in enumerate(order.values()) if entry.pk in away),
        dead_blind=0 if positions.small_blind in order else level.small_blind,
        limit=limit(tournament, position),
    )


def _settle_if_over(context: Context, hand: Hand, played: state.Hand) -> None:
    if played.phase is Phase.OVER:
        hand.status, hand.outcome = Hand.Status.SETTLED, stored_hands.dump_outcome(played)
        hand.save()
        move_chips(hand, hand.setup["stacks"], hand.outcome["stacks"])
        absent = [hand.entries[i] for i in played.setup.absent]
        if absent and penalties.miss_a_hand(context, absent, counted_by=f"hand {hand.pk}"):
            context.table_only = False
        if hand.round:
            context.table_only = False  # The console is waiting for every table to finish.
