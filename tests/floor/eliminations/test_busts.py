import pytest

from poker.refusal import Refusal
from tests.pages import words


def test_the_first_out_is_last_and_nobody_else_has_a_place(night):
    assert night.say("bust", "Bo") == "Bo is out in 4th"
    assert (night.places(), set(night.chairs())) == ({"Bo": 4}, {"Ann", "Cy", "Di"})
    with pytest.raises(Refusal, match="Bo is already out"):
        night.do("bust", "Bo")


def test_a_late_entry_pushes_earlier_places_down(night):
    night.do("bust", "Bo")
    night.do("enter", name="Eve")
    assert night.places() == {"Bo": 5}


def test_five_buy_ins_make_four_places(night):
    night.do("bust", "Ann")
    assert night.say("rebuy", "Ann") == "Ann rebuys: table 1, seat 1"
    night.do("bust", "Bo")
    night.do("bust", "Cy")
    assert night.say("bust", "Ann") == "Ann is out in 2nd. Di wins"
    assert night.places() == {"Di": 1, "Ann": 2, "Cy": 3, "Bo": 4}
    assert (night.state()["prize_pool"], night.state()["prizes"]) == (100_00, [100_00])


def test_undoing_a_rebuy_restores_the_place(night):
    bust = night.do("bust", "Ann")
    night.do("bust", "Bo")
    before = night.state()
    rebuy = night.do("rebuy", "Ann")
    assert night.places() == {"Bo": 4}
    with pytest.raises(Refusal, match="Undo the rebuy first"):
        night.undo(bust)
    night.undo(rebuy)
    assert night.state() == before


def test_undoing_a_bust_finds_another_seat_if_theirs_is_taken(night):
    bust = night.do("bust", "Ann")
    night.do("move", "Bo", table=1, seat=1)
    night.undo(bust)
    assert len(set(night.chairs().values())) == 4
    assert night.stacks()["Ann"] == 1_000


class TestTheEnd:
    @pytest.fixture
    def last_bust(self, night):
        night.wait(5)
        return [night.do("bust", name) for name in ("Ann", "Bo", "Cy")][-1]

    def test_the_clock_stops(self, night, last_bust):
        night.wait(60)
        assert (night.state()["status"], night.state()["clock"]["running"]) == ("finished", False)
        assert night.clock() == ("level 1", "15:00")

    @pytest.mark.parametrize("kind", ["bust", "rebuy", "resume", "enter", "move", "withdraw"])
    def test_play_is_over(self, night, last_bust, kind):
        with pytest.raises(Refusal, match="tournament is over"):
            night.do(kind, "Di", name="Eve", table=1)

    def test_undo_carries_on_from_where_it_stopped(self, night, last_bust):
        night.wait(60)
        night.undo(last_bust)
        night.wait(1)
        assert (night.clock(), night.places()) == (("level 1", "14:00"), {"Ann": 4, "Bo": 3})
        night.do("bust", "Di")
        assert night.places()["Cy"] == 1

    def test_prizes_are_frozen(self, night, last_bust, monkeypatch):
        monkeypatch.setattr("poker.event.payouts._LADDERS", ((4, (60, 40)),))
        assert night.state()["prizes"] == [80_00]


def test_two_people_recording_one_rebuy_charge_it_once(night):
    night.do("rebuy", "Bo", rebuys=0)
    with pytest.raises(Refusal, match="just recorded Bo's rebuy"):
        night.do("rebuy", "Bo", rebuys=0)


class TestTheWrongPlayer:
    def test_the_right_one_takes_that_place_however_much_has_happened_since(self, make_night):
        night = make_night("Ann Bo Cy Di Ed")
        seat, ann = night.chairs()["Bo"], night.entry("Ann").pk
        mistake = night.do("bust", "Bo", by=[ann], offer=True)
        night.do("decline", "Bo")
        night.do("bust", "Ed")
        said = night.say("correct_bust", "Bo", other=night.entry("Cy").pk)
        assert said == "Cy is out in 5th, to Ann, and Bo is still in"
        assert night.places() == {"Cy": 5, "Ed": 4}
        assert (night.chairs()["Bo"], night.stacks()["Bo"]) == (seat, 1_000)
        with pytest.raises(Refusal, match="given to someone else"):
            night.undo(mistake)

    def test_its_undo_puts_the_first_bust_back_and_that_can_be_undone_in_turn(self, night):
        ann, bo, cy = (night.entry(name).pk for name in ("Ann", "Bo", "Cy"))
        at_first, bust = night.state(), night.do("bust", "Bo", by=[cy])
        busted = night.state()
        first = night.do("correct_bust", "Bo", other=cy)
        assert first.details["out"][0]["by"] == [bo]
        second = night.do("correct_bust", "Cy", other=ann)
        third = night.do("correct_bust", "Ann", other=cy)
        with pytest.raises(Refusal, match="Cy has come back in since"):
            night.undo(first)
        night.undo(third)
        night.undo(second)
        night.undo(first)
        assert night.state() == busted
        night.undo(bust)
        assert night.state() == at_first

    def test_it_leaves_a_tie_of_a_later_hand_alone(self, make_night):
        night = make_night("A B C D E F G H", table_size=4)
        night.do("bust", "A")
        night.do("start_hand_for_hand")
        night.do("bust", "B")
        night.do("bust", "H")
        night.do("correct_bust", "A", other=night.entry("G").pk)
        assert night.places() == {"G": 8, "B": 6, "H": 6}

    def test_undoing_a_bust_also_undoes_the_answer_to_its_offer(self, night):
        bust, answer = night.do("bust", "Bo", offer=True), night.do("decline", "Bo")
        night.undo(bust)
        with pytest.raises(Refusal, match="already been undone"):
            night.undo(answer)

    def test_an_open_offer_of_a_rebuy_passes_to_the_right_one(self, director, night):
        night.do("bust", "Bo", offer=True)
        seat = night.chairs()["Cy"]
        night.do("correct_bust", "Bo", other=night.entry("Cy").pk)
        assert "Cy is out. Coming back in?" in words(director.get(f"/t/{night.code}/console/"))
        night.do("rebuy", "Cy")
        assert (night.places(), night.chairs()["Cy"]) == ({}, seat)

    def test_refusals(self, night):
        ann, bo, cy = (night.entry(name).pk for name in ("Ann", "Bo", "Cy"))
        with pytest.raises(Refusal, match="Bo is not out"):
            night.do("correct_bust", "Bo", other=ann)
        night.do("bust_many", out=[bo, cy])
        night.do("rebuy", "Ann")
        with pytest.raises(Refusal, match="Ann has bought chips since"):
            night.do("correct_bust", "Bo", other=ann)
        with pytest.raises(Refusal, match="Cy is already out"):
            night.do("correct_bust", "Bo", other=cy)

    def test_a_disqualification_is_not_passed_on(self, night):
        night.do("penalise", "Di", rule=1, penalty="disqualification")
        with pytest.raises(Refusal, match="more than a bust"):
            night.do("correct_bust", "Di", other=night.entry("Ann").pk)
