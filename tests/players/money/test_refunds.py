"""Money that leaves the cash box: refunds, and never taking out more than it holds unnoticed."""

import html
import json
import re
import uuid

import pytest

from players.money import cash_box
from poker.event.settling import BOX, HOST
from poker.refusal import Refusal
from tests.pages import words
from tests.plays import finish


def held(night):
    in_hand = cash_box.in_hand(night.tournament)
    return in_hand[BOX] // 100, in_hand[HOST] // 100


@pytest.fixture
def tap(director):
    def tap(night, kind, **values):
        url = f"/t/{night.code}/console/do/{kind}"
        return director.post(url, values, headers={"Idempotency-Key": uuid.uuid4().hex})

    return tap


@pytest.fixture
def press(tap):
    def press(night, page, label):
        pattern = rf'data-command="[^"]*do/(\w+)" data-values="([^"]*)"[^>]*>\s*{re.escape(label)}'
        kind, values = re.search(pattern, page.text).groups()
        return tap(night, kind, **json.loads(html.unescape(values)))

    return press


class TestNoShows:
    @pytest.mark.parametrize(
        ("method", "how", "left"),
        [("cash", "from the box", (60, 0)), ("transfer", "by transfer", (0, 60))],
    )
    def test_the_refund_is_recorded_and_not_paid_again(
        self, director, night, press, method, how, left
    ):
        night.do("pay_all", method=method)
        di = night.entry("Di")
        sheet = director.get(f"/t/{night.code}/console/player/{di.pk}")
        toast = words(press(night, sheet, "No-show"))
        assert toast == f"Di is taken off the list, and refunded $20 {how} Undo"
        assert held(night) == left
        lines = cash_box.settlement(finish(night, "Cy", "Bo").tournament)
        assert [line.transfer[1:] for line in lines] == [(night.entry("Ann").player_id, 60_00)]

    def test_undoing_it_puts_the_money_back(self, night):
        night.do("pay_all")
        night.undo(night.do("withdraw", "Di", refund=True))
        assert (held(night), cash_box.unpaid(night.tournament)) == ((80, 0), {})

    def test_otherwise_it_is_owed_and_offered(self, night, tap, press):
        night.do("pay_all")
        toast = tap(night, "withdraw", entry=night.entry("Di").pk)
        assert "Di is taken off the list, and is owed $20" in words(toast)
        press(night, toast, "Refund $20 cash")
        assert "just changed" in words(press(night, toast, "Refund by transfer"))
        assert held(night) == (60, 0)

    def test_only_what_was_paid_goes_back(self, night):
        night.do("pay", "Di", amount="5")
        assert night.say("withdraw", "Di", refund=True).endswith("refunded $5 from the box")
        assert night.say("withdraw", "Cy", refund=True).endswith("with nothing to refund")
        assert held(night) == (0, 0)

    def test_it_starts_no_cash_box(self, night):
        assert night.say("withdraw", "Di", refund=True).endswith("and refunded $20")
        assert not night.tournament.keeps_cash_box

    def test_one_who_entered_after_the_box_was_put_away_is_refunded(self, night):
        night.do("pay", "Ann")
        night.do("close_cash_box")
        night.do("enter", name="Fay")
        assert night.say("withdraw", "Fay", refund=True).endswith("and refunded $20")
        assert night.say("withdraw", "Di", refund=True).endswith("with nothing to refund")
        assert held(night) == (20, 0)

    def test_undoing_a_refund_from_before_the_box_tells_of_the_debt(self, night, tap, press):
        withdrawal = night.do("withdraw", "Di", refund=True)
        night.do("pay_all")
        toast = tap(night, "undo", command=withdrawal.sequence)
        assert "Di now owes $20" in words(toast)
        press(night, toast, "Paid $20 cash")
        assert (held(night), cash_box.unpaid(night.tournament)) == ((80, 0), {})

    def test_so_does_undoing_one_that_was_refunded_afterwards(self, night):
        night.do("pay_all")
        withdrawal = night.do("withdraw", "Di")
        night.do("pay", entry=withdrawal.details["entry"])
        assert night.say("undo", command=withdrawal.sequence).endswith("Di now owes $20")

    def test_undoing_a_payment_that_has_been_refunded_is_questioned(
        self, director, night, tap, press
    ):
        everyone = night.do("pay_all", method="transfer")
        night.do("withdraw", "Di", refund=True)
        question = tap(night, "undo", command=everyone.sequence)
        assert "Di would have been refunded $20 more than" in words(question)
        warning = "Di has been refunded $20 more than is marked as paid"
        assert warning in words(press(night, question, "Do it anyway"))
        assert warning in words(director.get(f"/t/{night.code}/print/cash"))
        tab = words(director.get(f"/t/{night.code}/console/cash"))
        assert warning in tab
        assert "Di Bought $0, refunded $20 too much owes $20" in tab
        assert "after prizes" not in tab
        assert night.say("pay_all") == "$80 is paid in cash, by 4 players"

    def test_undoing_a_rebuy_that_was_paid_for_offers_its_refund(self, night, tap, press):
        rebuy = night.do("rebuy", "Ann")
        night.do("pay_all")
        press(night, tap(night, "undo", command=rebuy.sequence), "Refund $20 cash")
        assert held(night) == (80, 0)


