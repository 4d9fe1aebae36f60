"""Create a tournament, together with its first players."""

from collections.abc import Sequence
from functools import partial

from common import transactions
from floor.entries import head_count, registration
from players import roster
from players.guests import replies
from players.models import Guest, Player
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
    final_stacks: list[int]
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
    reply: str | None = None,
    like: str = "",
    origin: Origin,
) -> Tournament:
    """Create a tournament with these players, or with only a count of `heads` and no names.

    `people` are the rows of a preview, which replace `names` and `players`. `like` is the code of
    the tournament that it repeats. With a `reply`, the players are guests who have given it.
    """
    settings = settings | {"offers": _with_one_add_on_each(settings.get("offers", {}))}
    with transactions.writing():
        tournament = creation.create(
            settings, schedule=schedule, antes=antes, game=game, origin=origin
        )
        perform = partial(
            _add_first_players,
            names=names,
            players=players,
            people=people,
            heads=heads,
            reply=reply,
            like=like,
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
    reply: str | None,
    like: str,
) -> Creation:
    if heads:
        head_count.begin(context, heads=heads)
        return {"like": like}
    if reply is not None:
        invited = replies.guests_for(context, _identify(context, names, players, people))
        own = [row.answer if row.answer in Guest.ANSWERS else reply for row in people]
        replies.set_replies(context, dict(zip(invited, own or [reply] * len(invited), strict=True)))
        return {"like": like}
    if people:
        return {**registration.enter_roster(context, people=people, override=False), "like": like}
    arrivals = registration.register(context, names=names, players=players, ask=True)
    return {**arrivals, "like": like}


def _identify(
    context: Context,
    names: Sequence[str],
    players: Sequence[int],
    people: Sequence[registration.Person],
) -> list[Player]:
    """Return the player for each guest. One with no email address gets their row's."""
    tournament = context.tournament
    if not people:
        ticked = roster.identify(tournament, [], players, namesakes=False)
        return [*ticked, *roster.match_or_create(names)]
    registration.require_each_once(context, [row.name for row in people if not row.is_namesake])
    found = roster.identify(tournament, [row.name for row in people], [], namesakes=True)
    for player, row in zip(found, people, strict=True):
        if row.email and not player.email:
            Player.objects.filter(pk=player.pk).update(email=row.email)
    return found


def creation_details(tournament: Tournament) -> Creation | None:
    """Return the details of its "create" command. An imported tournament has none."""
    created = tournament.commands.filter(kind="create").first()
    return created.details_as(Creation) if created else None
