import pytest

from poker.refusal import Refusal
from tests.plays import proposal


@pytest.fixture
def night(make_night):
    """A to E at table 1 and F to J at table 2, which have six seats each."""
    return make_night("A B C D E F G H I J", table_size=6)


def test_a_move_and_its_undo(night):
    night.do("penalise", "A", rule=1)
    move = night.do("move", "A", table=2, seat=6)
    assert (night.chairs()["A"], len(night.state()["penalties"])) == ((2, 6), 1)
    night.undo(move)
    assert night.chairs()["A"] == (1, 1)


@pytest.mark.parametrize(
    ("table", "seat", "message"),
    [(2, 1, "These are: 6"), (2, 7, "not free"), (3, 1, "not in play")],
)
def test_a_move_needs_a_free_seat(night, table, seat, message):
    with pytest.raises(Refusal, match=message):
        night.do("move", "A", table=table, seat=seat)


def test_a_move_is_not_undone_into_a_taken_seat(night):
    move = night.do("move", "A", table=2, seat=6)
    night.do("move", "B", table=1, seat=1)
    with pytest.raises(Refusal, match="old seat is gone"):
        night.undo(move)


def test_a_gap_of_two_proposes_the_player_due_the_big_blind(night):
    night.do("bust", "F")
    assert proposal(night) is None
    night.do("bust", "I")
    assert (proposal(night).table.number, proposal(night).entry) == (1, None)
    night.tap("deal")
    night.tap("deal", table=2, button=5)
    assert (proposal(night).entry, proposal(night).seat) == (night.entry("D").pk, 4)


def test_a_table_breaks_as_soon_as_the_rest_fit(night):
    for name in "FGH":
        night.do("bust", name)
    with pytest.raises(Refusal, match="too few free seats"):
        night.do("break_table", table=2)
    night.do("bust", "A")
    assert proposal(night).step == "final_table"
    before = night.chairs()
    broken = night.do("break_table", table=2)
    assert sorted(night.chairs().values()) == [(1, seat) for seat in range(1, 7)]
    night.undo(broken)
    assert night.chairs() == before


def test_undoing_a_bust_never_seats_anyone_at_a_closed_table(night):
    bust = night.do("bust", "F")
    for name in "GHIA":
        night.do("bust", name)
    night.do("break_table", table=2)
    night.undo(bust)
    assert night.chairs()["F"].table == 1
