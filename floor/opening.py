"""Create a tournament, together with its first players."""

from collections.abc import Sequence
from functools import partial

from common import transactions
from floor.entries import head_count, registration
from poker.event.schedules import Period
from poker.hand.structures import Game
from tournaments import creation, journal
from tournaments.context import Context
from tournaments.creation import Settings
from tournaments.journal import Details, Origin
from tournaments.models import Tournament


def create(
    settings: Settings,
    *,
    schedule: Sequence[Period],
    antes: str,
    game: str = Game.NO_LIMIT,
    names: Sequence[str],
    players: Sequence[int] = (),
    heads: int = 0,
    like: str = "",
    origin: Origin,
) -> Tournament:
    """With `heads` in place of names, the clock runs alone. `like` is the night it repeats."""
    with transactions.writing():
        tournament = creation.create(
            settings, schedule=schedule, antes=antes, game=game, origin=origin
        )
        seat_them = partial(registration.enter_many, names=names, players=players, ask=True)
        fill = partial(head_count.begin, heads=heads) if heads else seat_them

        def perform(context: Context) -> Details:
            return fill(context) | {"like": like}  # Nights from release 0.1 lack this key.

        journal.run(tournament.pk, "create", perform, origin=origin, request=names)
    tournament.refresh_from_db()
    return tournament
