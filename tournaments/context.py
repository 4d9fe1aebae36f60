"""What a command is given to work with."""

from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any

from poker.event.clock import Clock
from poker.refusal import Refusal
from tournaments.models import Tournament


@dataclass
class Context:
    """What a command works with while it holds the lock."""

    tournament: Tournament
    now: datetime
    rng: Random
    role: str
    # For the journal row; a command sets them as it goes.
    table: int | None = None
    table_only: bool = False
    routine: bool = False
    # Changes of seat that were not what it was asked for, as [entry, old chair, new chair].
    moved_back: list[Any] = field(default_factory=list)  # by undoing a move
    displaced: list[Any] = field(default_factory=list)  # back in play, but not as they left

    def keep_quiet(self) -> None:
        """An everyday step of a hand: not for the log, and no news to other screens."""
        self.table_only = self.routine = True

    @property
    def clock(self) -> Clock:
        return self.tournament.clock_at(self.now)

    def require_unfinished(self) -> None:
        if self.tournament.status == Tournament.Status.FINISHED:
            raise Refusal("The tournament is over. To carry on, undo its end in the log.")

    def require_running(self) -> None:
        self.require_unfinished()
        if self.tournament.status == Tournament.Status.SETUP:
            raise Refusal("The tournament has not started. Start the clock first.")

    def require_no_deal(self) -> None:
        """A deal shares a known pool among known players, so it fixes both."""
        if self.tournament.deals:
            raise Refusal("The players have made a deal. Undo the deal in the log first.")
