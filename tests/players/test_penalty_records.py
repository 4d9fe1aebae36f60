"""A penalty keeps its words, and stays with its player."""

from functools import partial

import pytest

from tests.pages import words
from tests.plays import minutes_left
from tournaments import rulebook
from tournaments.commands import journal


def test_rewording_a_rule_leaves_earlier_penalties_as_they_were_given(night, director):
    given = night.do("penalise", "Bo", rule=10).details["penalty"]
    rules = [
        row._replace(label="Slow roll", text="Show a winner at once.") if row.number == 10 else row
        for row in rulebook.rows(night.tournament)
    ]
    edit = partial(rulebook.edit, rules=rules)
    journal.run(night.pk, "edit_rules", edit, origin=night.origin(), request=None)
    player = night.entry("Bo").player_id
    for page in ("console/conduct", f"console/penalty/{given}", "console/", "print/penalties", ""):
        shown = words(director.get(f"/t/{night.code}/{page}")).lower()
        assert "string bet" in shown, page
        assert "slow roll" not in shown, page
    assert "string bet" in words(director.get(f"/players/{player}/penalties"))
    assert "Bet in one motion" in words(director.get(f"/t/{night.code}/me/{player}"))


@pytest.mark.parametrize(
    ("penalty", "by", "shown"),
    [
        ("3 hands", 1, "Extended by 1 hand, by the director"),
        ("3 hands", -2, "Shortened by 2 hands, by the director"),
        ("15 minutes", -1, "Shortened by 1 minute, by the director"),
    ],
)
def test_a_change_of_length_is_recorded_in_words(night, director, penalty, by, shown):
    given = night.do("penalise", "Bo", rule=10, penalty=penalty).details["penalty"]
    night.do("change_penalty", penalty=given, by=by, reason="agreed")
    assert shown in words(director.get(f"/t/{night.code}/console/conduct"))


class TestAReEntry:
    @pytest.fixture
    def night(self, make_night):
        offers = {"re_entry": {"offered": True}}
        return make_night(offers=offers, penalty_ladder="15 minutes, 30 minutes")

    def test_the_player_serves_the_rest(self, night, director):
        night.do("penalise", "Bo", rule=1)
        night.wait(4)
        night.do("bust", "Bo")
        again = night.do("re_enter", "Bo")
        assert minutes_left(night) == [11]
        sheet = director.get(f"/t/{night.code}/console/player/{night.entry('Bo').pk}").text
        assert 'Suggested: <b class="accent">30 minutes' in sheet
        night.undo(again)
        assert night.entry("Bo").penalties.count() == 1

    def test_a_hand_that_was_counted_before_it_can_still_be_taken_back(self, night):
        penalty = night.do("penalise", "Bo", rule=1, penalty="3 hands").details["penalty"]
        missed = night.do("miss_hand", penalty=penalty)
        night.do("bust", "Bo")
        night.do("re_enter", "Bo")
        night.undo(missed)
        assert night.state()["penalties"][0]["remaining_hands"] == 3
