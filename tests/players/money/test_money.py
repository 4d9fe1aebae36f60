"""The pool, prizes, bounties, deals and the cash box."""

from collections import Counter

import pytest

from players import entries, placings
from players.money import bounties
from poker.refusal import Refusal
from tests.pages import form_fields, words


def save(director, night, page, **typed):
    url = f"/t/{night.code}/console/{page}"
    return director.post(url, form_fields(director.get(url).text) | typed)


def by_name(night, values):
    return {str(night.entry(name).pk): value for name, value in values.items()}


def prizes(night):
    rows = placings.current(night.tournament)
    return {row.entry.name: row.prize // 100 for row in rows if row.prize}


def bounties_won(night):
    won = bounties.tally(night.tournament).won
    return {e.name: won[e.player_id] for e in entries.field(night.tournament) if won[e.player_id]}


def test_fees_bounties_the_seasons_cut_and_a_guarantee(director, night):
    night.do("rebuy", "Ann")
    save(director, night, "terms", bounty="$5", fee="2,50", season_cut="10", added="15")
    totals = night.totals()
    assert (totals.fees, totals.bounties, totals.season_cut) == (10_00, 25_00, 6_00)
    assert (totals.pool, totals.from_host) == (74_00, 15_00)
    save(director, night, "terms", guarantee="0.1k")
    totals = night.totals()
    assert (totals.pool, totals.from_host, totals.prizes) == (100_00, 41_00, [100_00])
    assert "come to $27.50, and a buy-in costs only $20" in words(
        save(director, night, "terms", bounty="25")
    )


class TestPrizes:
    @pytest.fixture
    def night(self, make_night):
        return make_night("A B C D E F", buy_in=5_000_00)

    def test_amounts_come_back_as_they_were_typed(self, director, night):
        save(director, night, "prizes", way="amounts", amounts="17,000 / 8,000 / 5,000")
        assert save(director, night, "prizes").status_code == 302
        assert night.state()["prizes"] == [17_000_00, 8_000_00, 5_000_00]
        night.do("rebuy", "A")
        assert night.state()["prizes"] == [20_000_00, 9_000_00, 6_000_00]

    @pytest.mark.parametrize(
        "typed",
        [
            "50 30 20",
            "50/30/20",
            "50%, 30%, 20%",
            "50,30,20",
            "50%,30%,20%",
            "50,30, 20",
            "50.000 30.000 20.000",
            "50,0; 30,0; 20",
        ],
    )
    def test_percentages(self, director, night, typed):
        save(director, night, "prizes", way="percents", percents=typed)
        assert night.state()["prizes"] == [15_000_00, 9_000_00, 6_000_00]

    @pytest.mark.parametrize(
        ("typed", "message"),
        [
            ({"way": "percents", "percents": "60 30"}, "add up to 90"),
            ({"way": "percents", "percents": "30 70"}, "worse place cannot win more"),
            ({"way": "amounts", "amounts": "20000\n9000"}, "$1,000 less than the pool of $30,000"),
        ],
    )
    def test_a_ladder_that_does_not_add_up_is_refused(self, director, night, typed, message):
        assert message in words(save(director, night, "prizes", **typed))

    def test_a_finished_night_keeps_its_prizes_whatever_the_next_one_pays(
        self, director, make_night
    ):
        old = make_night("A B C D E", buy_in=40_00)
        save(director, old, "prizes", way="percents", percents="70 30")
        for name in "ABCD":
            old.do("bust", name)
        save(director, make_night(seed=1), "prizes", way="percents", percents="60 40")
        assert "tournament is over" in words(save(director, old, "prizes", percents="60 40"))
        assert old.state()["prizes"] == [140_00, 60_00]

    def test_paying_the_bubble_keeps_the_total_and_two_people_pay_it_once(self, night):
        assert night.say("pay_bubble", paid=2) == "3rd place now wins $5,000, off the top"
        assert night.state()["prizes"] == [16_000_00, 9_000_00, 5_000_00]
        with pytest.raises(Refusal, match="just changed"):
            night.do("pay_bubble", paid=2)


class TestPlaces:
    @pytest.fixture
    def night(self, make_night):
        return make_night("A B C D E", buy_in=200_00, ladder={"amounts": [500_00, 300_00, 200_00]})

    def out(self, night, names, **stacks):
        ids = [night.entry(name).pk for name in names]
        return night.do("bust_many", out=ids, stacks=by_name(night, stacks))

    def test_one_hand_ranks_by_stack_or_ties_and_shares(self, night):
        self.out(night, "ABC", A=500, B=900, C=900)
        assert (night.places(), prizes(night)) == ({"A": 5, "B": 3, "C": 3}, {"B": 100, "C": 100})

    def test_some_stacks_are_not_enough(self, night):
        with pytest.raises(Refusal, match="each, or of none"):
            self.out(night, "AB", A=500)

    def test_the_order_is_corrected_until_the_results_are_frozen(self, night):
        for name in "ABC":
            night.do("bust", name)
        a, b = night.entry("A").pk, night.entry("B").pk
        night.do("swap_places", "C", other=a)
        assert prizes(night) == {"A": 200}
        tie = night.do("tie_places", "B", other=a)
        assert prizes(night) == {"A": 100, "B": 100}
        night.undo(tie)
        night.do("place_above", "C", other=b)
        night.do("bust", "D")
        assert night.places() == {"E": 1, "D": 2, "A": 3, "C": 4, "B": 5}
        with pytest.raises(Refusal, match="with a reason"):
            night.do("swap_places", "C", other=a)


class TestBounties:
    @pytest.fixture
    def night(self, make_night):
        return make_night(bounty=5_01)

    def test_a_shared_pot_shares_it_and_a_rebuy_brings_a_new_one(self, night):
        bo, cy = night.entry("Bo").pk, night.entry("Cy").pk
        night.do("bust", "Ann", by=[bo, cy])
        night.do("rebuy", "Ann")
        night.do("bust", "Ann", by=[cy])
        assert bounties_won(night) == {"Bo": 2_51, "Cy": 7_51}

    def test_the_odd_cent_goes_to_whoever_entered_first(self, make_night):
        night = make_night("A B C D E F G H I J K L M N O P Q R S T", bounty=5_01)
        for victim, first, second in zip("ABCDEFGHIJ", "KLMNOPQRSK", "LMNOPQRSTT", strict=True):
            before = Counter(bounties_won(night))
            night.do("bust", victim, by=[night.entry(second).pk, night.entry(first).pk])
            assert Counter(bounties_won(night)) - before == {first: 2_51, second: 2_50}

    def test_a_rebuy_at_a_tracked_table_still_pays_the_knockout(self, night):
        night.tap("deal")
        night.play("Di raise 1000, Ann call, Bo fold, Cy fold")
        night.play("Di show AhAd, Ann show KhKd, deal 2c7s9c, deal 3d, deal 4s")
        rebuy = night.tap("rebuy_at_table", "Ann")
        assert bounties_won(night) == {"Di": 5_01}
        night.undo(rebuy)
        assert (bounties_won(night), night.stacks()["Ann"]) == ({}, 0)

    def test_an_unknown_knockout_is_credited_later(self, night):
        night.do("bust", "Ann")
        (exit_,) = bounties.tally(night.tournament).unclaimed
        with pytest.raises(Refusal, match="cannot both"):
            night.do("credit_knockout", knockout=exit_.pk, by=night.entry("Ann").pk)
        night.do("credit_knockout", knockout=exit_.pk, by=night.entry("Bo").pk)
        assert bounties_won(night) == {"Bo": 5_01}


class TestDeals:
    @pytest.fixture
    def night(self, make_night):
        ladder = {"amounts": [200_00, 120_00, 80_00, 50_00, 30_00]}
        night = make_night("A B C D E F", buy_in=80_00, starting_stack=40_000, ladder=ladder)
        self.first_bust = night.do("bust", "F")
        night.do("bust", "E")
        self.stacks = by_name(night, {"A": "20k", "B": "100k", "C": "50k", "D": "70k"})
        return night

    def test_a_deal_for_all_the_money_ends_the_night_and_is_undone(self, night):
        before = night.state()
        deal = night.do("make_deal", method="icm", stacks=self.stacks)
        assert night.state()["prizes"] == [140_84, 123_80, 108_96, 76_40, 30_00]
        assert night.places() == {"B": 1, "D": 2, "C": 3, "A": 4, "E": 5, "F": 6}
        with pytest.raises(Refusal, match="Undo the deal"):
            night.undo(self.first_bust)
        night.undo(deal)
        assert night.state() == before

    def test_money_left_to_play_for_and_a_second_deal_for_that(self, night):
        night.do("make_deal", method="even", left="50")
        for kind in ("rebuy", "pay_bubble", "enter"):
            with pytest.raises(Refusal, match="made a deal"):
                night.do(kind, "A", name="G")
        night.do("bust", "A")
        night.do("bust", "B")
        night.do("make_deal", method="custom", left="10", shares=by_name(night, {"C": 25, "D": 15}))
        night.do("bust", "C")
        assert prizes(night) == {"D": 125, "C": 125, "B": 100, "A": 100, "E": 30}

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ({"method": "icm"}, "everyone's chips"),
            ({"method": "even", "left": "450"}, "less than the whole"),
            ({"method": "custom"}, "less than the .450 to share"),
            ({"method": "even", "total": 1}, "have changed"),
        ],
    )
    def test_refusals(self, night, arguments, message):
        with pytest.raises(Refusal, match=message):
            night.do("make_deal", **arguments)

    def test_a_chip_chop_above_first_prize_is_flagged(self, director, night):
        stacks = {f"stacks-{pk}": 1_000 for pk in self.stacks} | {
            f"stacks-{night.entry('A').pk}": "237k"
        }
        assert "can pay more than first prize" in words(
            director.get(f"/t/{night.code}/console/deal", stacks)
        )


