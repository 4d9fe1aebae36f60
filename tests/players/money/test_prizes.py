"""The table of prizes: its rounding, the bubble, and how it is listed."""

from itertools import product

import pytest

from poker.event import payouts
from poker.refusal import Refusal
from tests.endings import post_correction
from tests.pages import form_fields, words
from tests.plays import field, finish
from tournaments import prize_table
from tournaments.models import Tournament


def dollars(night):
    return [prize / 100 for prize in night.state()["prizes"]]


@pytest.fixture
def page(director):
    return lambda night, address="console/money": words(director.get(f"/t/{night.code}/{address}"))


@pytest.fixture
def save(director):
    def save(night, address, **typed):
        url = f"/t/{night.code}/console/{address}"
        fields = form_fields(director.get(url).text) | typed
        return director.post(url, {name: v for name, v in fields.items() if v is not None})

    return save


class TestRounding:
    @pytest.mark.parametrize(
        ("players", "buy_in", "prizes", "rounded_to"),
        [
            (10, 75, [375, 225, 150], None),
            (10, 25, [125, 75, 50], None),
            (6, 15, [63, 27], None),
            (6, 20, [84, 36], None),
            (7, 20, [100, 40], "$10"),
            (19, 20, [171, 103, 68, 38], "$1"),
            (17, 20, [153, 92, 61, 34], "$1"),
            (16, 25, [180, 110, 70, 40], "$10"),
            (7, 25, [125, 50], "$5"),
            (16, 100, [720, 430, 290, 160], "$10"),
        ],
    )
    def test_it_moves_little_and_says_so(
        self, make_night, page, players, buy_in, prizes, rounded_to
    ):
        night = make_night(field(players), buy_in=buy_in * 100)
        assert dollars(night) == prizes
        said = page(night).partition("The shares are rounded to ")[2].partition(".")[0]
        assert (said or None) == rounded_to

    @pytest.mark.parametrize("ladder", [{}, {"percents": [47_00, 31_00, 22_00]}])
    def test_only_whole_dollars_move_a_prize_by_more_than_a_twentieth(self, ladder):
        tournament = Tournament(currency="USD", ladder=ladder)
        for players, buy_in in product([*range(5, 50), 333, 2_000], (5_00, 7_50, 20_00, 75_00)):
            pool = players * buy_in
            prizes = prize_table.for_pool(tournament, pool, players).prizes
            exact = payouts.exact_shares(pool, players, ladder.get("percents", ()))
            assert (sum(prizes), prizes) == (pool, sorted(prizes, reverse=True))
            for prize, share in list(zip(prizes, exact, strict=True))[pool % 100 > 0 :]:
                assert abs(prize - share) <= max(share / 20, 1_25), (players, buy_in)

    def test_a_tiny_pool_pays_every_place(self):
        assert prize_table.for_pool(Tournament(currency="USD"), 2_00, 8).prizes == [100, 60, 40]

    def test_the_hosts_note_is_named(self, make_night, page):
        night = make_night(field(10), buy_in=25_00, note=20_00)
        assert dollars(night) == [130, 80, 40]
        assert "rounded to $20." in page(night)

    def test_a_night_that_an_earlier_release_stored_keeps_its_prizes(self, make_night, page):
        night = make_night(field(10), buy_in=75_00)
        Tournament.objects.update(rounds_coarsely=True)
        assert dollars(night) == [400, 200, 150]
        assert "rounded to $50." in page(night)


class TestTheBubble:
    @pytest.fixture
    def night(self, make_night):
        night = make_night(field(8), ladder={"percents": [50_00, 30_00, 20_00]}, note=1_00)
        self.bubble = night.do("pay_bubble")
        return night

    def test_it_keeps_its_amount_while_the_others_follow_the_table(self, night, page):
        assert dollars(night) == [60, 48, 32, 20]
        for number in range(4):
            night.do("rebuy", f"P{number}")
        assert dollars(night) == [100, 72, 48, 20]
        assert "The bubble’s $20 comes off the top." in page(night)
        night.undo(self.bubble)
        assert dollars(night) == [120, 72, 48]

    def test_a_second_keeps_its_amount_too(self, night):
        night.do("pay_bubble", amount="10")
        night.do("rebuy", "P0")
        assert dollars(night) == [60, 54, 36, 20, 10]

    def test_it_stays_just_below_a_table_that_grows(self, make_night):
        night = make_night(field(7), seed=1)
        night.do("pay_bubble")
        for name in "ABC":
            night.do("enter", name=name)
        assert dollars(night) == [80, 60, 40, 20]

    def test_a_pool_that_shrinks_too_far_says_what_the_bubble_now_wins(self, night, save, page):
        save(night, "terms", fee="10")
        assert dollars(night) == [24, 24, 16, 16]
        assert "The bubble wins $16, since the $20 that was agreed" in page(night)

    def test_changing_the_table_keeps_it_unless_it_is_unticked(self, night, save):
        save(night, "prizes", way="amounts")
        assert dollars(night) == [60, 48, 32, 20]
        save(night, "prizes", way="percents", percents="75 25")
        assert dollars(night) == [100, 40, 20]
        save(night, "prizes", keeps_bubble=None)
        assert dollars(night) == [120, 40]

    def test_a_page_of_prizes_from_before_it_was_paid_keeps_it(self, night, director):
        night.undo(self.bubble)
        url = f"/t/{night.code}/console/prizes"
        fields = form_fields(director.get(url).text) | {"percents": "75 25"}
        night.do("pay_bubble")
        question = director.post(url, fields)
        assert director.post(url, form_fields(question.text)).status_code == 302
        assert dollars(night) == [100, 40, 20]

    def test_one_that_an_earlier_release_stored_stands_and_is_undone(self, night):
        Tournament.objects.update(ladder={"amounts": [60_00, 48_00, 32_00, 20_00]})
        assert dollars(night) == [60, 48, 32, 20]
        night.undo(self.bubble)
        assert dollars(night) == [80, 48, 32]

    def test_the_button_pays_the_amount_that_it_shows(self, night, director):
        tab = director.get(f"/t/{night.code}/console/money").text
        assert "&quot;paid&quot;: 4, &quot;amount&quot;: &quot;20&quot;" in tab


