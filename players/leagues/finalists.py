"""Who is invited to a league's final, and the stacks that they are given when they come."""

from collections.abc import Sequence

from django.db.models import QuerySet

from common.compiled_queries import prepared
from players import entries
from players.leagues import league_table
from players.leagues.league_table import Row
from players.models import Guest, Player
from tournaments.models import League, Tournament


def candidates(league: League) -> list[Row]:
    """The standings without anybody who has been erased, and with those who qualify first."""
    erased = set(Player.objects.filter(erased=True).values_list("pk", flat=True))
    rows = [row for row in league_table.standings(league) if row.player not in erased]
    return sorted(rows, key=lambda row: not row.is_qualified)[: entries.MAX_ENTRIES]


def tied_across(rows: Sequence[Row], places: int) -> list[Row]:
    """The qualified players who tie for the last of these places, if there is not room for all."""
    qualified = [row for row in rows if row.is_qualified]
    if len(qualified) <= places or qualified[places - 1].rank != qualified[places].rank:
        return []
    return [row for row in qualified if row.rank == qualified[places].rank]


def stacks(tournament: Tournament) -> dict[int, int]:
    """By player, the stacks that a final has promised. Anybody else gets the usual stack.

    If a merge has left a player with two, the one on the guest list wins.
    """
    if not tournament.is_final:
        return {}
    rows = sorted(_promised(tournament), key=lambda row: row[1] != Guest.Reply.REMOVED)
    return {player: stack for player, _, stack in rows if stack}


@prepared
def _promised(tournament: Tournament) -> QuerySet[Guest, tuple[int, str, int | None]]:
    rows = Guest.objects.filter(tournament=tournament).order_by("-pk")
    return rows.values_list("player", "reply", "stack")
