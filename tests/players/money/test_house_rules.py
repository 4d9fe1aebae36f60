"""Fees on rebuys and add-ons, a charity's share, and the season's cut."""

import csv
import io
from datetime import time

import pytest

from floor.planning import formats, plan_remarks
from poker.event import season_cuts
from poker.event.offers import Sale
from tests.pages import form_fields, words
from tests.players.leagues.pages import opened
from tests.plays import finish
from tournaments.models import League, Template

NEW_SETTINGS = ("fees_to_charity", "season_amount", "early_bonus", "early_until")


@pytest.fixture
def save(director):
    def send(night, page="terms", **typed):
        url = f"/t/{night.code}/console/{page}"
        return director.post(url, form_fields(director.get(url).text) | typed)

    return send


def test_rebuys_go_to_charity(director, make_night, save):
    night = make_night(buy_in=100_00, keeps_cash_box=True)
    night.do("rebuy", "Ann")
    save(night, fee="50", rebuy_fee="100", fees_to_charity="on")
    night.do("rebuy", "Ann")
    assert (night.totals().pool, night.totals().fees) == (200_00, 400_00)
    finish(night, "Bo", "Cy", "Di")

    def page(address):
        return words(director.get(f"/t/{night.code}/{address}"))

    assert "Raised for charity −$400" in page("console/money")
    for address in ("console/cash", "scene/results"):
        assert "Raised for charity $400" in page(address), address
    for address in ("results", "results.txt", "print/cash"):
        assert "$400 raised for charity" in page(address), address
    rows = csv.DictReader(io.StringIO(director.get(f"/t/{night.code}/results.csv").text))
    raised = {row["Player"]: row["Raised for charity (USD)"] for row in rows}
    assert raised == {"Ann": "250", "Bo": "50", "Cy": "50", "Di": "50"}


def test_a_head_count_takes_the_same_fees_and_cut(make_night, save):
    night = make_night("", heads=8)
    save(night, add_on_offered="on", add_on_fee="5", rebuy_fee="2", season_amount="3")
    night.do("count", event="add_on")
    night.do("count", event="rebuy")
    totals = night.totals()
    assert (totals.fees, totals.season_cut, totals.pool) == (7_00, 24_00, 169_00)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"add_on_fee": "21"}, "The fee is $21, and an add-on costs only $20"),
        ({"rebuy_fee": "20", "bounty": "5"}, "come to $25, and a rebuy costs only $20"),
        ({"season_amount": "15", "fee": "6"}, "The fee and the season's amount come to $21"),
        ({"season_cut": "33.333"}, "too many decimal places"),
        ({"early_until": "soon"}, "Enter a time, such as 19:30"),
    ],
)
def test_what_cannot_be_right_is_refused_in_view(night, save, typed, message):
    refused = save(night, **typed)
    assert message in words(refused)
    assert '<details id="house-rules" open' in refused.text
    assert night.totals().pool == 80_00


@pytest.mark.parametrize("typed", [{"season_cut": "33,33%"}, {"season_amount": "20"}])
def test_a_third_for_the_season(make_night, save, typed):
    night = make_night(" ".join(f"P{n}" for n in range(39)), buy_in=60_00)
    save(night, **typed)
    assert (night.totals().pool, night.totals().season_cut) == (1_560_00, 780_00)
    save(night, added="")  # The page shows what was saved, so saving again changes nothing.
    assert night.tournament.commands.latest("sequence").details["before"] == {}


def test_a_whole_percentage_is_rounded_down_as_it_always_was():
    for percent in range(51):
        for stakes, note in ((2_340_00, 1_00), (10**11 + 7, 1), (99_99, 5_00)):
            cut = season_cuts.cut(stakes, fixed=0, percent=float(percent), note=note)
            assert cut == stakes * percent // (100 * note) * note


@pytest.mark.parametrize(
    ("percent", "cut"), [(33.33, 6_000), (16.67, 3_000), (33.3, 5_994), (12.5, 2_250), (0.01, 1)]
)
def test_two_decimals_may_stand_for_a_simple_fraction(percent, cut):
    assert season_cuts.cut(18_000, fixed=0, percent=percent, note=1) == cut


def test_the_seasons_amount_comes_out_of_entries_but_not_rebuys_or_no_shows(make_night):
    offers = {"rebuy": {"offered": True}, "re_entry": {"offered": True}}
    night = make_night(season_amount=2_50, season_cut=10, offers=offers)
    night.do("enter", name="Ed")
    night.do("withdraw", "Di")
    night.do("rebuy", "Ann")
    night.do("re_enter", "Bo", chips=0)
    assert (night.totals().season_cut, night.totals().pool) == (22_50, 97_50)


def test_a_change_of_the_cut_is_undone_to_the_whole_number_that_the_journal_holds(night, save):
    save(night, season_cut="12.5")
    edit = night.tournament.commands.latest("sequence")
    edit.details["before"]["season_cut"] = 10
    edit.save()
    night.undo(edit)
    assert night.totals().season_cut == 8_00


def test_next_week_keeps_the_house_rules_in_any_currency(make_night, save):
    night = make_night(start=False, league_id=League.objects.create(name="Fridays").pk)
    typed = {"season_cut": "33.33", "season_amount": "2", "fees_to_charity": "on"}
    save(night, early_bonus="1k", early_until="19:30", **typed)
    night.do("give_chips", "Ann", chips=500)
    night.do("start")
    save(night, rebuy_fee="5", early_until="21:00")
    source = formats.in_currency(formats.template_from(night.tournament), "JPY")
    new = formats.play_again(source, night.origin())
    assert [getattr(new, name) for name in NEW_SETTINGS] == [True, 2, 1_000, "19:30"]
    assert (new.season_cut, new.offer(Sale.REBUY).fee) == (33.33, 5)
    assert plan_remarks.on_repeating(source, new) == [
        "Not copied from that night: a change to the bonus for being early",
        "Copied as changed during that night: the terms of rebuys",
        "Guests who check in before 19:30 get 1,000 more chips",
    ]


def test_a_template_from_before_these_rules_is_still_played(make_night):
    night = make_night(season_cut=10)
    content = formats.capture(night.tournament, whole=True)
    content["settings"] = {
        name: value for name, value in content["settings"].items() if name not in NEW_SETTINGS
    } | {"season_cut": 10}
    old = formats.in_currency(Template(name="Old", content=content), "EUR")
    new = formats.play_again(old, night.origin())
    assert plan_remarks.on_repeating(old, new) == [
        "It takes 10% for a season's pot, but it is in no league"
    ]


@pytest.mark.parametrize("typed", [{"rebuy_fee": "5"}, {"season_amount": "5"}])
def test_a_currency_with_other_decimals_waits_for_them_to_be_cleared(night, save, typed):
    save(night, **typed)
    assert "JPY has other decimal places" in words(save(night, "settings", currency="JPY"))


@pytest.mark.parametrize(("planned", "limit"), [(time(19, 45), "19:45"), (None, "the start")])
def test_a_repeat_says_when_the_early_bonus_ends(make_night, planned, limit):
    night = make_night(start=False, early_bonus=500, planned_time=planned)
    source = formats.template_from(night.tournament)
    remarks = plan_remarks.on_repeating(source, formats.play_again(source, night.origin()))
    assert f"Guests who check in before {limit} get 500 more chips" in remarks


def test_an_early_bonus_must_be_payable(director, make_night):
    night = make_night(start=False)
    save_page = opened(director, f"/t/{night.code}/console/terms")
    assert "Your chips cannot make 10. Try 25" in words(save_page(early_bonus="10"))
    assert night.tournament.early_bonus == 0
