"""Draw the seats and start the tournament."""

from players import entries
from poker.event import clock as clocks
from poker.refusal import Refusal
from tables import seats
from tournaments import clock_commands, journal
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament


def draw(context: Context) -> Details:
    if context.tournament.started_at:
        raise Refusal("Play has started, so the seats stay. Move a player instead.")
    seats.draw(context)
    return {}


def start(context: Context) -> Details:
    tournament = context.tournament
    if tournament.started_at:
        raise Refusal("The tournament has already started.")
    if entries.totals(tournament).live < 2:
        raise Refusal("A tournament needs two players. Add their names first.")
    clock_commands.set_anchor(tournament, context.clock._replace(since=context.now))
    tournament.status, tournament.started_at = Tournament.Status.RUNNING, context.now
    return {}


def undo_start(context: Context, command: Command) -> None:
    if journal.in_effect(context.tournament).first() != command:
        raise Refusal("Play has gone on since the start. Pause the clock instead.")
    tournament = context.tournament
    clock_commands.set_anchor(
        tournament, clocks.jump(clocks.Clock(0, 0, 0, None), tournament.schedule, 0)
    )
    tournament.status, tournament.started_at = Tournament.Status.SETUP, None
