"""Open screens follow the changes that no command announces to them."""

import pytest

from floor import dispatch
from players.leagues import seasons, special_points
from screens.live.snapshots import TV, Audience
from tests.screens.live.open_screens import OpenScreens
from tournaments.commands.journal import Origin
from tournaments.models import League

FLOOR, ROOM = Audience("console", tab="floor"), Audience("console", tab="room")
WIDE_FLOOR = FLOOR._replace(is_wide=True)


def three_for_coming(league, night):
    league.attendance = 3_000
    seasons.save(league, joining=[], leaving=[], origin=night.origin())


def double(league, night):
    special_points.set_multiplier(league, night.pk, 2_000)


@pytest.mark.parametrize(("change", "points"), [(three_for_coming, 8), (double, 10)])
def test_a_change_to_the_leagues_scoring_reaches_the_screens(make_night, change, points):
    night = make_night("Ann Bo Cy Di Ed", buy_in=0, offers={})
    league = League.objects.create(name="Thursdays", code="THURS")
    seasons.save(league, joining=[night.pk], leaving=[], origin=night.origin())
    screens = OpenScreens(night, TV, WIDE_FLOOR)
    before = screens[TV]
    assert (before["prizes"][0], set(screens.refresh())) == (["1st", "5 points"], set())

    change(league, night)
    assert set(screens.refresh()) == {TV, WIDE_FLOOR}
    assert screens[TV]["prizes"][0] == ["1st", f"{points} points"]
    assert screens[TV]["scoring"] != before["scoring"]
    assert f"{points} points" in screens[WIDE_FLOOR]["html"]


def test_a_player_who_is_made_a_guest_stops_scoring_on_the_console(make_night):
    night = make_night("Ann Bo Cy Di Ed", buy_in=0, offers={})
    league = League.objects.create(name="Thursdays", code="THURS")
    seasons.save(league, joining=[night.pk], leaving=[], origin=night.origin())
    night.do("bust", "Ed")
    screens = OpenScreens(night, FLOOR)
    assert "1 point" in screens[FLOOR]["html"]
    special_points.set_non_scorer(league, night.entry("Ed").player, is_guest=True)
    screens.refresh()
    assert "1 point" not in screens[FLOOR]["html"]


def test_a_folded_notice_takes_the_place_of_those_that_have_ended(make_night):
    night = make_night(" ".join(f"P{number}" for number in range(12)), table_size=5, offers={})
    night.do("penalise", "P0", rule=1, penalty="2 rounds")
    night.do("bust", "P11")
    night.do("bust", "P10")
    night.do("break_table", table=3)
    table = night.chairs()["P1"].table
    bust = {"revision": night.table(table).revision, "entry": night.entry("P1").pk}
    dispatch.submit_at_table(night.tournament, table, "bust", bust, Origin("key", role="dealer"))
    screens = OpenScreens(night, FLOOR, TV)
    assert "P0’s penalty" in screens[FLOOR]["html"].partition('id="more-notices"')[2]

    night.wait(minutes=1)
    assert set(screens.refresh()) == set()
    night.wait(minutes=2)
    assert set(screens.refresh()) == {FLOOR}
    html = screens[FLOOR]["html"]
    assert ("Count a<br>missed hand" in html, "more-notices" in html) == (True, False)
    assert set(screens.refresh()) == set()


def test_the_console_shows_who_has_lost_every_chip_in_a_hand_until_that_is_undone(night):
    screens = OpenScreens(night, FLOOR, WIDE_FLOOR, ROOM)

    def showing_no_chips():
        screens.refresh()
        return ["no chips" in screens[audience]["html"] for audience in screens.audiences]

    night.tap("deal")
    hand = night.hand()
    a, b, c, d = (hand.setup.names[(hand.turn + step) % 4] for step in range(4))
    night.play(f"{a} raise 1000, {b} call, {c} fold, {d} fold, {a} show AcAd, {b} show KcKd")
    night.play("deal 2h7s9d, deal 3c")
    assert showing_no_chips() == [False] * 3
    night.play("deal Jh")
    assert showing_no_chips() == [True] * 3
    night.tap("undo")
    assert showing_no_chips() == [False] * 3
