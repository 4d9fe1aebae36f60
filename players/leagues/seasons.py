"""Start, change and delete a league's seasons, and keep their nights' points in step."""

import re
from collections.abc import Collection, Mapping
from functools import partial

from django.db.models.functions import Coalesce

from common import transactions
from players.results import result_versions
from tournaments import creation
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.journal import Origin
from tournaments.models import League, Tournament

# The settings that a next season starts with.
RULES = (
    *("formula", "table", "expression", "knockout", "attendance", "best", "least_nights"),
    "shows_profit",
)
_NUMBERED = re.compile(r"(?<=season )\d{1,3}\b|\b(?:19|20)\d\d(?:[/–-]\d\d)?\b", re.IGNORECASE)


def lock() -> None:
    """Lock every league, so that seasons cannot be linked in a circle. Call it inside `writing`."""
    list(League.objects.select_for_update(no_key=True).values_list("pk"))


def after(old: League) -> League:
    """The next season, not yet saved. It is named only if the old name has a number to raise."""

    def increment(found: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda n: str(int(n[0]) + 1).zfill(len(n[0])), found[0])

    name, changes = _NUMBERED.subn(increment, old.name)
    scoring = {n: getattr(old, n) for n in RULES}
    is_free = changes and not League.objects.filter(name=name).exists()
    return League(name=name if is_free else "", follows=old, **scoring)


def create(settings: Mapping[str, object], key: str, origin: Origin) -> League:
    """Create a league. A retry with the same idempotency key returns the first one."""
    code = creation.unused_code(League.objects.all(), origin.rng)
    return League.objects.get_or_create(creation_key=key, defaults={**settings, "code": code})[0]


def save(
    league: League, *, joining: Collection[int], leaving: Collection[int], origin: Origin
) -> None:
    """Save a league, and work out the points again for every night that is in it or leaves it."""
    with transactions.writing():
        league.save()
        for night in sorted({*joining, *leaving, *league.tournaments.values_list("pk", flat=True)}):
            if night in joining or night in leaving:
                move = partial(_set_league, league=league.pk if night in joining else None)
                journal.run(night, "edit_settings", move, origin=origin, request=None)
            else:
                result_versions.rescore(Tournament.objects.get(pk=night))


def delete(league: League, origin: Origin) -> None:
    """Delete a league. Its nights stay, with no points, and its neighbouring seasons are linked."""
    with transactions.writing():
        nights = set(league.tournaments.values_list("pk", flat=True))
        save(league, joining=(), leaving=nights, origin=origin)
        following = league.next_season
        league.delete()
        if following:
            League.objects.filter(pk=following.pk).update(follows=league.follows_id)


def last_night(league: League) -> Tournament | None:
    """The night for the next one to copy. A season with none yet uses the previous season's."""
    played = Coalesce("started_at", "created_at")
    nights = result_versions.run_here().filter(is_final=False).order_by(played, "pk")
    return (
        nights.filter(league=league).last() or nights.filter(league=league.follows_id or 0).last()
    )


def _set_league(context: Context, *, league: int | None) -> Details:
    before, context.tournament.league_id = context.tournament.league_id, league
    result_versions.rescore(context.tournament)
    return {"before": {"league_id": before}}
