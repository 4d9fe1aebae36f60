"""Create a tournament, together with its first players."""

from collections.abc import Sequence
from functools import partial

from common import transactions
from floor.entries import head_count, registration
from poker.event.offers import Sale, StoredOffers
from poker.event.schedules import Period
from poker.hand.structures import Game
from tournaments import creation
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, StoredChair
from tournaments.commands.journal import Origin
from tournaments.commands.registry import DIRECTOR_ONLY, Final, command
from tournaments.creation import Settings
from tournaments.models import Tournament


class Creation(SideEffects, total=False):
    # As in `registration.Arrivals`. A tournament with only a head count lacks these.
    entry: int
    entries: list[int]
    chairs: list[StoredChair | None]
    drawn: bool
    like: str  # The code of the tournament that it repeats, or "". Release 0.1 did not store this.


def create(
    settings: Settings,
    *,
    schedule: Sequence[Period],
    antes: str,
    game: str = Game.NO_LIMIT,
    names: Sequence[str],
    players: Sequence[int] = (),
    people: Sequence[registration.Person] = (),
    heads: int = 0,
    like: str = "",
    origin: Origin,
) -> Tournament:
    """Create a tournament with these players, or with only a count of `heads` and no names.

    `people` are the rows of a preview, which replace `names` and `players`. `like` is the code of
    the tournament that it repeats.
    """
    settings = settings | {"offers": _with_one_add_on_each(settings.get("offers", {}))}
    with transactions.writing():
        tournament = creation.create(
            settings, schedule=schedule, antes=antes, game=game, origin=origin
        )
        perform = partial(
            _add_first_players, names=names, players=players, people=people, heads=heads, like=like
        )
        journal.run(tournament.pk, "create", perform, origin=origin, request=names)
    tournament.refresh_from_db()
    return tournament


def _with_one_add_on_each(offers: StoredOffers) -> StoredOffers:
    """Set the usual limit, unless the plan already sells add-ons on terms of its own."""
    terms = offers.get(Sale.ADD_ON, {})
    return offers if terms.get("offered") else offers | {Sale.ADD_ON: {"limit": 1, **terms}}


@command(
    "create",
    form=None,
    undo=Final("The tournament itself stays. Change its settings or its players instead."),
    describe="The tournament is created",
    roles=DIRECTOR_ONLY,
)
def _add_first_players(
    context: Context,
    *,
    names: Sequence[str],
    players: Sequence[int],
    people: Sequence[registration.Person],
    heads: int,
    like: str,
) -> Creation:
    if heads:
        head_count.begin(context, heads=heads)
        return {"like": like}
    if people:
        return {**registration.enter_roster(context, people=people, override=False), "like": like}
    arrivals = registration.register(context, names=names, players=players, ask=True)
    return {**arrivals, "like": like}


def creation_details(tournament: Tournament) -> Creation | None:
    """Return the details of its "create" command. An imported tournament has none."""
    created = tournament.commands.filter(kind="create").first()
    return created.details_as(Creation) if created else None
