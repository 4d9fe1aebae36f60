"""A command's work in SQLite, counted in steps, must not follow the length of the history.

SQLite plans without statistics here, and a query that finds no good index is still right.
"""

import pytest
from django.db import connection
from django.utils import timezone

from players.models import Elimination, Entry, Penalty, Purchase, Report
from screens.console.page_data import TABS
from screens.live.redraws import Refresher
from screens.live.snapshots import TV, Audience
from screens.phone import page_data
from tables.models import Call, Hand, HandAction
from tournaments.models import Command

AUDIENCES = [
    TV,
    Audience("dealer", 1),
    Audience("dealer", 2),
    *(Audience("console", tab=tab) for tab in TABS),
    *(Audience("phone", tab=tab) for tab in page_data.TABS),
]


def steps_by_query(night):
    """For an evening's usual commands and the redrawing of every screen after each."""
    found, running, refresher = {}, [""], Refresher(night.pk)

    def note(execute, sql, *rest):
        running[0] = sql[-300:]
        return execute(sql, *rest)

    def count():
        found[running[0]] = found.get(running[0], 0) + 1

    def show(command):
        refresher.refresh(dict.fromkeys(AUDIENCES, True), lambda *_: None)
        return command

    connection.connection.set_progress_handler(count, 1)
    try:
        with connection.execute_wrapper(note):
            for kind in ("bust", "rebuy", "penalise"):
                show(night.undo(show(night.do(kind, "H", rule=1))))
            show(night.undo(show(night.do("move", "H", table=1))))
            show(night.undo(show(night.do("pause"))))
            show(night.tap("deal"))
            show(night.play("D fold, A fold, B fold"))
            show(night.tap("undo"))
            show(night.tap("void_hand"))
    finally:
        connection.connection.set_progress_handler(None, 1)
    return found


def copies(row, how_many, **numbered):
    model = type(row)
    columns = {f.attname: getattr(row, f.attname) for f in model._meta.concrete_fields[1:]}
    return model.objects.bulk_create(
        model(**columns | {name: value(n) for name, value in numbered.items()})
        for n in range(how_many)
    )


def lengthen_the_night(night, other):
    night.tap("deal", table=2)
    last = night.play("H fold, E fold, F fold", table=2)
    Command.objects.filter(pk=last.pk).update(sequence=last.sequence + 2_000)
    type(night.tournament).objects.filter(pk=night.pk).update(sequence=last.sequence + 2_000)
    copies(last, 2_000, sequence=lambda n: last.sequence + n, key=str)
    hand = Hand.objects.latest("pk")
    copies(hand, 2_000, number=lambda n: hand.number + 1 + n)


def add_other_nights(night, other):
    other.do("penalise", "Ann", rule=1)
    other.tap("call_director")
    other.tap("deal")
    other.tap("report", "Bo", rule=1)
    other.play("Di fold, Bo fold")
    other.do("bust", "Di")
    out = copies(other.entry("Di"), 2_000)
    for model in (Elimination, Purchase, Penalty, Report):
        copies(model.objects.latest("pk"), 2_000, entry_id=lambda n: out[n].pk)
    copies(
        Call.objects.get(), 2_000, taken_by=lambda n: "director", taken_at=lambda n: timezone.now()
    )
    copies(HandAction.objects.latest("pk"), 2_000)
    assert Entry.objects.count() > 2_000


@pytest.mark.parametrize("grow", [lengthen_the_night, add_other_nights])
def test_no_query_reads_the_history(make_night, grow):
    other, before, night = (
        make_night(),
        *(make_night("A B C D E F G H", table_size=5) for _ in "12"),
    )
    usual = steps_by_query(before)
    grow(night, other)
    # Reading 2,000 rows takes several steps for each.
    grown = {sql: n for sql, n in steps_by_query(night).items() if n > usual.get(sql, 0) + 6_000}
    assert not grown, "\n".join(grown)
