"""What a command costs, counted in queries and in screens redrawn."""

import json
import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from floor import dispatch
from players.models import Entry
from poker.refusal import Refusal
from screens.live import snapshots
from screens.live.snapshots import TV, Audience
from tables.hands import stored_hands
from tests.screens.live.open_screens import OpenScreens
from tests.seeds import seeds

ROOM = (TV, Audience("console", tab="floor"), Audience("phone", tab="tonight"))


def field(players):
    return " ".join(f"P{number}" for number in range(players))


def on_show(snapshot):
    """The page itself hides a notice whose time is up."""

    def unless_over(notice):
        return notice[0] if int(notice[1]) > timezone.now().timestamp() * 1000 else ""

    return re.sub(r'(?s)<p [^>]*data-until="(\d+)">.*?</p>', unless_over, snapshot["html"]).split()


class Screens(OpenScreens):
    def __init__(self, night, tables):
        self.dealers = [Audience("dealer", table) for table in range(1, tables + 1)]
        super().__init__(night, *ROOM, *self.dealers)


def test_queries_do_not_grow_with_the_field(make_night):
    def counts(players):
        night, found = make_night(field(players), table_size=10), []
        screens = Screens(night, players // 10)
        for step in (
            lambda: night.do("rebuy", "P11"),
            lambda: night.do("penalise", "P12", rule=1),
            lambda: night.do("bust", "P13"),
            lambda: night.tap("deal"),
            lambda: night.tap("act", verb="call", player=night.hand().turn),
            lambda: night.do("pause"),
        ):
            with CaptureQueriesContext(connection) as queries:
                step()
                screens.refresh()
            found.append(len(queries))
        return found

    assert counts(300) == counts(100)


def test_queries_do_not_grow_with_the_tables_that_are_between_hands(make_night):
    def count(tables):
        night = make_night(field(tables * 4), table_size=4)
        for table in range(1, tables + 1):
            night.tap("deal", table=table)
            for _ in range(3):
                night.tap("act", table=table, verb="fold", player=night.hand(table).turn)
        screens = Screens(night, tables)
        with CaptureQueriesContext(connection) as queries:
            night.do("pause")
            screens.refresh()
        return len(queries)

    assert count(6) == count(2)


@pytest.mark.parametrize("tab", ["floor", "money", "cash", "log"])
def test_the_consoles_tabs_do_not_grow_with_the_field(make_night, tab):
    def size(players):
        night = make_night(field(players), bounty=5_00, keeps_cash_box=True)
        for number in range(players // 4):
            night.do("bust", f"P{number}", by=[night.entry(f"P{number + 1}").pk])
            night.do("rebuy", f"P{number}")
        html = snapshots.content(night.tournament, Audience("console", tab=tab), timezone.now())
        return re.sub(r'(?s)<section id="prizes">.*?</section>', "", html["html"]).count("<")

    assert size(180) == size(90)


def test_a_crowds_cash_sheet_still_names_everyone(make_night, director):
    night = make_night(field(90))
    night.do("open_cash_box")
    assert "And 70 more" in director.get(f"/t/{night.code}/console/cash").text
    assert len(re.findall(r"<bdi>P\d+<", director.get(f"/t/{night.code}/print/cash").text)) == 90


def test_a_penalty_that_waits_for_a_hand_costs_other_tables_nothing(make_night):
    night = make_night(field(18))

    def queries_for_a_call():
        with CaptureQueriesContext(connection) as queries:
            night.tap("act", verb="call", player=night.hand().turn)
        return len(queries)

    night.tap("deal")
    night.tap("deal", table=2)
    before = queries_for_a_call()
    night.do("penalise", "P12", rule=1)
    assert queries_for_a_call() == before


def test_the_queries_of_a_dealers_tap(make_night):
    night = make_night(field(27))
    screens = Screens(night, 3)
    night.tap("deal")
    screens.refresh()
    tournament, call = night.tournament, {"verb": "call", "player": night.hand().turn}
    call["revision"] = night.table().revision
    with CaptureQueriesContext(connection) as queries:
        dispatch.submit_at_table(tournament, 1, "act", call, night.origin())
        screens.refresh()
    reads_and_writes = [q["sql"] for q in queries if not re.search("SAVEPOINT|pg_notify", q["sql"])]
    assert len(reads_and_writes) == 26, reads_and_writes


def test_a_change_at_one_table_is_sent_to_no_other(make_night):
    night = make_night(field(27))
    night.tap("follow_hands", table=2)
    screens = Screens(night, 3)
    night.tap("deal", table=2)
    assert set(screens.refresh()) == {screens.dealers[1]}
    night.do("rebuy", "P0")
    assert set(screens.refresh()) == {*ROOM, screens.dealers[0]}


def test_the_tvs_snapshot_after_a_pause_is_what_a_fresh_one_would_be(make_night):
    night = make_night(field(8), table_size=4, language="de", variant="omaha")
    screens = Screens(night, 2)
    for steps in (
        [lambda: night.do("penalise", "P1", rule=1)],
        [lambda: night.wait(5), lambda: night.do("pause")],
        [lambda: night.do("rebuy", "P2"), lambda: night.do("resume")],
        [lambda: night.wait(11), lambda: night.do("pause")],  # The penalty has run out.
        [lambda: night.wait(3), lambda: night.do("resume")],
    ):
        for step in steps:
            step()
        afresh = snapshots.content(night.tournament, snapshots.TV, timezone.now())
        assert screens.refresh()[snapshots.TV] == snapshots.encode(afresh)


@pytest.mark.parametrize("seed", seeds(2))
def test_a_dealers_screen_that_is_not_redrawn_is_still_right(make_night, seed):
    night, rng = make_night(field(12), table_size=4), Random(seed)
    screens, accepted = Screens(night, 3), 0

    def deal_on():
        table = rng.randint(1, 3)
        if stored_hands.find_open(night.table(table)):
            return night.tap("act", table=table, verb="fold", player=night.hand(table).turn)
        return night.tap("deal", table=table)

    def anyone():
        return f"P{rng.randrange(12)}"

    steps = [
        *[deal_on] * 5,
        lambda: night.do(rng.choice(["bust", "rebuy"]), anyone()),
        lambda: night.do("penalise", anyone(), rule=1),
        lambda: night.do("rename", anyone(), name=f"Q{rng.random()}"),
        lambda: night.do("move", anyone(), table=rng.randint(1, 3)),
        lambda: night.do(rng.choice(["pause", "resume", "next_level"])),
        lambda: night.do(rng.choice(["start_hand_for_hand", "end_hand_for_hand", "next_hand"])),
        lambda: night.undo(night.tournament.commands.latest("sequence")),
        lambda: night.wait(7),
        lambda: night.do("announce", text=f"Pizza {rng.random()}"),
        lambda: night.tap("stop_following", table=rng.randint(1, 3)),
        lambda: night.tap("bust", anyone(), table=rng.randint(1, 3)),
        lambda: night.tap(
            "finish_hand", table=rng.randint(1, 3), round=night.tournament.hand_for_hand or 0
        ),
    ]
    for _ in range(70):
        try:
            rng.choice(steps)()
        except (Refusal, Entry.DoesNotExist):
            continue
        accepted += 1
        screens.refresh()
        for dealer in screens.dealers:
            afresh = snapshots.content(night.tournament, dealer, timezone.now())
            assert on_show(json.loads(screens.showing[dealer])) == on_show(afresh)
    assert accepted > 25