class TestTheList:
    @pytest.fixture
    def night(self, make_night):
        return make_night("A B C D E", buy_in=50_00, ladder={"percents": [50_00, 30_00, 20_00]})

    def test_players_who_tie_have_one_place_and_their_shares(self, night, page):
        night.do("bust", "E")
        night.do("bust_many", out=[night.entry(name).pk for name in "CD"])
        for _ in ("while it runs", "and at the end"):
            for address in ("console/money", "", "prizes", "scene/bubble"):
                assert "1st $125 2nd $75 3rd $25 3rd $25" in page(night, address)
            if not night.tournament.finished_at:
                night.do("bust", "B")

    def test_a_share_of_a_deal_is_listed_at_its_players_place(self, night, director, page):
        stacks = {str(night.entry(name).pk): n for name, n in zip("ABC", (3, 2, 1), strict=True)}
        finish(night, "E", "D").do("make_deal", method="even", stacks=stacks)
        post_correction(director, night, {"C": 4, "D": 3})
        assert "1st $83.34 2nd $83.33 4th $83.33" in page(night)
        assert dollars(night) == [83.34, 83.33, 0, 83.33]

    def test_after_a_deal_the_old_prizes_are_gone_and_nothing_is_on_offer(self, night, page):
        finish(night, "E", "D").do("make_deal", method="even", left="40")
        for address in ("console/money", ""):
            shown = page(night, address)
            assert "A $70 B $70 C $70 Left to play for $40" in shown
            assert [old for old in ("$125", "all night") if old in shown] == []
        assert "$125" not in page(night, "scene/bubble")

    def test_a_deal_is_refused_if_the_same_pool_is_now_shared_otherwise(self, night, save):
        save(night, "prizes", percents="60 30 10")
        with pytest.raises(Refusal, match="have changed"):
            night.do("make_deal", method="even", total=250_00, prizes="12500,7500,5000")
        night.do("make_deal", method="even", total=250_00, prizes="15000,7500,2500")


def test_the_winners_bounties_are_one_figure(make_night, page):
    night = make_night("Ann Bo", bounty=5_00)
    night.do("bust", "Bo", by=[night.entry("Ann").pk])
    assert "Ann 1 knockout, and their own $5 $10" in page(night)
    assert "1st Ann $30 $10" in page(night, "results")


def test_a_finished_head_count_lists_its_prizes(make_night, director, page):
    night = make_night("", heads=5, buy_in=50_00)
    night.do("count", event="rebuy")
    assert "Results so far" in page(night, "results")
    for _ in range(4):
        night.do("count", event="out")
    results = page(night, "results")
    assert "so far" not in results
    assert "5 players · 1 rebuy" in results
    assert "1st $210 2nd $90 Prize pool $300" in results
    text = director.get(f"/t/{night.code}/results.txt").text
    assert text.splitlines()[1:] == ["5 players, $300 in prizes", "", "1st $210", "2nd $90"]


@pytest.mark.parametrize("typed", ["10%", "10 %", "10％", "%10", "10 per cent"])
def test_the_seasons_per_cent_takes_its_sign(night, save, typed):
    save(night, "terms", season_cut=typed)
    assert night.totals().season_cut == 8_00


@pytest.mark.parametrize(("typed", "message"), [("%", "not a figure"), ("51%", "too high")])
def test_a_bad_per_cent_is_refused(night, save, typed, message):
    assert message in words(save(night, "terms", season_cut=typed))
