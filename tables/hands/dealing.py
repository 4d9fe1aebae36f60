"""Deal, settle and reopen a hand, and keep a table's commands and their undos in order."""

from collections import defaultdict
from typing import TypedDict

from django import forms
from django.db.models import F

from common.forms.base_form import Form
from players import chip_demand, entries, penalties
from players.models import Entry
from poker.event import chips
from poker.event.schedules import Antes, level_before, level_in_force, level_number
from poker.hand import play, state
from poker.hand.button import Positions, dealt_in, first_positions
from poker.hand.questions import DEEP
from poker.hand.state import Phase, Setup
from poker.hand.structures import Limit
from poker.refusal import Refusal
from tables.hands import missed_hands, stored_hands
from tables.hands.table_commands import begin_undo
from tables.models import Hand, Seat, Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.models import Command, Tournament


class DealForm(Form):
    button = forms.IntegerField(required=False)
    old_blinds = forms.BooleanField(required=False)
    asks_stacks = forms.BooleanField(required=False)


class AboutHand(TypedDict):
    hand: int  # its id
    number: int  # among the table's hands


def undo_deal(context: Context, command: Command, details: AboutHand) -> None:
    hand = begin_undo(context, command).hands.get(pk=details["hand"])
    reopen(hand)
    hand.delete()


@command(
    "deal", form=DealForm, undo=undo_deal, describe="Hand {number} is dealt at {table}", roles=TABLE
)
def deal(
    context: Context,
    table: Table,
    *,
    button: int | None = None,
    old_blinds: bool = False,
    asks_stacks: bool = False,
) -> AboutHand:
    """Deal the next hand.

    `old_blinds` is for a hand whose shuffle began before the level changed (TDA 2026, rule 25).
    `asks_stacks` says that the sender will ask for an uncounted player's chips at an all-in, as the
    dealer's screen does. Without it, the hand is played with the stacks on record.
    """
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
    uncounted = [entry.pk for entry in order.values() if entry.is_uncounted]
    if asks_stacks:
        stacks = (DEEP if entry.is_uncounted else entry.stack for entry in order.values())
        setup = setup._replace(stacks=tuple(stacks))
    is_doubtful = (
        bool(uncounted and not asks_stacks)
        or stored_hands.is_doubtful(table, last)
        or missed_hands.at_table(context.tournament, table, last, context.now)
    )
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
        uncounted=uncounted if asks_stacks else [],
        is_doubtful=is_doubtful,
        played_ms=context.clock.played_ms,
    )
    if table.follows_hands is False:
        table.follows_hands = True
        table.save(update_fields=["follows_hands"])
    context.keep_quiet()
    settle_if_over(context, hand, play.replay(setup))
    return {"hand": hand.pk, "number": hand.number}


def settle_if_over(context: Context, hand: Hand, played: state.Hand) -> None:
    missed_hands.keep_up(context.tournament, hand, context.now)
    if played.phase is Phase.OVER:
        hand.status, hand.outcome = Hand.Status.SETTLED, stored_hands.dump_outcome(played)
        hand.save()
        _move_chips(hand, hand.setup["stacks"], hand.outcome["stacks"])
        absent = [hand.entries[i] for i in played.setup.absent]
        if absent and penalties.count_missed_hand(context, absent, counted_by=f"hand {hand.pk}"):
            context.table_only = False
        # The console shows who has no chips, and in a round it waits for every table to finish.
        if hand.round or 0 in hand.outcome["stacks"]:
            context.table_only = False


def reopen(hand: Hand) -> None:
    """Make a settled or void hand open again, and take back the chips that it moved."""
    if hand.status == Hand.Status.OPEN:
        return
    seated = dict(Seat.objects.filter(table=hand.table).values_list("entry", "number"))
    left_with = hand.outcome["stacks"] if hand.outcome else hand.setup["stacks"]
    for entry, seat, stack in zip(stored_hands.players(hand), hand.seats, left_with, strict=True):
        if seated.get(entry.pk) != seat or entry.status != Entry.Status.LIVE:
            raise Refusal(
                f"{entry.name} has left the seat since. The director can undo that first."
            )
        is_as_left = entry.is_uncounted if entry.pk in hand.uncounted else entry.stack == stack
        if not is_as_left:
            raise Refusal(f"{entry.name}'s stack has changed since. Undo that first.")
    penalties.uncount_missed_hand(hand.entries, counted_by=f"hand {hand.pk}")
    _move_chips(hand, left_with, hand.setup["stacks"])
    hand.status, hand.outcome = Hand.Status.OPEN, None
    hand.save()


def limit(tournament: Tournament, position: int) -> Limit:
    """Return the betting structure of the level at this position in the schedule."""
    lifts = tournament.cap_lifts
    heads_up = lifts == Tournament.CapLifts.TOURNAMENT and entries.live(tournament).count() == 2
    return Limit(
        game=tournament.game_at(position).betting,
        figures=tournament.schedule[position].limits,
        cap=None if heads_up else tournament.bet_cap,
        cap_lifts_for_two=lifts == Tournament.CapLifts.HAND,
        antes_count=tournament.antes_count,
    )


def why_wait(tournament: Tournament, table: Table, last: Hand | None) -> str:
    """Say why this table may not deal its next hand yet. Return "" if it may."""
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
    if (earlier := level_before(schedule, position)) is None:
        raise Refusal("This is the first level, so there are no earlier blinds.")
    return earlier


def _setup(context: Context, position: int, positions: Positions, order: dict[int, Entry]) -> Setup:
    tournament, level = context.tournament, context.tournament.schedule[position]
    game = tournament.game_at(position)
    if game.variant is None:
        raise Refusal(f"{game.label} is only timed, so its hands cannot be entered here.")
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
        variant=game.variant,
    )


def _move_chips(hand: Hand, before: list[int], after: list[int]) -> None:
    # Add the differences, so that the chips of a rebuy made during the hand are kept.
    by_change = defaultdict(list)
    for entry, old, new in zip(hand.entries, before, after, strict=True):
        if entry not in hand.uncounted:
            by_change[new - old].append(entry)
    for change in by_change.keys() - {0}:
        Entry.objects.filter(pk__in=by_change[change]).update(stack=F("stack") + change)
