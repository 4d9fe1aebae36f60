"""Exceptions to a league's scoring: nights' multipliers, adjustments, and guests who score nothing.

Call these inside `transactions.writing`.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from players.models import Adjustment, Entry, Multiplier, NonScorer, Player
from players.results import result_versions
from poker.event.points import POINT
from poker.refusal import Refusal
from tournaments.models import League, Tournament


def exist(league: League) -> bool:
    kinds = (Multiplier.objects, Adjustment.objects, NonScorer.objects)
    return any(rows.filter(league=league).exists() for rows in kinds)


def set_multiplier(league: League, night: int, times: int) -> None:
    """Multiply a night's points. `times` is in thousandths, and 1,000 removes the multiplier."""
    Multiplier.objects.filter(league=league, tournament=night).delete()
    if times != POINT:
        Multiplier.objects.create(league=league, tournament_id=night, times=times)
    _rescore(league.tournaments.filter(pk=night))


def adjust(
    league: League, player: Player, *, points: int, reason: str, key: str, now: datetime
) -> None:
    if NonScorer.objects.filter(league=league, player=player).exists():
        raise Refusal(f"{player.name} is a guest, and has no points. Make them a member first.")
    Adjustment.objects.create(
        league=league, player=player, points=points, reason=reason, at=now, creation_key=key
    )


def non_scorers(league: League) -> QuerySet[Player]:
    """The league's guests. A duplicate's row means nothing until they are split off again."""
    theirs = NonScorer.objects.filter(league=league).values("player")
    return Player.objects.filter(pk__in=theirs, merged_into=None).order_by("key", "pk")


def set_non_scorer(league: League, player: Player, *, is_guest: bool) -> None:
    """Make a player a guest or a member, for the whole season."""
    if is_guest:
        NonScorer.objects.get_or_create(league=league, player=player)
    else:
        NonScorer.objects.filter(league=league, player=player).delete()
    _rescore_players([league.pk], [player])


def copy_non_scorers(old: League, new: League) -> None:
    NonScorer.objects.bulk_create(NonScorer(league=new, player=p) for p in non_scorers(old))


def merge(duplicate: Player, into: Player) -> None:
    """Keep a guest a guest. Call it before the entries move. The caller saves `merged_details`."""
    theirs, ours = _guest_in(duplicate), _guest_in(into)
    for league in League.objects.filter(pk__in=theirs ^ ours):
        guest, member = (duplicate, into) if league.pk in theirs else (into, duplicate)
        if _takes_part(member, league.pk):
            raise Refusal(
                f"{guest.name} is a guest in {league.name}, and {member.name} scores there. "
                "On that league’s page, make them both guests or both members. Then merge."
            )
    if given := sorted(theirs - ours):
        NonScorer.objects.bulk_create(NonScorer(league_id=pk, player=into) for pk in given)
        duplicate.merged_details["made_a_guest_in"] = given


def split_off(alias: Player, keeper: Player) -> None:
    """Undo `merge`, once the entries are back. A keeper who has since played stays a guest."""
    given = alias.merged_details.get("made_a_guest_in", [])
    unplayed = [league for league in given if not _takes_part(keeper, league)]
    NonScorer.objects.filter(league__in=unplayed, player=keeper).delete()
    _rescore_players(_guest_in(alias) | _guest_in(keeper), [alias, keeper])


def adjustments_of(player: Player) -> QuerySet[Adjustment]:
    return Adjustment.objects.filter(Q(player=player) | Q(player__merged_into=player))


def _guest_in(player: Player) -> set[int]:
    return set(NonScorer.objects.filter(player=player).values_list("league", flat=True))


def _takes_part(player: Player, league: int) -> bool:
    entered = player.entries.exclude(status=Entry.Status.WITHDRAWN)
    return (
        entered.filter(tournament__league=league).exists()
        or adjustments_of(player).filter(league=league).exists()
    )


def _rescore_players(leagues: Iterable[int], players: Iterable[Player]) -> None:
    played = Entry.objects.filter(player__in=players).values("tournament")
    _rescore(Tournament.objects.filter(league__in=leagues, pk__in=played))


def _rescore(nights: QuerySet[Tournament]) -> None:
    # The lock stops a night from finishing under the old rules while these are being saved.
    for night in nights.order_by("pk").select_for_update(no_key=True):
        result_versions.rescore(night)
