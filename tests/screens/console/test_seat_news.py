"""Whenever a seat changes, the console and the TV say who sits where."""

import pytest
from django.utils import timezone

from floor import log_sentences
from poker.refusal import Refusal
from screens.tv import page_data
from tests.pages import words
from tests.plays import confirm, field, finish, proposal


def on_the_tv(night):
    moves = page_data.tv_snapshot(night.tournament, timezone.now())["moves"]
    return {move["name"]: (int(move["table"][-1]), move["seat"]) for move in moves}


def on_the_console(director, night):
    return words(director.get(f"/t/{night.code}/console/"))


def test_a_corrected_bust_whose_table_has_gone(make_night, director):
    night = finish(make_night(field(8), table_size=4), "P7", "P0", "P1", "P6")
    confirm(night)
    night.wait(5)
    said = night.say("correct_bust", "P7", other=night.entry("P2").pk)
    chair = night.chairs()["P7"]
    assert said.endswith(f"P7 now sits at table 1, seat {chair.seat}")
    assert on_the_tv(night) == {"P7": chair}
    assert f"New seats P7 table 1, seat {chair.seat}" in on_the_console(director, night)


def test_an_undone_table_break(make_night, director):
    night = finish(make_night(field(12), table_size=6), *field(6).split()[:4])
    night.do("edit_table", table=1, seats=9)
    before, broken = night.chairs(), night.do("break_table", table=2)
    night.wait(5)
    said = log_sentences.sentence(night.undo(broken))
    assert "6 players change seats" in said
    assert on_the_tv(night) == {name: c for name, c in before.items() if c.table == 2}
    assert "P6 table 2, seat 1" in on_the_console(director, night)


def test_a_bust_that_is_undone_in_the_same_seat_is_no_news(night):
    assert log_sentences.sentence(night.undo(night.do("bust", "Bo"))) == "Undone: Bo is out in 4th"
    assert not on_the_tv(night)


@pytest.mark.parametrize("players", [9, 10])
@pytest.mark.parametrize("bob", ["P2", "P7"])
@pytest.mark.parametrize("seed", range(2))
def test_undoing_a_bust_and_then_the_draw_gives_the_tables_back(make_night, players, bob, seed):
    night = make_night(field(10), seed=seed)
    if players == 9:
        night.do("bust", "P0")
    before, mistake = night.chairs(), night.do("bust", bob)
    draw = confirm(night)
    night.undo(mistake)
    night.undo(draw)
    assert night.chairs() == before
    assert on_the_tv(night)[bob] == before[bob]


def test_a_smaller_table_before_the_start_says_that_seats_are_drawn_again(make_night):
    night = make_night(field(8), start=False)
    assert night.say("edit_table", table=1, seats=4) == "Table 1 is changed. Seats are drawn afresh"


def test_a_named_table_is_called_by_its_name(make_night):
    night = finish(make_night(field(9), table_size=3), "P0", "P3", "P6")
    assert night.say("edit_table", table=3, name="Kitchen", seats=3) == "Kitchen is changed"
    assert night.say("block", table=3, seat=1) == "Seat 1 at Kitchen is blocked"
    assert (
        log_sentences.sentence(night.tap("call_director", table=3)) == "Kitchen calls the director"
    )
    broken = confirm(night)
    assert log_sentences.sentence(broken) == "Kitchen is broken"
    with pytest.raises(Refusal, match="Kitchen is not in play"):
        night.do("break_table", table=3)
    night.undo(broken)
    assert night.say("break_table", table=3) == "Kitchen is broken"


def test_a_move_names_the_table_that_it_was_proposed_for(make_night):
    night = make_night(field(15), table_size=5)
    finish(night, "P5", "P6")
    shown = proposal(night).to.number
    night.do("rebuy", "P5")
    finish(night, "P10", "P11")
    with pytest.raises(Refusal, match="Table 3 is the short one now"):
        night.do("balance", "P0", step="move", table=1, to=shown, seat=1)


def test_a_move_that_waited_for_a_hand_is_shown_when_it_is_made(make_night, director):
    night = finish(make_night(field(8), table_size=4), "P4", "P5")
    night.tap("deal")
    confirm(night)
    night.play("P3 fold, P0 fold, P1 fold")
    ((name, (table, seat)),) = on_the_tv(night).items()
    assert f"New seats {name} table {table}, seat {seat}" in on_the_console(director, night)
