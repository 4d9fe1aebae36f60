"""Prizes that are not a share of the pool: fixed amounts, words, and a free night's points."""

import csv
import io

import pytest
from django.test import Client
from django.utils import timezone

from floor import hand_for_hand, log_sentences
from floor.planning import formats
from players.leagues import league_table
from players.models import Multiplier, NonScorer
from screens.tv.page_data import tv_snapshot
from tests.editing import Page, again
from tests.endings import post_correction
from tests.pages import form_fields, words
from tests.plays import field, finish
from tournaments.models import League, Tournament

SEATS = {"fixed_1": "100", "fixed_2": "100", "fixed_3": "100"}
MONEY_BACK = {"way": "percents", "percents": "50 30 20", "fixed_4": "20"}
TROPHY = {"words_1": "the trophy", "words_2": "£25 bar tab"}


def dollars(night):
    return [prize / 100 for prize in night.state()["prizes"]]


def chat(night):
    return Client().get(f"/t/{night.code}/results.txt").text


def tv(night):
    return tv_snapshot(night.tournament, timezone.now())


@pytest.fixture
def page(director):
    return lambda night, address="console/money": words(director.get(f"/t/{night.code}/{address}"))


@pytest.fixture
def save(director):
    def save(night, **typed):
        url = f"/t/{night.code}/console/prizes"
        return director.post(url, form_fields(director.get(url).text) | typed)

    return save


class TestFixed:
    def test_three_seats_stay_fixed_when_somebody_enters_late(self, make_night, save, page):
        night = make_night(field(17))
        save(night, **SEATS)
        assert dollars(night) == [100, 100, 100, 40]
        night.do("enter", name="Late")
        assert dollars(night) == [100, 100, 100, 60]
        assert "Check the prizes" not in page(night, "console/")
        night.do("pay_bubble")
        assert dollars(night) == [100, 100, 100, 40, 20]

    @pytest.mark.parametrize(
        ("players", "typed", "prizes", "warning"),
        [
            (11, MONEY_BACK, [100, 60, 40, 20], ""),
            (11, {"fixed_4": "20"}, [100, 60, 40, 20], ""),
            (15, SEATS, [100, 100, 100], ""),
            (5, MONEY_BACK, [36, 24, 20, 20], "adjusted to keep the prizes in order"),
            (13, SEATS, [100, 100, 60], "The pool of $260 cannot cover the fixed prizes of $300"),
            (4, {"fixed_4": "30"}, [30, 30, 20], "pay as much to the places above them"),
            (21, SEATS | {"way": "percents", "percents": "100"}, [100] * 4 + [20], "in order"),
            (2, {"fixed_1": "15", "fixed_2": "5"}, [35, 5], "1st also wins the $20 that is left"),
        ],
    )
    def test_the_rest_is_shared(self, make_night, save, page, players, typed, prizes, warning):
        night = make_night(field(players))
        assert save(night, **typed).status_code == 302
        assert dollars(night) == prizes
        assert warning in page(night)
        assert ("Check the prizes" in page(night, "console/")) == bool(warning)

    def test_a_guarantee_covers_them(self, make_night, save):
        night = make_night(field(10), guarantee=350_00)
        save(night, **SEATS)
        assert dollars(night) == [100, 100, 100, 50]

    def test_a_place_that_nobody_can_finish_in_is_left_out(self, make_night, save, page):
        night = make_night(field(3))
        save(night, **MONEY_BACK, words_5="a spoon")
        assert dollars(night) == [30, 18, 12]
        assert "too few players for anybody to win what is set for 4th and 5th" in page(night)

    @pytest.mark.parametrize(
        ("typed", "error"),
        [
            ({"fixed_1": "20", "fixed_3": "30"}, "3rd cannot win more than 1st"),
            (MONEY_BACK | {"percents": "70 30"}, "That leaves nothing for 3rd"),
            ({"words_9": "x" * 61}, "61 characters, and the most is 60"),
        ],
    )
    def test_mistakes_are_named(self, night, save, typed, error):
        assert error in words(save(night, **typed))
        assert night.tournament.ladder == {}

    def test_they_are_never_read_in_another_currency(self, director, make_night, save):
        night = make_night(field(17), start=False)
        save(night, **SEATS)
        yen = formats.in_currency(formats.template_from(night.tournament), "JPY")
        assert yen.content["settings"]["ladder"] == {"fixed": [100, 100, 100]}
        settings = Page(director, "settings", night)
        assert not settings.save(currency="JPY")
        assert "note and fixed prizes" in words(settings.response)


def test_a_repeat_keeps_fixed_prizes_and_words_but_not_the_nights_own(director, make_night, save):
    night = make_night(field(11), start=False)
    save(night, **MONEY_BACK, words_1="the trohpy")
    night.do("start")
    night.do("pay_bubble", amount="10")
    save(night, way="amounts", amounts="150\n70", words_1="the trophy")
    assert Tournament.objects.get(pk=again(director, night).pk).ladder == {
        "percents": [5000, 3000, 2000],
        "fixed": [0, 0, 0, 20_00],
        "words": ["the trophy"],
    }