def test_a_deal_that_was_only_shown_does_not_outrank_a_later_count(director, night):
    night.do("show_deal", stacks=by_name(night, {"Ann": 2_500, "Bo": 500, "Cy": 500, "Di": 500}))
    night.do("count_chips", stacks=by_name(night, {"Ann": 100, "Bo": 900, "Cy": 2_500, "Di": 500}))
    fields = form_fields(director.get(f"/t/{night.code}/console/deal").text)
    assert fields[f"stacks-{night.entry('Ann').pk}"] == "100"


def test_one_tracked_hand_ranks_by_stack_in_whatever_order_the_busts_are_tapped(night):
    night.tap("set_stack", "Di", chips=400)
    night.tap("deal")
    night.play("Di raise 400, Ann raise 1000, Bo call, Cy fold, Di show 2c3d, Ann show KhKd")
    night.play("Bo show AhAd, deal 9c7sJc, deal Qd, deal 4s")
    night.do("bust", "Ann")
    night.do("bust", "Di")
    assert night.places() == {"Ann": 3, "Di": 4}


@pytest.mark.parametrize(("by", "message"), [("Ann", "knocked somebody out"), ("", "nobody in")])
def test_a_rebuy_that_has_decided_something_stays(make_night, by, message):
    night = make_night("Ann Bo")
    night.do("bust", "Ann", offer=True)
    rebuy = night.do("rebuy", "Ann")
    night.do("bust", "Bo", offer=True, by=[night.entry(by).pk] if by else [])
    with pytest.raises(Refusal, match=message):
        night.undo(rebuy)


def test_a_change_of_currency_never_rescales_an_amount(director, make_night):
    night = make_night(guarantee=100_00)
    assert "other decimal places" in words(save(director, night, "settings", currency="JPY"))
    assert save(director, night, "settings", currency="EUR").status_code == 302


def test_the_deals_sheet_says_when_the_tv_shows_other_figures(director, night):
    url = f"/t/{night.code}/console/deal"
    night.do("show_deal", stacks=by_name(night, {"Ann": 2_500, "Bo": 500, "Cy": 500, "Di": 500}))
    typed = form_fields(director.get(url).text)
    assert "other figures" not in words(director.get(url, typed))
    assert "other figures" in words(director.get(url, typed | {"note": "5"}))