class TestAnEmptyBox:
    def test_a_prize_from_it_is_questioned(self, director, night, tap, press):
        night.do("pay_all", method="transfer")
        ann = finish(night, "Di", "Cy", "Bo").entry("Ann").pk
        question = tap(night, "pay", entry=ann, method="cash")
        assert "The box holds nothing, so this would leave it $80 short" in words(question)
        assert held(night) == (0, 80)
        assert "That leaves the box $80 short" in words(press(night, question, "Do it anyway"))
        for page in ("console/cash", "print/cash"):
            assert "The box is $80 short" in words(director.get(f"/t/{night.code}/{page}"))

    def test_a_program_is_told_and_not_asked(self, night):
        night.do("pay_all", method="transfer")
        said = finish(night, "Di", "Cy", "Bo").say("pay", "Ann")
        assert said == "Ann is paid $80 in cash. That leaves the box $80 short"

    def test_so_is_taking_back_cash_that_has_been_paid_out(self, night, tap):
        everyone = night.do("pay_all")
        finish(night, "Di", "Cy", "Bo").do("pay", "Ann")
        assert "$20 short" in words(tap(night, "owe", entry=night.entry("Bo").pk))
        assert "$80 short" in words(tap(night, "undo", command=everyone.sequence))
        assert held(night) == (0, 0)

    def test_so_is_a_refund(self, night, tap):
        night.do("pay", "Di")
        night.do("pay", "Cy", method="transfer")
        cy = night.do("withdraw", "Cy").details["entry"]
        night.do("pay", entry=cy, amount="15")
        question = tap(night, "withdraw", entry=night.entry("Di").pk, refund=True)
        assert "The box holds only $5, so this would leave it $15 short" in words(question)

    def test_part_of_a_prize_is_not_taken_for_a_refund(self, night, tap):
        night.do("pay_all")
        ann = finish(night, "Di", "Cy", "Bo").entry("Ann").pk
        assert words(tap(night, "pay", entry=ann, amount="50")) == "Ann is paid $50 in cash Undo"

    def test_paying_into_a_box_that_is_short_is_not_questioned(self, night, tap):
        finish(night, "Di", "Cy", "Bo").do("pay", "Ann")
        assert words(tap(night, "pay", entry=night.entry("Bo").pk)) == "Bo pays $20 in cash Undo"


class TestOldPages:
    @pytest.mark.parametrize("is_open", [False, True])
    def test_everyone_has_paid_covers_only_what_the_page_showed(
        self, director, night, press, is_open
    ):
        if is_open:
            night.do("open_cash_box")
        page = director.get(f"/t/{night.code}/console/cash")
        night.do("rebuy", "Ann")
        reply = press(night, page, "Everyone has paid" if is_open else "Start: everyone")
        assert "has changed from $80 to $100" in words(reply)
        assert held(night) == (0, 0)

    def test_two_people_record_a_part_payment_once(self, night):
        night.do("pay", "Ann", amount="5", owes=20_00)
        with pytest.raises(Refusal, match="just changed"):
            night.do("pay", "Ann", amount="5", owes=20_00)

    def test_two_people_take_back_one_payment(self, director, night, press):
        night.do("rebuy", "Ann")
        night.do("pay_all")
        sheet = director.get(f"/t/{night.code}/console/payment/{night.entry('Ann').pk}")
        for _ in range(2):
            press(night, sheet, "Reverse a payment")
        assert held(night) == (80, 0)


def test_taking_a_payment_back_takes_no_more_than_the_latest_one(night, director):
    night.do("pay_all")
    night.do("rebuy", "Ann")
    night.do("pay", "Ann", amount="5")
    sheet = f"/t/{night.code}/console/payment/{night.entry('Ann').pk}"
    for amount, in_the_box in (("$5", 80), ("$20", 60)):
        assert f"Reverse a payment: {amount} was not paid" in words(director.get(sheet))
        night.do("owe", "Ann", last_payment=True)
        assert held(night) == (in_the_box, 0)
    assert "Reverse a payment" not in words(director.get(sheet))


def test_the_payment_sheet_accounts_for_what_has_been_paid(make_night, director):
    night = make_night(keeps_cash_box=True)
    night.do("pay", "Ann")
    night.do("rebuy", "Ann")
    sheet = words(director.get(f"/t/{night.code}/console/payment/{night.entry('Ann').pk}"))
    assert "Ann owes $20 buy-in $20, rebuy $20 Paid so far: $20" in sheet
