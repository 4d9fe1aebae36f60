"""Figures and labels that could mislead the room or the host."""

from django.utils import timezone

from screens.tv.page_data import tv_snapshot
from tests.pages import words


def test_before_the_start_the_room_sees_the_starting_stack(make_night, client):
    night = make_night(start=False)
    night.do("give_chips", "Ann", chips=100)

    def shown():
        stack = tv_snapshot(night.tournament, timezone.now())["startingStack"]
        return stack, words(client.get(f"/t/{night.code}/", follow=True))

    stack, phone = shown()
    assert (stack, "1,025" in phone) == (1_000, False)
    night.do("start")
    stack, phone = shown()
    assert (stack, "Average stack 1,025" in phone) == (0, True)


def test_each_buyer_is_listed_once_and_credit_stays_in_view(make_night, director):
    offers = {"rebuy": {"offered": True}, "add_on": {"offered": True, "limit": 1}}
    night = make_night(offers=offers, keeps_cash_box=True)
    for name in ("Ann", "Bo", "Cy"):
        night.do("add_on", name)
    night.do("rebuy", "Cy")
    console = f"/t/{night.code}/console/"
    assert "1 rebuy and 1 add-on Cy 1 add-on Ann and Bo" in words(director.get(f"{console}money"))
    assert "Ann on credit Has one" in words(director.get(f"{console}add-ons"))


def test_the_box_names_only_what_the_host_keeps(make_night, director):
    night = make_night(season_amount=5_00, keeps_cash_box=True)
    page = words(director.get(f"/t/{night.code}/console/cash"))
    assert ("The host keeps, for the season $20" in page, "the house" in page) == (True, False)
