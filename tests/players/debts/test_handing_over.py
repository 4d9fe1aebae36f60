"""Prizes that were handed over without being ticked off."""

import pytest

from floor import log_sentences
from poker.refusal import Refusal
from tests.endings import post_correction
from tests.pages import words
from tests.players.debts.weeks import debt_of, notes, pay, sheet
from tests.plays import LADDER, finish

SWAP = {"Ann": 2, "Bo": 1}


def owes(amount):
    return f"owes ${amount} from week 1"


def may_be_owed(amount):
    return f"may be owed ${amount} from week 1"


class TestACorrection:
    def test_it_asks_and_saves_nothing_until_it_is_answered(self, weeks, director):
        old = weeks.with_a_debt()
        before = old.tournament.sequence
        page = words(post_correction(director, old, SWAP, handed_over=""))
        assert "say whether the prizes have been handed over" in page
        assert "Yes, the box paid what Who pays whom says Yes, I paid every winner in full" in page
        assert (old.places()["Ann"], old.tournament.sequence) == (1, before)

    def test_it_does_not_ask_if_no_money_changes(self, weeks, director):
        reply = post_correction(director, weeks.with_a_debt(), {"Cy": 4, "Gus": 3}, handed_over="")
        assert reply.status_code == 302

    @pytest.mark.parametrize(
        ("answer", "expected"),
        [
            ("no", {"Gus": owes(20), "Bo": may_be_owed(20)}),
            ("box", {"Gus": owes(20), "Ann": owes(60), "Bo": may_be_owed(80)}),
            ("all", {"Gus": owes(20), "Ann": owes(80), "Bo": may_be_owed(80)}),
        ],
    )
    def test_the_old_winner_owes_what_they_had(self, weeks, director, answer, expected):
        old, new = weeks.with_a_debt(), weeks.next()
        assert post_correction(director, old, SWAP, handed_over=answer).status_code == 302
        assert notes(new) == expected

    def test_a_refused_one_hands_nothing_over(self, weeks, director):
        old = weeks.with_a_debt()
        assert "Nothing has been changed" in words(
            post_correction(director, old, handed_over="box")
        )
        assert sheet(old)["in_box"] == 60_00

    def test_a_wrong_answer_can_be_undone(self, weeks, director):
        old, new = weeks.with_a_debt(), weeks.next()
        post_correction(director, old, SWAP, handed_over="box")
        old.undo(old.tournament.commands.get(kind="hand_over"))
        assert notes(new) == {"Gus": owes(20), "Bo": may_be_owed(20)}


class TestTheyHaveHadItAll:
    def test_the_debt_becomes_the_hosts(self, weeks):
        old, new = weeks.with_a_debt(), weeks.next()
        command = new.do("had_it_all", debt=debt_of(new, "Gus"))
        said = "Ann has had it all, so an earlier night’s $20 is the host’s"
        assert (log_sentences.sentence(command), notes(new)) == (said, {"Gus": owes(20)})
        with pytest.raises(Refusal, match="not one player’s debt to another"):
            new.do("had_it_all", debt=debt_of(new, "Gus"))
        paid = pay(new, "Gus")
        assert (notes(new), sheet(new)["in_box"], sheet(old)["is_settled"]) == ({}, 20_00, True)
        new.undo(paid)
        new.undo(command)
        assert notes(new) == {"Gus": owes(20), "Ann": may_be_owed(20)}
        assert sheet(old)["in_box"] == 60_00

    def test_another_winner_is_still_asked_about(self, weeks):
        old = weeks.next(ladder=LADDER)
        old.do("pay", "Ann")
        old.do("pay", "Bo")
        finish(old, "Gus", "Cy", "Bo")
        new = weeks.next()
        before = notes(new)
        assert set(before) == {"Ann", "Bo", "Cy", "Gus"}
        debt = next(d for d in sheet(new)["earlier_debts"] if d.payee_name == "Ann")
        new.do("had_it_all", debt=debt.pk)
        assert notes(new) == {name: note for name, note in before.items() if name != "Ann"}

    def test_money_that_was_waiting_stays_in_the_box(self, weeks, director):
        _, new = weeks.with_a_debt(), weeks.next()
        pay(new, "Gus")
        third = weeks.next()
        page = words(director.get(f"/t/{third.code}/console/debts/{new.entry('Ann').player_id}"))
        assert "Another player paid it in at week 2" in page
        assert "That money is not in this night’s box" in page
        command = third.do("had_it_all", debt=debt_of(third, "Ann"))
        assert (notes(third), sheet(new)["in_box"], sheet(third)["in_box"]) == ({}, 20_00, 0)
        third.undo(command)
        assert notes(third) == {"Ann": may_be_owed(20)}


def test_a_winners_earlier_debt_is_beside_their_prize(weeks, director):
    weeks.with_a_debt()
    new = weeks.next()
    new.do("pay_all")
    finish(new, "Ann", "Cy", "Bo")
    page = words(director.get(f"/t/{new.code}/console/cash"))
    assert "The box pays Gus $80 Gus owes $20 from week 1" in page
    assert "May be owed $20 from week 1 square for this night" in page
