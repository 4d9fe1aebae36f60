"""Draw the seats and start the tournament."""

from players import entries
from poker.event import clock as clocks
from poker.refusal import Refusal
from tables import seats
from tournaments.clock_commands import set_anchor
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import FLOOR, Clash, Final, command
from tournaments.models import Command, Tournament


@command(
    "draw",
    undo=Final("A draw cannot be taken back. Draw again, or move a player."),
    describe="Seats are drawn afresh",
    roles=FLOOR,
    public=True,
    clashes=(Clash(("draw", "move", "swap")),),
)
def draw(context: Context) -> NoDetails:
    if context.tournament.started_at:
        raise Refusal("Play has started, so the seats stay. Move a player instead.")
    seats.draw(context)
    return {}


def undo_start(context: Context, command: Command, details: NoDetails) -> None:
    tournament = context.tournament
    if journal.in_effect(tournament).first() != command:
        raise Refusal("Play has gone on since the start. Pause the clock instead.")
    set_anchor(tournament, clocks.jump(clocks.Clock(0, 0, 0, None), tournament.schedule, 0))
    tournament.status, tournament.started_at = Tournament.Status.SETUP, None


@command("start", undo=undo_start, describe="Shuffle up and deal", roles=FLOOR, public=True)
def start(context: Context) -> NoDetails:
    tournament = context.tournament
    if tournament.started_at:
        raise Refusal("The tournament has already started.")
    if entries.totals(tournament).live < 2:
        raise Refusal("A tournament needs two players. Add their names first.")
    set_anchor(tournament, context.clock._replace(since=context.now))
    tournament.status, tournament.started_at = Tournament.Status.RUNNING, context.now
    return {}
