"""Tell the director what the tables have just recorded for themselves."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet

from common.compiled_queries import prepared
from floor import log_sentences
from floor.entries.table_rebuys import TableRebuy
from players.models import Entry
from poker.event.clock import epoch_ms
from screens.console import money
from tables import seats
from tournaments.access import roles
from tournaments.commands import registry
from tournaments.models import Command, Tournament

_SHOWN_FOR = timedelta(minutes=2)
_NEWS_KINDS = (
    *("bust", "bust_many", "decline", "knock_out", "record_all_in"),
    *("rebuy_at_table", "balance", "undo"),
)


class News(NamedTuple):
    command: int | None  # None if it cannot be undone
    table: str  # its label
    words: str
    until: int  # in ms since 1970
    debtor: Entry | None = None  # after a rebuy on credit
    owes: int = 0
    opens_the_box: bool = False


def latest(tournament: Tournament, now: datetime) -> News | None:
    """Return the newest, unless a command from elsewhere may have changed the places since."""
    placing = [kind.name for kind in registry.every() if kind.changes_places]
    rows = _between(tournament, [*_NEWS_KINDS, *placing], now - _SHOWN_FOR, now + _SHOWN_FOR)
    sequence, role = max(((number, role) for role, number in rows), default=(0, ""))
    if role != roles.DEALER or not sequence:
        return None
    row = Command.objects.get(tournament=tournament, sequence=sequence)
    row.tournament = tournament
    label = seats.room(tournament)[row.table or 0].label
    undoable = None if row.kind == "undo" else row.sequence
    news = News(undoable, label, log_sentences.sentence(row), epoch_ms(row.at + _SHOWN_FOR))
    if row.kind != "rebuy_at_table":
        return news
    rebuy = row.details_as(TableRebuy)
    debtor = Entry.objects.get(pk=rebuy["entry"])
    owes = money.debts(tournament).get(debtor.player_id, 0)
    return news._replace(debtor=debtor, owes=owes, opens_the_box=rebuy.get("opens_the_box", False))


@prepared
def _between(
    tournament: Tournament, kinds: list[str], start: datetime, end: datetime
) -> QuerySet[Command, tuple[str, int]]:
    """Return each role's latest. With ORDER BY, or `routine` in WHERE, SQLite reads every row."""
    rows = Command.objects.filter(tournament=tournament, kind__in=kinds, undone=False)
    latest = Max("sequence", filter=Q(routine=False), default=0)
    return rows.filter(at__gte=start, at__lte=end).order_by().values_list("role").annotate(n=latest)
