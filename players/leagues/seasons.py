"""Start, change and delete a league's seasons, and keep their nights' points in step."""

import re
from collections.abc import Collection
from functools import partial

from django.db.models.functions import Coalesce

from common import transactions
from players.results import result_versions
from tournaments import creation, journal
from tournaments.context import Context
from tournaments.journal import Details, Origin
from tournaments.models import League, Tournament

_NUMBERED = re.compile(r"(?<=season )\d{1,3}\b|\b(?:19|20)\d\d(?:[/–-]\d\d)?\b", re.IGNORECASE)


def lock() -> None:
    """Inside `writing`, make other changes to leagues wait, so that links cannot form a circle."""
    list(League.objects.select_for_update(no_key=True).values_list("pk"))


def after(old: League) -> League:
    """The next season, not yet saved. It has a name only if the old one's can be counted on."""

    def counted_on(found: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda n: str(int(n[0]) + 1).zfill(len(n[0])), found[0])

    name, changes = _NUMBERED.subn(counted_on, old.name)
    scoring = {n: getattr(old, n) for n in ("formula", "table", "knockout", "attendance", "best")}
    is_free = changes and not League.objects.filter(name=name).exists()
    return League(name=name if is_free else "", follows=old, **scoring)


def create(settings: Details, key: str, origin: Origin) -> League:
    """The same key gives the same league."""
    code = creation.unused_code(League.objects.all(), origin.rng)
    return League.objects.get_or_create(creation_key=key, defaults=settings | {"code": code})[0]


def save(
    league: League, *, joining: Collection[int], leaving: Collection[int], origin: Origin
) -> None:
    """Every night that is in it, or was, is scored afresh."""
    with transactions.writing():
        league.save()
        for night in sorted({*joining, *leaving, *league.tournaments.values_list("pk", flat=True)}):
            if night in joining or night in leaving:
                move = partial(_set_league, league=league.pk if night in joining else None)
                journal.run(night, "edit_settings", move, origin=origin, request=None)
            else:
                result_versions.rescore(Tournament.objects.get(pk=night))


def delete(league: League, origin: Origin) -> None:
    """Its nights stay, with no points. The seasons on either side of it are linked."""
    with transactions.writing():
        nights = set(league.tournaments.values_list("pk", flat=True))
        save(league, joining=(), leaving=nights, origin=origin)
        following = league.next_season
        league.delete()
        if following:
            League.objects.filter(pk=following.pk).update(follows=league.follows_id)


def last_night(league: League) -> Tournament | None:
    """The one for the next night to copy. A season with none yet takes the season before's."""
    played = Coalesce("started_at", "created_at")
    nights = Tournament.objects.order_by(played, "pk")
    return (
        nights.filter(league=league).last() or nights.filter(league=league.follows_id or 0).last()
    )


def _set_league(context: Context, *, league: int | None) -> Details:
    before, context.tournament.league_id = context.tournament.league_id, league
    result_versions.rescore(context.tournament)
    return {"before": {"league_id": before}}
