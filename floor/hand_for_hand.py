"""Hand-for-hand play (TDA 2026, RP-8): the clock stops, and each hand takes two minutes off it."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple, NotRequired, TypedDict

from django import forms

from common.forms.base_form import Form
from players import placings
from players.entries import Totals
from poker.event import clock as clocks
from poker.event.clock import Clock
from poker.refusal import Refusal
from tables import seats
from tables.hands import finished_hands
from tables.models import Hand
from tournaments.clock_commands import (
    CLOCK_SETTING_KINDS,
    LEVEL_EDIT_KINDS,
    PAUSE_KINDS,
    set_anchor,
)
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by, in_effect
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament
from tournaments.words import prize_words

_A_HAND = timedelta(minutes=2)
_ROUND_DEPENDENT_KINDS = (
    *("deal", "bust", "bust_many", "knock_out", "record_all_in", "rebuy_at_table"),
    *("penalise", "lift_penalty"),
)


class Bubble(NamedTuple):
    has_burst: bool
    still_playing: list[str]  # tables that are known not to have finished the hand
    finished: list[str]
    unknown: list[str]  # tables that have no screen on, and so cannot say
    undecided: list[str]  # players who have yet to say whether they buy back in
    is_interrupted: bool  # by a break, and the first hand after it has not been called


def is_reached(tournament: Tournament, totals: Totals) -> bool:
    """Whether the next player out is the last to win nothing."""
    paid = prize_words.places_paid(tournament, totals.prizes, totals.entries)
    if tournament.status != Tournament.Status.RUNNING or tournament.deals:
        return False
    return 0 < paid == totals.live - 1 and not placings.undecided(tournament).exists()


def state(
    tournament: Tournament, totals: Totals, tables_in_play: int, screens_on: Collection[int] = ()
) -> Bubble | None:
    """Return the state of the bubble, or None unless play is hand for hand or ought to be.

    `screens_on` are the tables that have a screen, on which they can say that they have finished.
    """
    due = is_reached(tournament, totals) and tables_in_play > 1
    if tournament.status != Tournament.Status.RUNNING or not (due or tournament.hand_for_hand):
        return None
    busy, room = seats.busy_tables(tournament), seats.room(tournament)
    undecided = [exit_.entry.name for exit_ in placings.undecided(tournament)]
    in_play = {number for number, table in room.items() if table.taken}
    finished = (finished_hands.tables(tournament) & in_play) - busy
    if tournament.hand_for_hand and not tournament.tables_only_watch:
        busy |= in_play.intersection(screens_on) - finished

    def labels(numbers: set[int]) -> list[str]:
        return [room[number].label for number in sorted(numbers)]

    paid = prize_words.places_paid(tournament, totals.prizes, totals.entries)
    return Bubble(
        totals.live <= paid and not busy,
        labels(busy),
        labels(finished),
        labels(in_play - busy - finished),
        undecided,
        _is_interrupted(tournament),
    )


class RoundChange(TypedDict):
    """The clock and the round as they were before. A round is one hand at every table."""

    clock: tuple[int, int, int]  # its position, and the milliseconds left and played
    running: bool
    round: int | None  # the number of the command that began it
    after_a_break: NotRequired[bool]


def undo(context: Context, command: Command, details: RoundChange) -> None:
    context.require_running()
    if followed_by(
        command, *CLOCK_SETTING_KINDS, *_ROUND_DEPENDENT_KINDS, *LEVEL_EDIT_KINDS, *PAUSE_KINDS
    ):
        raise Refusal("Play has gone on since. Start or end hand-for-hand, and set the clock.")
    # Time that has really been played since then stays played.
    clock = context.clock if command.kind == "end_hand_for_hand" else Clock(*details["clock"], None)
    set_anchor(
        context.tournament, clock._replace(since=context.now if details["running"] else None)
    )
    context.tournament.hand_for_hand = details["round"]
    begun = Hand.objects.filter(table__tournament=context.tournament, round=command.sequence)
    begun.update(round=None)


@command(
    "start_hand_for_hand", undo=undo, describe="Play is hand for hand", roles=FLOOR, public=True
)
def start(context: Context) -> RoundChange:
    context.require_running()
    if context.tournament.hand_for_hand:
        raise Refusal("Play is already hand for hand.")
    clock = context.clock
    details = _begin_round(
        context, clock if _in_a_break(context, clock) else clock._replace(since=None)
    )
    # It takes effect at once, so the hands that are under way are part of the first round.
    seats.open_hands(context.tournament).update(round=context.tournament.hand_for_hand)
    return details


class RoundForm(Form):
    after = forms.IntegerField(required=False)


def describe_next_hand(details: RoundChange, say: Wording) -> str:
    if details.get("after_a_break"):
        return "The break is over, and hand-for-hand play goes on"
    return "The clock moves on by a hand"


@command(
    "next_hand",
    form=RoundForm,
    undo=undo,
    describe=describe_next_hand,
    roles=FLOOR,
    public=True,
    clashes=(Clash(("next_hand",), if_unnoticed=True),),
)
def next_hand(context: Context, *, after: int | None = None) -> RoundChange:
    """Take two minutes off the clock, and let every table deal again.

    `after` is the round that the sender saw. If two people call the same hand, it counts once.
    """
    tournament = context.tournament
    _require_hand_for_hand(context)
    if after not in (None, tournament.hand_for_hand):
        raise Refusal("Somebody has just called the next hand.")
    if reason := seats.why_busy(tournament):
        raise Refusal(reason)
    clock = context.clock
    if _in_a_break(context, clock):
        raise Refusal("It is the break. To cut it short, go to the next level first.")
    if _is_interrupted(tournament):  # The hand before the break has had its two minutes.
        return {**_begin_round(context, clock._replace(since=None)), "after_a_break": True}
    clock = clocks.read(
        clock._replace(since=context.now - _A_HAND), tournament.schedule, context.now
    )
    if not _in_a_break(context, clock):
        return _begin_round(context, clock._replace(since=None))
    # A break is taken in full and in real time. The round stays, so that nobody deals meanwhile.
    details = _begin_round(context, clocks.jump(clock, tournament.schedule, clock.position))
    tournament.hand_for_hand = details["round"]
    return details


@command(
    "end_hand_for_hand", undo=undo, describe="Hand-for-hand play is over", roles=FLOOR, public=True
)
def end(context: Context) -> RoundChange:
    _require_hand_for_hand(context)
    details = _begin_round(context, context.clock._replace(since=context.now))
    context.tournament.hand_for_hand = None
    return details


def _begin_round(context: Context, clock: Clock) -> RoundChange:
    tournament, before = context.tournament, context.clock
    details: RoundChange = {
        "clock": before[:3],
        "running": before.running,
        "round": tournament.hand_for_hand,
    }
    set_anchor(tournament, clock)
    tournament.hand_for_hand = tournament.sequence
    return details


def _is_interrupted(tournament: Tournament) -> bool:
    """Whether the last hand ran into a break. Only then does `next_hand` not begin a new round."""
    if not tournament.hand_for_hand:
        return False
    later = in_effect(tournament).filter(sequence__gt=tournament.hand_for_hand)
    return later.filter(kind="next_hand").exists()


def _in_a_break(context: Context, clock: Clock) -> bool:
    return context.tournament.schedule[clock.position].is_break


def _require_hand_for_hand(context: Context) -> None:
    context.require_running()
    if not context.tournament.hand_for_hand:
        raise Refusal("Play is not hand for hand.")
