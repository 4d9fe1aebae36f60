"""Whether a table follows every hand on the dealer's screen, or shows the table screen."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext

from common.compiled_queries import prepared
from poker.refusal import Refusal
from tables import seats
from tables.hands import stored_hands
from tables.models import Hand, Table
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import TABLE, Final, command
from tournaments.models import Tournament
from tournaments.read_cache import cached


def is_followed(tournament: Tournament, table: Table, last: Hand | None) -> bool:
    """`last` is the table's latest hand."""
    return _is_followed(tournament, table.follows_hands, last.status if last else None)


@cached
def followed_tables(tournament: Tournament) -> set[int]:
    rows = _choices(tournament)
    return {number for number, choice, status in rows if _is_followed(tournament, choice, status)}


def tables_between_hands(tournament: Tournament) -> set[int]:
    """Return the tables that follow the hands, and are not in one."""
    in_a_hand = {number for number, _, status in _choices(tournament) if status == Hand.Status.OPEN}
    return followed_tables(tournament) - in_a_hand


def _is_followed(tournament: Tournament, choice: bool | None, last_status: str | None) -> bool:
    if last_status == Hand.Status.OPEN:
        return True
    if tournament.tables_only_watch:
        return False
    return last_status is not None if choice is None else choice


@cached
@prepared
def _choices(tournament: Tournament) -> QuerySet[Table, tuple[int, bool | None, str | None]]:
    status = Subquery(stored_hands.dealt(OuterRef("pk")).values("status")[:1])
    tables = seats.tables(tournament).annotate(status=status)
    return tables.values_list("number", "follows_hands", "status")


@command(
    "follow_hands",
    undo=Final("Tap Stop following the hands at that table."),
    describe="{Table} follows the hands",
    roles=TABLE,
    checks_revision=False,
)
def follow_hands(context: Context, table: Table) -> NoDetails:
    if context.tournament.tables_only_watch:
        raise Refusal(
            gettext("The tables only watch. The director can change that under Club and phones.")
        )
    return _choose(context, table, follows=True)


@command(
    "stop_following",
    undo=Final("Tap Follow the hands at that table."),
    describe="{Table} no longer follows the hands",
    roles=TABLE,
    checks_revision=False,
)
def stop_following(context: Context, table: Table) -> NoDetails:
    if hand := stored_hands.find_open(table):
        raise Refusal(f"Hand {hand.number} is not over. Finish it, or void it.")
    return _choose(context, table, follows=False)


def _choose(context: Context, table: Table, *, follows: bool) -> NoDetails:
    table.follows_hands = follows
    table.save(update_fields=["follows_hands"])
    context.routine = True
    return {}
