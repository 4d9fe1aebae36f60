"""What a command is given to work with."""

from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from django.utils.translation import gettext

from poker.event.clock import Clock
from poker.refusal import Refusal
from tournaments.commands.details import Displacement, SeatChange
from tournaments.models import Tournament


@dataclass
class Context:
    """The first argument of every command. It lasts while the tournament's lock is held."""

    tournament: Tournament
    now: datetime
    rng: Random
    role: str
    # The command sets the rest as it runs, and they are stored in its journal row.
    table: int | None = None  # the table that sent it
    table_only: bool = False  # Only that table's screen needs to be redrawn.
    routine: bool = False  # It is left out of the log.
    # Changes of seat that the command made as a side effect. See `details.SideEffects`.
    moved_back: list[SeatChange] = field(default_factory=list)
    displaced: list[Displacement] = field(default_factory=list)

    def keep_quiet(self) -> None:
        """Mark an everyday step of a hand, which neither the log nor other screens show."""
        self.table_only = self.routine = True

    @property
    def clock(self) -> Clock:
        return self.tournament.clock_at(self.now)

    def require_unfinished(self) -> None:
        if self.tournament.status == Tournament.Status.FINISHED:
            raise Refusal(gettext("The tournament is over. To carry on, undo its end in the log."))

    def require_running(self) -> None:
        self.require_unfinished()
        if self.tournament.status == Tournament.Status.SETUP:
            raise Refusal(gettext("The tournament has not started. Start the clock first."))

    def require_no_deal(self) -> None:
        """A deal shares out a known pool among known players, so neither may change after it."""
        if self.tournament.deals:
            raise Refusal(gettext("The players have made a deal. Undo the deal in the log first."))
