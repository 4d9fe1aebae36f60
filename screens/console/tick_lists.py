"""The context of the lists on which the host ticks players: for add-ons, and for payments."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from floor.entries import add_ons
from players import entries
from players.models import Entry
from players.money import cash_box, sales
from poker.event.offers import Sale
from poker.event.settling import Party
from screens.template_context import TemplateContext
from tables import seats
from tournaments.models import Tournament


class Row(NamedTuple):
    entry: Entry
    shown: int  # the figure that the command checks: how many add-ons they have, or their debt
    amount: int  # the money that changes hands if they are ticked
    can_be_ticked: bool = True
    on_credit: bool = False


class Group(NamedTuple):
    title: str
    rows: list[Row]
    one_by_one: bool = False  # The Everyone button leaves these alone.


def for_add_ons(tournament: Tournament, now: datetime, *, is_director: bool) -> TemplateContext:
    """Whoever already owes money takes the add-on on credit too. The others pay cash."""
    offer = tournament.offer(Sale.ADD_ON)
    sold = entries.purchases(tournament).filter(kind=Sale.ADD_ON)
    bought = Counter(sold.values_list("entry__player", flat=True))
    balances = cash_box.balances(tournament) if tournament.keeps_cash_box else Counter[Party]()

    def row(entry: Entry) -> Row:
        had, in_advance = bought[entry.player_id], balances[entry.player_id]
        on_credit = in_advance < 0 < offer.price
        cash = 0 if in_advance < 0 else max(offer.price - in_advance, 0)
        return Row(entry, had, cash, not offer.limit or had < offer.limit, on_credit)

    live = list(entries.live(tournament))
    groups = _by_table(tournament, [row(each) for each in live if each.stack], "Waiting for a seat")
    out = [*(each for each in live if not each.stack), *add_ons.just_out(tournament, now)]
    if out and is_director:
        groups.append(Group("Just out, if you allow it", list(map(row, out)), one_by_one=True))
    rows = [each for group in groups for each in group.rows]
    return {
        "groups": groups,
        "offer": offer,
        "closed": sales.why_closed(tournament, now, Sale.ADD_ON),
        "in_a_break": tournament.schedule[tournament.clock_at(now).position].is_break,
        "shown_as_out": ",".join(str(each.pk) for each in out),
        "paying": ",".join(str(each.entry.pk) for each in rows if not each.on_credit),
    }


def for_payments(tournament: Tournament) -> TemplateContext:
    """List those who owe money. A no-show may too, if their refund was too big."""
    balances = cash_box.balances(tournament)
    everyone = Entry.objects.filter(tournament=tournament).select_related("player").order_by("pk")
    latest = {entry.player_id: entry for entry in (*everyone, *entries.field(tournament))}
    rows = [Row(entry, -balances[who], -balances[who]) for who, entry in latest.items()]
    owing = [row for row in rows if row.amount > 0]
    return {"groups": _by_table(tournament, owing, "Not at a table")}


def _by_table(tournament: Tournament, rows: Iterable[Row], unseated: str) -> list[Group]:
    """Group the rows in the order of the seats. `unseated` is the title for those who have none."""
    left = {row.entry.pk: row for row in rows}
    groups = [
        Group(table.label, [left.pop(e) for _, e in sorted(table.taken.items()) if e in left])
        for table in seats.room(tournament).values()
    ]
    groups.append(Group(unseated, sorted(left.values(), key=lambda row: row.entry.player.key)))
    return [group for group in groups if group.rows]
