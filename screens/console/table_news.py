"""Tell the director what the tables have just recorded for themselves."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from floor import log_sentences
from floor.entries.table_rebuys import TableRebuy
from players.models import Entry
from poker.event.clock import epoch_ms
from screens.console import money
from tables import seats
from tournaments.access import roles
from tournaments.models import Command, Tournament

_SHOWN_FOR = timedelta(minutes=2)
_NEWS_KINDS = (
    *("bust", "bust_many", "decline", "knock_out", "record_all_in"),
    *("rebuy_at_table", "balance"),
)


class News(NamedTuple):
    command: int
    table: str  # its label
    words: str
    until: int  # in ms since 1970
    debtor: Entry | None = None  # after a rebuy on credit
    owes: int = 0
    opens_the_box: bool = False


def latest(tournament: Tournament, now: datetime) -> News | None:
    rows = _between(tournament, now - _SHOWN_FOR, now + _SHOWN_FOR)
    if not rows:
        return None
    row = max(rows, key=lambda each: each.sequence)
    row.tournament = tournament
    label = seats.room(tournament)[row.table or 0].label
    news = News(row.sequence, label, log_sentences.sentence(row), epoch_ms(row.at + _SHOWN_FOR))
    if row.kind != "rebuy_at_table":
        return news
    rebuy = row.details_as(TableRebuy)
    debtor = Entry.objects.get(pk=rebuy["entry"])
    owes = money.debts(tournament).get(debtor.player_id, 0)
    return news._replace(debtor=debtor, owes=owes, opens_the_box=rebuy.get("opens_the_box", False))


@prepared
def _between(tournament: Tournament, start: datetime, end: datetime) -> QuerySet[Command]:
    rows = Command.objects.filter(tournament=tournament, kind__in=_NEWS_KINDS, undone=False)
    # The caller sorts these. With ORDER BY, SQLite would read the whole journal.
    return rows.filter(role=roles.DEALER, at__gte=start, at__lte=end)
