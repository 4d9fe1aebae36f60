"""Late entries, rebuys, re-entries and add-ons, on the tournament's terms."""

import pytest

from poker.event.schedules import Period
from poker.refusal import Refusal
from tables import seats
from tables.seating import proposals

LEVELS = [*[Period(20, 25, 50)] * 4, Period(10), Period(20, 50, 100)]
ONE_THROUGH_4 = {"offered": True, "limit": 1, "until": 4}


@pytest.fixture
def night(make_night):
    offers = {
        "rebuy": ONE_THROUGH_4,
        "add_on": ONE_THROUGH_4 | {"price": 10_00, "chips": 2_000},
        "late_entry": {"until": 2, "limit": 5, "price": 25_00, "chips": 800},
    }
    return make_night(schedule=LEVELS, offers=offers)


def refused(night, message, *args, **kwargs):
    before = night.state()
    with pytest.raises(Refusal, match=message) as caught:
        night.do(*args, **kwargs)
    assert night.state() == before
    return caught.value


def test_a_second_rebuy_a_late_one_and_an_add_on_for_somebody_out_are_refused(night):
    night.do("rebuy", "Ann")
    night.do("bust", "Cy")
    night.wait(45)
    refused(night, "Ann has had the 1 rebuy allowed", "rebuy", "Ann")
    assert refused(night, "Cy is out", "add_on", "Cy", override=True).remedy is None
    night.wait(40)
    assert night.say("add_on", "Bo") == "Bo takes an add-on"  # in the break after level 4
    night.wait(5)
    assert refused(night, "Rebuys closed after level 4", "rebuy", "Bo").remedy
    assert night.say("rebuy", "Bo", override=True) == "Bo rebuys, by override"
    assert (night.totals().pool, night.stacks()["Bo"]) == (130_00, 4_000)


def test_late_entries_have_their_own_terms(night):
    refused(night, "limited to 5 players", "enter_many", names="Eve\nFay")
    night.do("enter", name="Eve")
    assert (night.totals().pool, night.stacks()["Eve"]) == (105_00, 800)
    night.wait(40)
    refused(night, "Late entries closed after level 2", "enter", name="Fay")
    refused(night, "has no re-entries", "re_enter", "Ann", chips=5)


def test_an_override_that_was_not_needed_is_not_logged(night):
    assert night.say("rebuy", "Bo", override=True) == "Bo rebuys"


class TestTheOffer:
    def test_the_seat_is_held_and_the_offer_outlasts_the_closing(self, make_night):
        night = make_night(schedule=LEVELS, offers={"rebuy": ONE_THROUGH_4}, table_size=4)
        night.wait(79)
        night.do("bust", "Ann", offer=True)
        night.do("enter", name="Eve")
        night.wait(15)
        night.do("rebuy", "Ann")
        assert (night.chairs()["Ann"], night.chairs()["Eve"]) == ((1, 1), (2, 1))

    def test_balancing_waits(self, make_night):
        night = make_night("A B C D E F", table_size=5)

        def proposal():
            return proposals.current(night.tournament, seats.room(night.tournament))

        night.do("bust", "A", offer=True)
        assert proposal() is None
        no = night.do("decline", "A")
        assert proposal().step == "final_table"
        night.undo(no)
        assert proposal() is None

    def test_the_end_waits(self, night):
        for name in ("Ann", "Bo", "Cy"):
            night.do("bust", name, offer=name == "Cy")
        assert night.state()["status"] == "running"
        refused(night, "Somebody has to win", "bust", "Di")
        night.undo(night.do("rebuy", "Cy"))
        assert night.state()["status"] == "running"
        assert night.say("decline", "Cy") == "Cy stays out. Di wins"

    def test_there_is_none_once_the_limit_is_reached(self, night):
        night.do("rebuy", "Ann")
        night.do("bust", "Ann", offer=True)
        refused(night, "already answered", "decline", "Ann")

    def test_the_dealer_cannot_deal_until_it_is_answered_and_can_answer(self, night, director):
        night.do("bust", "Ann", offer=True)
        with pytest.raises(Refusal, match="Ann has no chips"):
            night.tap("deal")
        night.tap("follow_hands")
        assert "Ann rebuys" in director.get(f"/t/{night.code}/table/1/").text
        night.tap("knock_out")
        night.tap("deal")
        assert night.places() == {"Ann": 4}

    def test_an_all_in_player_is_not_out_or_asked_while_the_hand_goes_on(self, night):
        night.tap("deal")
        night.play("Di raise 1000")
        refused(night, "Di is in hand 1", "bust", "Di", offer=True)
        assert night.places() == {}


class TestReEntry:
    @pytest.fixture
    def night(self, make_night):
        return make_night(offers={"re_entry": {"offered": True, "limit": 1}})

    def test_a_player_has_one_place_however_many_entries(self, night):
        bust = night.do("bust", "Ann")
        night.do("bust", "Bo")
        before = night.state()
        again = night.do("re_enter", "Ann")
        assert (night.places(), night.totals().pool) == ({"Bo": 4}, 100_00)
        refused(night, "Ann has re-entered since", "undo", command=bust.sequence)
        night.undo(again)
        assert night.state() == before
        night.do("re_enter", "Ann")
        night.do("bust", "Ann")
        assert night.places() == {"Ann": 3, "Bo": 4}
        refused(night, "has had the 1 re-entry", "re_enter", "Ann")

    def test_a_surrendered_stack_leaves_play(self, make_night):
        names = " ".join(f"P{number}" for number in range(30))
        night = make_night(names, starting_stack=10_000, offers={"re_entry": {"offered": True}})
        again = night.do("re_enter", "P0", chips="1,500")
        assert night.totals().chips == 308_500
        night.undo(again)
        assert night.totals().chips == 300_000


def test_a_no_show_who_has_been_blinded_is_refunded_and_the_blinds_stay_in_play(night):
    night.tap("deal")
    night.play("Di fold, Ann fold, Bo fold")
    refused(night, "Bo's stack is 25 down", "withdraw", "Bo")
    night.do("withdraw", "Bo", override=True)
    assert (night.totals().pool, night.totals().chips) == (60_00, sum(night.stacks().values()))


def test_chip_counts_are_checked_against_the_chips_in_play(night):
    def stacks(*counts):
        return {
            str(night.entry(n).pk): c
            for n, c in zip(["Ann", "Bo", "Cy", "Di"], counts, strict=False)
        }

    refused(
        night, "3,900: 100 less than the 4,000", "count_chips", stacks=stacks("2k", 900, 500, 500)
    )
    refused(night, "1,000 more", "count_chips", stacks=stacks(5_000))
    refused(night, "Bo: .* not a figure", "count_chips", stacks=stacks(1, "lots"))
    count = night.do("count_chips", stacks=stacks("2k", "1,000", 500, 500))
    assert night.stacks() == {"Ann": 2_000, "Bo": 1_000, "Cy": 500, "Di": 500}
    night.undo(count)
    assert set(night.stacks().values()) == {1_000}
