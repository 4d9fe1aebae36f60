import contextlib
from collections import Counter
from random import Random

import pytest

from players import entries
from poker.refusal import Refusal
from tables import seats
from tests.plays import RUN_OUT, bets, confirm, field, proposal
from tournaments.models import Tournament


def sizes(night):
    return sorted(Counter(chair.table for chair in night.chairs().values()).values())


def settings(night, **values):
    Tournament.objects.filter(pk=night.pk).update(**values)


def test_nine_and_three_take_three_moves(make_night):
    night = make_night(field(18))
    for number in range(6):
        night.do("bust", f"P{number}")
    assert sizes(night) == [3, 9]
    for _ in range(3):
        confirm(night)
    assert (sizes(night), proposal(night)) == ([6, 6], None)


@pytest.mark.parametrize(("most_tables", "second"), [(None, (2, 1)), (1, None)])
def test_a_blocked_seat_is_never_handed_out(make_night, most_tables, second):
    night = make_night(table_size=6)
    settings(night, most_tables=most_tables)
    night.do("block", table=1, seat=5)
    night.do("enter_many", names="Eve\nFay")
    assert (night.chairs()["Eve"], night.chairs().get("Fay")) == ((1, 6), second)


def test_the_waiting_list_is_seated_in_order(make_night):
    night = make_night(table_size=4)
    settings(night, most_tables=1)
    assert night.say("enter", name="Eve") == "Eve is in: waiting for a seat"
    night.do("bust", "Bo")
    night.do("enter", name="Fay")
    seated = confirm(night)
    assert (night.chairs()["Eve"], proposal(night)) == ((1, 2), None)
    night.undo(seated)
    assert proposal(night).entry == night.entry("Eve").pk


def test_a_locked_seat_survives_a_new_draw_a_bust_undone_and_the_final_table(make_night):
    night = make_night(field(12), start=False)
    night.do("lock", "P8")
    chair = night.chairs()["P8"]
    night.do("draw")
    night.do("start")
    night.undo(night.do("bust", "P8"))
    for name in ("P0", "P1", "P2"):
        night.do("bust", name)
    confirm(night)
    assert (night.chairs()["P8"], sizes(night)) == (chair, [9])


def test_named_tables_of_mixed_sizes(make_night):
    night = make_night(field(12), start=False)
    night.do("edit_table", table=1, name="Kitchen", seats=4)
    assert sizes(night) == [4, 8]
    night.do("start")
    with pytest.raises(Refusal, match="sits in seat 7"):
        night.do("edit_table", table=2, name="", seats=6)
    by_table = {chair.table: name for name, chair in night.chairs().items()}
    night.do("bust", by_table[1])
    assert "moves to Kitchen, seat" in night.say("move", by_table[2], table=1)


def test_before_the_start_the_host_can_be_put_at_an_empty_table(make_night):
    night = make_night(start=False)
    night.do("add_table")
    night.do("move", "Ann", table=2, seat=3)
    night.do("lock", "Ann")
    night.do("draw")
    assert (night.chairs()["Ann"], sizes(night)) == ((2, 3), [4])


def test_a_swap_and_its_undo(night):
    swap = night.do("swap", "Ann", other=night.entry("Cy").pk)
    assert (night.chairs()["Ann"], night.chairs()["Cy"]) == ((1, 3), (1, 1))
    night.undo(swap)
    assert night.chairs()["Ann"] == (1, 1)


