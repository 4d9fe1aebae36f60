"""Commands that pause, resume and set the clock."""

from typing import NotRequired, TypedDict

from django import forms

from common.forms.base_form import Form
from poker.event import clock as clocks
from poker.event.clock import Clock
from poker.event.schedules import level_number
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

PAUSE_KINDS = ("pause", "resume")
JUMP_KINDS = ("next_level", "previous_level")
HAND_FOR_HAND_KINDS = ("start_hand_for_hand", "next_hand", "end_hand_for_hand")
# Every command that sets the clock's reading, and those that edit the levels.
CLOCK_SETTING_KINDS = (*JUMP_KINDS, "add_time", "set_back", *HAND_FOR_HAND_KINDS)
LEVEL_EDIT_KINDS = ("edit_levels", "replan")

_DAY_SECONDS = 24 * 60 * 60


class ClockChange(TypedDict):
    """The clock as it was just before a command changed it."""

    clock: tuple[int, int]  # its position, and the milliseconds left
    running: NotRequired[bool]


def set_anchor(tournament: Tournament, clock: Clock) -> None:
    (
        tournament.clock_position,
        tournament.clock_remaining_ms,
        tournament.clock_played_ms,
        tournament.clock_since,
    ) = clock


def _in_a_break(context: Context) -> bool:
    return context.tournament.schedule[context.clock.position].is_break


def undo_pause(context: Context, command: Command, details: NoDetails) -> None:
    if followed_by(command, "resume"):
        raise Refusal("The clock has been resumed since. Take time off instead.")
    resume(context)


@command(
    "pause",
    undo=undo_pause,
    describe="The clock is paused",
    roles=FLOOR,
    public=True,
    clashes=(Clash(PAUSE_KINDS, if_unnoticed=True),),
)
def pause(context: Context) -> NoDetails:
    context.require_running()
    if not context.clock.running:
        if context.tournament.hand_for_hand and not _in_a_break(context):
            raise Refusal("In hand-for-hand play the clock already stands still between hands.")
        raise Refusal("The clock is already paused.")
    set_anchor(context.tournament, context.clock._replace(since=None))
    return {}


def undo_resume(context: Context, command: Command, details: NoDetails) -> None:
    if followed_by(command, "pause"):
        raise Refusal("The clock has been paused since. Add time instead.")
    pause(context)


@command(
    "resume",
    undo=undo_resume,
    describe="The clock is running again",
    roles=FLOOR,
    public=True,
    clashes=(Clash(PAUSE_KINDS, if_unnoticed=True),),
)
def resume(context: Context) -> NoDetails:
    context.require_running()
    if context.clock.running:
        raise Refusal("The clock is already running.")
    if context.tournament.hand_for_hand and not _in_a_break(context):
        raise Refusal("In hand-for-hand play the clock moves by hands. End that to let it run.")
    set_anchor(context.tournament, context.clock._replace(since=context.now))
    return {}


def undo_change(context: Context, command: Command, details: ClockChange) -> None:
    """Undo a change of level, or added time."""
    context.require_running()
    if followed_by(command, *CLOCK_SETTING_KINDS, *LEVEL_EDIT_KINDS):
        raise Refusal("The clock has been changed since. Undo the later change first.")
    if followed_by(command, *PAUSE_KINDS):
        raise Refusal("The clock has been paused or resumed since. Set it from the Clock tab.")
    rewind(context, command, details)


def rewind(context: Context, command: Command, details: ClockChange) -> None:
    """Put the clock where it would be by now if the command had never run."""
    position, remaining = details["clock"]
    tournament, now = context.tournament, context.clock
    by_hands = bool(tournament.hand_for_hand)
    was_running = details.get("running", now.running) if by_hands else now.running
    then = Clock(position, remaining, 0, command.at if was_running else None)
    unchanged = clocks.read(then, tournament.schedule, context.now, breaks_only=by_hands)
    set_anchor(tournament, unchanged._replace(played_ms=now.played_ms))


class LevelJump(ClockChange):
    level: int | None  # None for a break


def describe_jump(details: LevelJump, say: Wording) -> str:
    if level := details["level"]:
        return f"The clock is set to level {level}"
    return "The clock is set to the break"


@command(
    "next_level",
    undo=undo_change,
    describe=describe_jump,
    roles=FLOOR,
    public=True,
    clashes=(Clash(JUMP_KINDS),),
)
def next_level(context: Context) -> LevelJump:
    return _jump(context, +1, "This is the last level. Add more under Edit levels.")


@command(
    "previous_level",
    undo=undo_change,
    describe=describe_jump,
    roles=FLOOR,
    public=True,
    clashes=(Clash(JUMP_KINDS),),
)
def previous_level(context: Context) -> LevelJump:
    return _jump(context, -1, "This is the first level.")


def _jump(context: Context, step: int, refusal_at_the_end: str) -> LevelJump:
    context.require_running()
    schedule, before = context.tournament.schedule, context.clock
    position = before.position + step
    if not 0 <= position < len(schedule):
        raise Refusal(refusal_at_the_end)
    after, is_break = clocks.jump(before, schedule, position), schedule[position].is_break
    if context.tournament.hand_for_hand:
        after = after._replace(since=context.now if is_break else None)
    set_anchor(context.tournament, after)
    return {"level": None if is_break else level_number(schedule, position), **_change_from(before)}


class TimeForm(Form):
    seconds = forms.IntegerField(min_value=-_DAY_SECONDS, max_value=_DAY_SECONDS)


class AddedTime(ClockChange):
    seconds: int  # negative for time that is taken off


def describe_added_time(details: AddedTime, say: Wording) -> str:
    minutes, seconds = divmod(abs(details["seconds"]), 60)
    if details["seconds"] > 0:
        return f"{minutes}:{seconds:02} is added to the clock"
    return f"{minutes}:{seconds:02} is taken off the clock"


@command(
    "add_time",
    form=TimeForm,
    undo=undo_change,
    describe=describe_added_time,
    roles=FLOOR,
    public=True,
    clashes=(Clash((*JUMP_KINDS, "add_time")),),
)
def add_time(context: Context, *, seconds: int) -> AddedTime:
    context.require_running()
    before = context.clock
    after = clocks.add_time(before, seconds * 1000)
    if after == before:
        raise Refusal("That would not change the clock.")
    if after.remaining_ms > _DAY_SECONDS * 1000:
        raise Refusal("A level cannot have more than 24 hours left.")
    set_anchor(context.tournament, after)
    return {"seconds": seconds, **_change_from(before)}


def _change_from(before: Clock) -> ClockChange:
    return {"clock": (before.position, before.remaining_ms), "running": before.running}
