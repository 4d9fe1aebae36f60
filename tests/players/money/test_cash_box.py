"""Who has paid, who owes, and who pays whom."""

import pytest

from players.money import cash_box
from poker.refusal import Refusal
from screens.console import money
from tests.endings import post_correction, settle_up
from tests.pages import words
from tests.plays import field, finish


def lines(night):
    rows = money.cash_box_tab(night.tournament, None)["lines"]
    return [(payer, payee, line.transfer.amount // 100) for line, payer, payee in rows]


def box(night):
    return money.cash_box_tab(night.tournament, None)["in_box"] // 100


def debts(night):
    accounts = money.cash_box_tab(night.tournament, None)["accounts"]
    return {account.name: account.owes // 100 for account in accounts if account.owes > 0}


def test_a_host_who_keeps_none_sees_no_debts_and_the_public_never_does(director, client, night):
    def mentions_debts(visitor, *pages):
        return any("owes" in words(visitor.get(f"/t/{night.code}/{page}")) for page in pages)

    ann = night.entry("Ann")
    console = ("console/", "console/money", f"console/player/{ann.pk}")
    assert not mentions_debts(director, *console)
    night.do("open_cash_box")
    assert mentions_debts(director, *console)
    assert not mentions_debts(client, "", "watch/players", "results", f"me/{ann.player_id}")


def test_debts_are_netted_and_ticking_one_off_leaves_the_rest(make_night):
    night = make_night(bounty=5_00, fee=2_00)
    night.do("pay", "Ann")
    night.do("pay", "Bo", method="transfer")
    night.do("pay", "Cy", amount="5")
    for name in ("Ann", "Bo", "Cy"):
        night.do("bust", name, by=night.entry("Di").pk)
    plan = [("Cy", "Di", 15), ("the host", "Di", 12), ("the box", "Di", 25)]
    for line in reversed(cash_box.settlement(night.tournament)):
        assert lines(night) == plan
        night.do("settle", **line.transfer._asdict())
    assert not any(cash_box.balances(night.tournament).values())
    with pytest.raises(Refusal, match="no longer on the list"):
        night.do("settle", **line.transfer._asdict())


def test_a_no_show_who_paid_is_owed_a_refund_and_two_people_record_it_once(night):
    night.do("pay_all")
    di = night.entry("Di").pk
    night.do("withdraw", "Di")
    assert night.say("pay", entry=di, owes=-20_00) == "Di is paid $20 in cash"
    with pytest.raises(Refusal, match="just changed"):
        night.do("pay", entry=di, owes=-20_00)
    assert money.cash_box_tab(night.tournament, None)["in_box"] == 60_00


def test_everyone_has_paid_does_not_take_a_prize_for_a_debt(night):
    for name in ("Ann", "Bo", "Di"):
        night.do("pay", name)
    for name in ("Bo", "Cy", "Di"):
        night.do("bust", name)
    night.do("pay", "Ann", amount="60")
    assert night.say("pay_all") == "$20 is paid in cash, by 1 player"
    assert lines(night) == [("the box", "Ann", 20), ("the box", "Ann", 60)]
    assert [bool(line.paid_by) for line in cash_box.settlement(night.tournament)] == [False, True]


def test_a_box_that_is_started_after_the_end_holds_the_winners_buy_in_too(night):
    night.do("rebuy", "Ann")
    for name in ("Bo", "Cy", "Di"):
        night.do("bust", name)
    assert night.say("pay_all") == "$100 is paid in cash, by 4 players"
    assert (box(night), lines(night)) == (100, [("the box", "Ann", 100)])


def test_a_winner_who_was_paid_less_her_debt_owes_nothing_more(night):
    for name in ("Bo", "Cy", "Di"):
        night.do("bust", name)
    night.do("pay", "Ann")
    assert night.say("pay_all") == "$60 is paid in cash, by 3 players"
    assert (box(night), lines(night)) == (0, [])


def test_the_first_credit_opens_the_box_and_its_undo_puts_it_away(night):
    night.do("rebuy", "Bo")
    credit = night.do("owe", "Bo", owes=0)
    assert (box(night), debts(night)) == (80, {"Bo": 20})
    with pytest.raises(Refusal, match="just changed"):
        night.do("owe", "Bo", owes=0)
    night.undo(credit)
    assert (night.tournament.keeps_cash_box, box(night)) == (False, 0)


def test_one_of_everyone_has_not_paid_after_all(night):
    night.do("rebuy", "Bo")
    everyone = night.do("pay_all", method="transfer")
    assert night.say("owe", "Bo") == "Bo has $20 on credit"
    night.do("owe", "Bo")
    assert debts(night) == {"Bo": 40}
    assert money.cash_box_tab(night.tournament, None)["with_host"] == 60_00
    with pytest.raises(Refusal, match="Nothing of Bo's is marked as paid"):
        night.do("owe", "Bo")
    with pytest.raises(Refusal, match="since been marked as not paid"):
        night.undo(everyone)


def test_the_cash_sheet_keeps_what_was_paid_in_apart_from_what_was_paid_out(director, night):
    night.do("rebuy", "Ann")
    night.do("owe", "Ann")
    for name in ("Bo", "Cy", "Di"):
        night.do("bust", name)
    night.do("pay", "Ann")
    sheet = words(director.get(f"/t/{night.code}/console/cash"))
    assert "Ann Bought $40, paid $20, won $100 square" in sheet
    assert "Ann $40 $20 $100 $80 Bo" in words(director.get(f"/t/{night.code}/print/cash"))


def test_a_toast_tells_of_a_debt_and_offers_the_other_way_to_pay(director, night):
    def toast(kind, name):
        url, key = f"/t/{night.code}/console/do/{kind}", {"Idempotency-Key": kind + name}
        return words(director.post(url, {"entry": night.entry(name).pk}, headers=key))

    assert toast("rebuy", "Ann") == "Ann rebuys Undo Paid $20 cash On credit"
    assert toast("bust", "Di") == "Di is out in 4th Undo"
    night.do("owe", "Ann")
    assert toast("rebuy", "Bo") == "Bo rebuys · owes $20 Undo Paid $20 cash On credit"
    assert toast("bust", "Ann") == "Ann is out in 3rd · owes $20 Undo Paid $20 cash On credit"
    assert "3rd Ann owes $20" in words(director.get(f"/t/{night.code}/console/"))


def test_undoing_the_first_credit_keeps_the_box_for_payments_made_since(night):
    night.do("rebuy", "Ann")
    credit = night.do("owe", "Ann")
    night.do("rebuy", "Bo")
    night.do("pay", "Bo")
    night.undo(credit)
    assert (box(night), debts(night)) == (120, {})


def test_credit_does_not_forgive_the_debts_of_a_box_that_was_put_away(night):
    night.do("owe", "Bo")
    night.do("close_cash_box")
    with pytest.raises(Refusal, match="Start it again"):
        night.do("owe", "Cy")
    night.do("open_cash_box")
    assert (box(night), debts(night)) == (60, {"Bo": 20})


def test_a_payment_that_was_taken_back_cannot_be_undone_as_well(night):
    night.do("pay_all")
    night.do("rebuy", "Ann")
    payment = night.do("pay", "Ann")
    night.do("owe", "Ann")
    with pytest.raises(Refusal, match="since been marked as not paid"):
        night.undo(payment)


def test_a_price_is_taken_back_from_the_accounts_that_it_was_paid_into(night):
    night.do("pay", "Ann", amount="15")
    night.do("pay", "Ann")
    night.do("rebuy", "Ann")
    night.do("pay", "Ann", amount="12", method="transfer")
    assert night.say("owe", "Ann") == "Ann has $20 on credit"
    assert (box(night), money.cash_box_tab(night.tournament, None)["with_host"]) == (12, 0)
    assert night.say("owe", "Ann") == "Ann has $12 on credit"
    assert (box(night), debts(night)["Ann"]) == (0, 40)


def test_change_is_not_taken_for_a_prize(night):
    night.do("pay", "Ann", amount="50")
    night.do("pay", "Ann")
    night.do("rebuy", "Ann")
    for name in ("Bo", "Cy", "Di"):
        night.do("bust", name)
    night.do("pay_all")
    assert (box(night), lines(night)) == (100, [("the box", "Ann", 100)])


@pytest.mark.parametrize(("bounty", "left"), [(5, 75), (20, 60)])
@pytest.mark.parametrize("by_the_list", [True, False])
def test_taking_a_payment_back_leaves_winnings_alone(make_night, bounty, left, by_the_list):
    night = make_night("Ann Bob Cy Dee Eve", bounty=bounty * 100, added=10_00)
    night.do("pay_all")
    for name, by in (("Eve", "Cy"), ("Dee", "Ann"), ("Cy", "Ann"), ("Bob", "Ann")):
        night.do("bust", name, by=night.entry(by).pk)
    for amount in [str(bounty)] if by_the_list else ["1", str(bounty - 1)]:
        night.do("pay", "Cy", amount=amount)
    assert night.say("owe", "Cy") == "Cy has $20 on credit"
    assert (box(night), debts(night)) == (left, {"Cy": 20})


def test_a_debt_that_was_paid_to_another_player_is_undone_on_the_list(night):
    night.do("open_cash_box")
    settle_up(finish(night, "Di", "Cy", "Bo"))
    with pytest.raises(Refusal, match="Bo paid another player"):
        night.do("owe", "Bo")


@pytest.mark.parametrize("first", range(4))
def test_the_list_after_a_correction_stays_as_it_is_ticked_off(director, make_night, first):
    night = make_night(field(6), buy_in=100_00, ladder={"percents": [3500, 2500, 2000, 1200, 800]})
    night.do("pay_all")
    settle_up(finish(night, "P5", "P4", "P3", "P2", "P1"))
    post_correction(director, night, {"P0": 4, "P1": 6, "P2": 5, "P3": 2, "P4": 3, "P5": 1})
    told = lines(night)
    to_pay = [line for line in cash_box.settlement(night.tournament) if not line.paid_by]
    for line in to_pay[first:] + to_pay[:first]:
        night.undo(night.do("settle", **line.transfer._asdict()))
        night.do("settle", **line.transfer._asdict())
        assert lines(night) == told
    assert not any(cash_box.balances(night.tournament).values())


def test_paying_a_line_from_the_players_row_ticks_it_off(make_night):
    night = make_night(field(8), buy_in=25_00)
    night.do("pay_all")
    finish(night, *(f"P{n}" for n in range(7, 0, -1)))
    told, payment = lines(night), night.do("pay", "P2")
    assert lines(night) == told
    assert payment.sequence in [line.paid_by for line in cash_box.settlement(night.tournament)]