class TestDuringAHand:
    @pytest.fixture
    def night(self, make_night):
        """A to E are in a hand at table 1, and table 2 is down to three."""
        night = make_night("A B C D E F G H I J", table_size=6)
        night.do("bust", "I")
        night.do("bust", "J")
        night.tap("deal")
        return night

    def test_a_confirmed_move_waits_for_the_end_and_the_stack_goes_along(self, night):
        confirm(night)
        night.play("D raise 200, E fold, A fold, B fold")
        assert sizes(night) == [3, 5]
        night.play("C fold")
        assert (night.chairs()["D"], night.stacks()["D"], proposal(night)) == ((2, 4), 1_075, None)

    def test_it_is_dropped_if_that_hand_evens_the_tables(self, night):
        confirm(night)
        night.play(
            f"D raise 1000, E call, A fold, B fold, C fold, D show AhAd, E show KhKd, {RUN_OUT}"
        )
        night.tap("knock_out")
        assert (sizes(night), night.chairs()["D"], night.tournament.agreed) == (
            [3, 4],
            (1, 4),
            None,
        )

    def test_the_seat_follows_the_short_tables_button_in_the_meantime(self, night):
        night.do("move", "H", table=2, seat=4)
        night.tap("deal", table=2, button=4)
        assert proposal(night).seat == 3
        confirm(night)
        night.play("H fold, F fold", table=2)
        night.tap("deal", table=2)
        night.play("D fold, E fold, A fold, B fold")
        assert night.chairs()["D"] == (2, 5)

    def test_it_is_dropped_at_once_if_the_bust_behind_it_is_undone(self, night):
        bust = night.tournament.commands.filter(kind="bust").latest("sequence")
        confirm(night)
        night.undo(bust)
        assert night.tournament.agreed is None

    def test_it_can_be_cancelled(self, night):
        night.undo(confirm(night))
        night.play("D fold, E fold, A fold, B fold")
        assert sizes(night) == [3, 5]

    def test_for_the_final_table_every_hand_ends_and_the_button_starts_afresh(self, night):
        night.do("bust", "H")
        night.tap("deal", table=2)
        settings(night, final_table_size=7)
        confirm(night)
        night.play("F fold", table=2)
        with pytest.raises(Refusal, match="about to move"):
            night.tap("deal", table=2)
        night.play("D fold, E fold, A fold, B fold")
        night.tap("deal")
        assert sorted(night.chairs()[name].seat for name in bets(night)) == [2, 3]
        assert (sizes(night), night.table().size) == ([7], 7)


def assert_whole(night):
    tournament = night.tournament
    room = [table for table in seats.room(tournament).values() if table.taken]
    seated = [entry for table in room for entry in table.taken.values()]
    live = set(entries.live(tournament).values_list("pk", flat=True))
    assert len(seated) == len(set(seated))
    assert set(seated) == live or (tournament.most_tables and set(seated) < live)
    assert all(seat in table.usable for table in room for seat in table.taken)
    return room, live


def disturb(night, rng, room, live):
    table, entry = rng.choice(room), rng.choice(sorted(live))
    seat, back = rng.randint(1, table.size), night.tournament.sequence - rng.randrange(12)
    kind = rng.choice(
        ["enter", "lock", "unlock", "move", "swap", "block", "unblock", "undo", "undo"]
    )
    arguments = {
        "entry": entry,
        "other": rng.choice(sorted(live)),
        "table": table.number,
        "seat": seat,
    }
    night.do(kind, **arguments, name=f"L{rng.randrange(10**6)}", command=back)


def spread(room):
    return sum(len(table.taken) ** 2 for table in room)


@pytest.mark.parametrize(
    ("players", "size", "most_tables"),
    [
        (2, 9, None),
        (3, 2, None),
        (11, 6, None),
        (19, 9, 2),
        (27, 4, None),
        pytest.param(60, 8, None, marks=pytest.mark.exhaustive),
        pytest.param(200, 10, None, marks=pytest.mark.exhaustive),
    ],
)
def test_a_field_runs_to_a_winner_whatever_is_done_on_the_way(
    make_night, players, size, most_tables
):
    night, rng = make_night(field(players), table_size=size, seed=players), Random(players)
    settings(night, most_tables=most_tables and most_tables + 1)
    if players == 27:
        night.do("edit_table", table=2, name="", seats=7)
    done = Counter()
    while len((state := assert_whole(night))[1]) > 1:
        if rng.random() < min(0.6, 30 / players):
            with contextlib.suppress(Refusal):
                disturb(night, rng, *state)
                done["disturbances"] += 1
        elif state[0]:
            night.do(
                "bust", entry=rng.choice([e for table in state[0] for e in table.taken.values()])
            )

        while due := proposal(night):
            before, _ = assert_whole(night)
            moves = confirm(night).details["moves"]
            after, _ = assert_whole(night)
            done["proposals"] += 1
            if (
                due.step == "move"
            ):  # No needless move: each is one player, and brings tables closer.
                assert (len(moves), spread(after) < spread(before)) == (1, True)
                assert moves[0][0] not in due.table.locked
            elif due.step != "seat_waiting":
                assert len(after) < len(before)
                assert due.step == "final_table" or len(moves) == len(due.table.taken)

        room, live = assert_whole(night)
        for long in (table for table in room if table.movable):
            assert all(len(long.taken) - len(short.taken) < 2 for short in room if short.free)
        chairs = sum(len(table.usable) for table in room)
        assert len(room) < 2 or all(chairs - len(table.usable) < len(live) for table in room)
    assert sorted(night.places().values()) == list(range(1, len(night.places()) + 1))
    assert len(night.places()) >= players
    assert done["disturbances"] >= min(players // 3, 10), done
    assert done["proposals"] >= (players - 1) // size, done