class TestWords:
    def test_if_one_is_too_long_for_the_tvs_big_type_all_are_small(self, night, save):
        save(night, **TROPHY | {"words_2": "a voucher for the bar", "words_3": "a beer"})
        assert tv(night)["prizes"][1:] == [
            ["", "", "2nd a voucher for the bar"],
            ["", "", "3rd a beer"],
        ]

    def test_they_show_wherever_a_prize_does(self, director, night, save, page):
        save(night, **TROPHY)
        assert dollars(night) == [80]
        assert tv(night)["prizes"] == [["1st", "$80", "+ the trophy"], ["2nd", "£25 bar tab"]]
        for address in ("console/money", "", "prizes", "scene/bubble", "print/schedule"):
            assert "2nd £25 bar tab" in page(night, address), address
        finish(night, "Di", "Cy")
        assert night.say("bust", "Bo") == "Bo is out in 2nd, with a prize of £25 bar tab. Ann wins"
        assert tv(night)["busts"][-1]["prize"] == "Wins £25 bar tab"
        for address in ("console/", "watch/players", "scene/results", "results", "print/cash"):
            assert all(prize in page(night, address) for prize in TROPHY.values()), address
        assert "1st Ann, $80 + the trophy" in director.get(f"/t/{night.code}/results/share").text
        assert "1st Ann ($80, the trophy)\n2nd Bo (£25 bar tab)" in chat(night)

    def test_a_spreadsheet_gets_a_last_column_of_text(self, director, night, save):
        save(night, words_2="=1+1")
        finish(night, "Di", "Cy", "Bo")
        text = director.get(f"/t/{night.code}/results.csv").content.decode("utf-8-sig")
        header, first, second, *_ = csv.reader(io.StringIO(text))
        assert (header[2], header[-1]) == ("Prize (USD)", "Other prize")
        assert [(row[2], row[-1]) for row in (first, second)] == [("80", ""), ("0", "'=1+1")]

    def test_a_tie_shares_them_and_a_correction_moves_them(self, director, night, save, page):
        save(night, **TROPHY)
        night.do("bust", "Di")
        said = night.say("bust_many", out=[night.entry("Bo").pk, night.entry("Cy").pk])
        assert said.count("with a prize of £25 bar tab (shared)") == 2
        assert page(night).count("2nd £25 bar tab (shared)") == 2
        post_correction(director, night, places={"Cy": 1, "Ann": 2, "Bo": 3})
        assert "1st Cy ($80, the trophy)\n2nd Ann (£25 bar tab)\n3rd Bo\n" in chat(night)

    def test_a_deal_divides_only_the_money(self, night, save, page):
        save(night, **TROPHY)
        finish(night, "Di", "Cy")
        night.do("make_deal", method="even", left="20")
        assert "1st the trophy 2nd £25 bar tab" in page(night)
        night.do("bust", "Ann")
        assert "1st Bo ($50, the trophy)\n2nd Ann ($30, £25 bar tab)" in chat(night)

    def test_a_change_is_announced_and_can_be_undone(self, night, save):
        night.do("bust", "Di")
        save(night, words_4="a spoon")
        change = night.tournament.commands.latest("sequence")
        assert "Di is now 4th, with a prize of a spoon" in log_sentences.sentence(change)
        assert "Di is now 4th, with no prize" in log_sentences.sentence(night.undo(change))
        assert night.tournament.ladder == {}

    def test_the_bubble_is_the_first_place_that_wins_nothing(self, make_night, save, page):
        night = make_night("Ann Bo Cy Di Ed Flo")
        save(night, words_3="a beer", words_6="a spoon")
        reached = []
        for name in ("Flo", "Ed", "Di"):
            night.do("bust", name)
            reached.append(hand_for_hand.is_reached(night.tournament, night.totals()))
        assert reached == [False, True, False]
        assert "Pay 3rd place $20" in page(night)

    def test_a_head_count_has_them_too(self, make_night, save, page):
        night = make_night("", heads=2, buy_in=0)
        save(night, **TROPHY)
        night.do("count", event="out")
        assert tv(night)["busts"][-1]["prize"] == "Wins £25 bar tab"
        assert "1st the trophy\n2nd £25 bar tab" in chat(night)


class TestAFreeLeagueNight:
    @pytest.fixture
    def league(self, db):
        return League.objects.create(name="Pub", code="PUB", knockout=500)

    def test_it_shows_the_points_that_the_standings_give(self, make_night, league, page):
        night = make_night(buy_in=0, league_id=league.pk)
        Multiplier.objects.create(league=league, tournament=night.tournament, times=2_000)
        NonScorer.objects.create(league=league, player=night.entry("Di").player)
        assert tv(night)["prizes"] == [
            *(["1st", "8 points"], ["2nd", "6 points"], ["3rd", "4 points"]),
            ["", "", "Already multiplied by 2"],
            ["", "", "Knockouts count too"],
        ]
        assert "3rd 4 points 4th 2 points" in page(night)
        night.do("bust", "Di", by=[night.entry("Cy").pk])
        night.do("bust", "Cy")
        assert [bust["prize"] for bust in tv(night)["busts"]] == ["", "Wins 5 points"]
        shown = "1st 8 points 2nd 6 points 3rd 5 points"
        for address in ("console/money", "", "scene/bubble", "print/schedule"):
            assert shown in page(night, address), address
            assert "4th" not in page(night, address), address
        assert "3rd Cy (points: 5)" in chat(night)
        night.do("bust", "Bo")
        assert shown in page(night)
        assert "1st Ann 8 points" in page(night, "scene/results")
        assert [row.points for row in league_table.standings(league)] == [8_000, 6_000, 5_000]
        assert night.state()["prizes"] == []

    def test_a_formula_that_fails_for_any_place_promises_nothing(self, make_night, league):
        League.objects.update(formula="own", expression="10 / (players - place)")
        assert tv(make_night(buy_in=0, league_id=league.pk))["prizes"] == []

    def test_a_night_with_a_pool_shows_only_money(self, make_night, league):
        assert tv(make_night(league_id=league.pk))["prizes"] == [["1st", "$80"]]
