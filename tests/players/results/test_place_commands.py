"""Changing places never moves a bounty, or somebody else's prize, without a word."""

import re
from itertools import combinations

import pytest

from floor import log_sentences
from players.money import bounties
from players.results import result_versions
from tests.endings import answer, asked_about, post_correction, results
from tests.pages import form_fields, words
from tests.plays import finish


@pytest.fixture
def night(make_night):
    return make_night("Ann Bob Cy Dee Eve", bounty=5_00)


def knock_out(night, **knockers):
    for victim, names in knockers.items():
        night.do("bust", victim, by=[night.entry(name).pk for name in names.split()])


def won(night):
    tally = bounties.tally(night.tournament)
    names = [row["name"] for row in night.state()["entries"]]
    return {n: amount for n in names if (amount := tally.won[night.entry(n).player_id] / 100)}


def save_again(director, night, page, **typed):
    return director.post(f"/t/{night.code}/results/correct", form_fields(page.text) | typed)


class TestDuringTheNight:
    @pytest.mark.parametrize("kind", ["swap_places", "tie_places", "place_above"])
    @pytest.mark.parametrize("knockers", ["Dee", "Dee Bob"])
    def test_an_impossible_knockout_is_asked_about(self, director, night, kind, knockers):
        knock_out(night, Eve=knockers, Dee="Ann")
        before = won(night)
        change = night.do(kind, "Eve", other=night.entry("Dee").pk)
        assert "The knockout of Eve no longer fits the places" in log_sentences.sentence(change)
        assert won(night) == {"Ann": 5}
        assert "Who gets Eve’s bounty?" in words(director.get(f"/t/{night.code}/console/money"))
        night.undo(change)
        assert won(night) == before

    def test_a_possible_one_stays(self, night):
        knock_out(night, Eve="Cy", Dee="Ann", Cy="Ann")
        assert "knockout" not in night.say("swap_places", "Eve", other=night.entry("Dee").pk)
        assert won(night) == {"Ann": 10, "Cy": 5}

    def test_undo_keeps_later_credits_that_are_still_possible(self, night):
        knock_out(night, Eve="Dee", Dee="Ann")
        swap = night.do("swap_places", "Eve", other=night.entry("Dee").pk)
        for victim, by in (("Eve", "Bob"), ("Dee", "Eve")):
            bust = night.entry(victim).eliminations.get()
            night.do("credit_knockout", knockout=bust.pk, by=[night.entry(by).pk])
        assert "The knockout of Dee no longer fits" in night.say("undo", command=swap.sequence)
        assert won(night) == {"Bob": 5}


class TestSwappingBack:
    @pytest.mark.parametrize(("knocker", "cy_has"), [("Cy", 5_00), ("Ann", 0)])
    def test_the_page_asks_whether_a_knockout_goes_with_the_place(
        self, director, night, knocker, cy_has
    ):
        knock_out(night, Eve="Cy", Dee="Ann", Cy="Ann", Bob="Ann")
        played = results(night, "place", "bounties", "knockouts")
        page = post_correction(director, night, {"Eve": 2, "Bob": 5})
        assert asked_about(night, page) == ["Bob"]
        assert form_fields(page.text)[f"by-{night.entry('Bob').pk}"] == str(night.entry("Cy").pk)
        answer(director, night, page, {"Bob": [knocker]})
        assert results(night, "bounties")["Cy"] == cy_has
        save_again(director, night, post_correction(director, night, {"Eve": 5, "Bob": 2}))
        assert results(night, "place", "bounties", "knockouts") == played

    @pytest.mark.parametrize(
        "knockers",
        [
            {"Eve": "Dee", "Dee": "Cy", "Cy": "Bob", "Bob": "Ann"},
            {"Eve": "Cy Bob", "Dee": "", "Cy": "Ann", "Bob": ""},
        ],
    )
    @pytest.mark.exhaustive
    def test_any_swap_is_taken_back_whole(self, director, night, knockers):
        knock_out(night, **knockers)
        played, places = results(night, "place", "bounties", "knockouts"), night.places()
        for a, b in combinations(places, 2):
            for new in ({a: places[b], b: places[a]}, places):
                page = post_correction(director, night, new)
                if page.status_code == 200:
                    ticked = re.findall(r'name="(by-\d+)" value="(\d+)"\s+checked', page.text)
                    boxes = {box: [n for other, n in ticked if other == box] for box, _ in ticked}
                    assert save_again(director, night, page, **boxes).status_code == 302
            assert results(night, "place", "bounties", "knockouts") == played, (a, b)


class TestAfterADeal:
    @pytest.fixture
    def night(self, make_night):
        night = make_night("Ann Bob Cy Dee Eve Fay Gus Hal", buy_in=25_00)
        finish(night, "Hal", "Gus", "Fay", "Eve", "Dee", "Cy").do(
            "make_deal", method="even", left="20"
        )
        return finish(night, "Bob")

    def test_the_page_asks_before_a_bystanders_prize_changes(self, director, night):
        page = post_correction(director, night, {"Bob": 4, "Dee": 2})
        assert "Cy is still 3rd, but their prize would change" in words(page)
        assert "2nd Dee $0 $40 3rd Cy $40 $0" in words(page)
        assert result_versions.of(night.tournament).count() == 1
        assert save_again(director, night, page).status_code == 302
        assert [results(night, "prize")[name] for name in ("Dee", "Cy")] == [40_00, 0]

    def test_it_asks_again_about_other_figures(self, director, night):
        page = post_correction(director, night, {"Bob": 4, "Dee": 2})
        again = save_again(director, night, page, **{"form-3-place": 5, "form-4-place": 2})
        assert "2nd Eve $0 $40" in words(again)

    @pytest.mark.parametrize("places", [{"Dee": 3}, {"Dee": 3, "Cy": 4}, {"Ann": 2, "Bob": 1}])
    def test_a_plain_tie_or_swap_is_saved_at_once(self, director, night, places):
        assert post_correction(director, night, places).status_code == 302

    def test_typed_prizes_leave_the_bystander_alone(self, director, night):
        post_correction(director, night, {"Bob": 4, "Dee": 2}, {"Bob": 0, "Dee": 70})
        assert [results(night, "prize")[name] for name in ("Dee", "Cy", "Bob")] == [70_00, 40_00, 0]
