from collections import Counter

import pytest

from players.models import Player
from poker.refusal import Refusal


def table_sizes(night):
    return sorted(Counter(chair.table for chair in night.chairs().values()).values())


def test_a_late_entry_is_seated_and_pays_in(night):
    assert night.say("enter", name=" Eve ").startswith("Eve is in: table 1, seat ")
    assert (night.stacks()["Eve"], night.state()["prize_pool"]) == (1_000, 100_00)


def test_a_full_room_opens_a_table(make_night):
    night = make_night(table_size=4)
    night.do("enter", name="Eve")
    assert night.chairs()["Eve"] == (2, 1)


def test_before_the_start_a_full_room_is_drawn_again_evenly(make_night):
    night = make_night(table_size=4, start=False)
    assert (
        night.say("enter_many", names="Eve\nFay") == "2 players are in, and seats are drawn afresh"
    )
    assert table_sizes(night) == [3, 3]


def test_one_name_enters_once(night):
    with pytest.raises(Refusal, match="Ann has already entered"):
        night.do("enter_many", names="Eve\nANN")
    assert len(night.chairs()) == 4


def test_a_regular_is_the_same_player_next_time(night, make_night):
    make_night("ann Eve", seed=1)
    assert Player.objects.count() == 5


def test_seats_are_not_redrawn_after_the_start(night):
    with pytest.raises(Refusal, match="seats stay"):
        night.do("draw")


def test_one_player_cannot_start(make_night):
    with pytest.raises(Refusal, match="needs two players"):
        make_night("Ann")


def test_a_no_show_is_refunded_and_gets_no_place(night):
    before = night.state()
    night.undo(night.do("withdraw", "Di"))
    assert night.state() == before
    night.do("bust", "Ann")
    night.do("withdraw", "Di")
    assert (night.places(), night.state()["prize_pool"]) == ({"Ann": 3}, 60_00)


def test_an_entry_that_has_played_is_not_refunded(night):
    entry = night.do("enter", name="Eve")
    night.do("rebuy", "Eve")
    with pytest.raises(Refusal, match="Eve has played"):
        night.undo(entry)


def test_a_refund_is_never_for_a_penalised_player_nor_ends_the_tournament(night):
    night.do("penalise", "Ann", rule=1)
    with pytest.raises(Refusal, match="Ann has played"):
        night.do("withdraw", "Ann")
    assert night.say("withdraw", "Bo") == "Bo is taken off the list, and refunded $20"
    night.do("bust", "Cy")
    with pytest.raises(Refusal, match="end the tournament"):
        night.do("withdraw", "Di")


def test_capitals_can_be_put_right(night):
    night.undo(night.do("enter", name="mike"))
    assert night.say("enter", name="Mike").startswith("Mike is in")
