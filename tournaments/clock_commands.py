"""Commands that work the clock."""

from poker.event import clock as clocks
from poker.event.clock import Clock
from poker.event.schedules import level_number
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command, Tournament

BUBBLE_KINDS = ("start_hand_for_hand", "next_hand", "end_hand_for_hand")
SETTING_KINDS = ("next_level", "previous_level", "add_time", "set_back", *BUBBLE_KINDS)
EDITING_KINDS = ("edit_levels", "replan")
_MOST_TIME_MS = 24 * 60 * 60 * 1000


def set_anchor(tournament: Tournament, clock: Clock) -> None:
    (
        tournament.clock_position,
        tournament.clock_remaining_ms,
        tournament.clock_played_ms,
        tournament.clock_since,
    ) = clock


def pause(context: Context) -> Details:
    context.require_running()
    if not context.clock.running:
        if context.tournament.hand_for_hand and not _in_a_break(context):
            raise Refusal("In hand-for-hand play the clock already stands still between hands.")
        raise Refusal("The clock is already paused.")
    set_anchor(context.tournament, context.clock._replace(since=None))
    return {}


def resume(context: Context) -> Details:
    context.require_running()
    if context.clock.running:
        raise Refusal("The clock is already running.")
    if context.tournament.hand_for_hand and not _in_a_break(context):
        raise Refusal("In hand-for-hand play the clock moves by hands. End that to let it run.")
    set_anchor(context.tournament, context.clock._replace(since=context.now))
    return {}


def next_level(context: Context) -> Details:
    return _jump(context, +1, "This is the last level. Add more under Edit levels.")


def previous_level(context: Context) -> Details:
    return _jump(context, -1, "This is the first level.")


def add_time(context: Context, *, seconds: int) -> Details:
    context.require_running()
    before = context.clock
    after = clocks.add_time(before, seconds * 1000)
    if after == before:
        raise Refusal("That would not change the clock.")
    if after.remaining_ms > _MOST_TIME_MS:
        raise Refusal("A level cannot have more than 24 hours left.")
    set_anchor(context.tournament, after)
    return {"seconds": seconds} | _replaced(before)


def undo_pause(context: Context, command: Command) -> None:
    if followed_by(command, "resume"):
        raise Refusal("The clock has been resumed since. Take time off instead.")
    resume(context)


def undo_resume(context: Context, command: Command) -> None:
    if followed_by(command, "pause"):
        raise Refusal("The clock has been paused since. Add time instead.")
    pause(context)


def undo_change(context: Context, command: Command) -> None:
    """Put the clock where it would have been by now without the jump or the added time."""
    context.require_running()
    if followed_by(command, *SETTING_KINDS, *EDITING_KINDS):
        raise Refusal("The clock has been changed since. Undo the later change first.")
    if followed_by(command, "pause", "resume"):
        raise Refusal("The clock has been paused or resumed since. Set it from the Clock page.")
    rewind(context, command)


def rewind(context: Context, command: Command) -> None:
    """Run on from the reading that the command replaced."""
    position, remaining = command.details["clock"]
    tournament, now = context.tournament, context.clock
    by_hands = bool(tournament.hand_for_hand)
    ran = command.details.get("running", now.running) if by_hands else now.running
    then = Clock(position, remaining, 0, command.at if ran else None)
    unchanged = clocks.read(then, tournament.schedule, context.now, breaks_only=by_hands)
    set_anchor(tournament, unchanged._replace(played_ms=now.played_ms))


def _in_a_break(context: Context) -> bool:
    return context.tournament.schedule[context.clock.position].is_break


def _replaced(clock: Clock) -> Details:
    return {"clock": [clock.position, clock.remaining_ms], "running": clock.running}


def _jump(context: Context, step: int, at_the_end: str) -> Details:
    context.require_running()
    schedule, before = context.tournament.schedule, context.clock
    position = before.position + step
    if not 0 <= position < len(schedule):
        raise Refusal(at_the_end)
    after, is_break = clocks.jump(before, schedule, position), schedule[position].is_break
    if context.tournament.hand_for_hand:
        after = after._replace(since=context.now if is_break else None)
    set_anchor(context.tournament, after)
    return {"level": None if is_break else level_number(schedule, position)} | _replaced(before)
