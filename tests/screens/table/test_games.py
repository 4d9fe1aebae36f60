"""A table in a tournament whose game changes from level to level."""

import pytest

from poker.event.games import in_turn
from poker.event.schedules import Override, Period
from poker.hand.limits import options
from poker.refusal import Refusal
from tests.pages import form_fields, words

MIXED = in_turn(
    [Period(10, 25, 50)] * 4, [Override(), Override("omaha", "pot_limit"), Override(label="Razz")]
)


@pytest.fixture
def night(make_night):
    return make_night("Ann Bo Cy", schedule=MIXED)


@pytest.fixture
def read(director, night):
    return lambda page="", **query: words(director.get(f"/t/{night.code}/table/1/{page}", query))


def test_a_hand_keeps_its_game_when_the_level_changes(night, read):
    night.wait(minutes=9)
    night.tap("deal")
    night.wait(minutes=2)
    assert (night.hand().setup.variant.key, options(night.hand()).largest) == ("holdem", 1_000)
    assert "still No-limit Hold'em" in read()
    night.play("Ann fold, Bo fold")
    assert "Pot-limit Omaha: four cards each" in read()
    night.undo(night.tap("deal", old_blinds=True))
    night.tap("deal")
    assert night.hand().setup.variant.key == "omaha"
    assert "Pot 175" in read()


def test_an_omaha_showdown_takes_four_cards_and_plays_two(night, read):
    night.wait(minutes=11)
    night.tap("deal")
    night.play("Ann fold, Bo call, Cy check")
    for cards in ("2h7h9h", "Jh", "3c"):
        night.play(f"deal {cards}, Bo check, Cy check")
    with pytest.raises(Refusal):
        night.play("Bo show AhKs")
    night.play("Bo show AhKsKd4c, Cy show 9s9d5c6c")
    assert night.stacks() == {"Ann": 1_000, "Bo": 950, "Cy": 1_050}
    night.tap("correct_card", wrong="4c", cards="4h")
    assert night.stacks() == {"Ann": 1_000, "Bo": 1_050, "Cy": 950}
    assert "flush" in read("hands/1")


def test_a_game_that_is_only_timed_is_not_dealt_and_leaves_the_stacks_in_doubt(night, read):
    night.wait(minutes=19)
    night.tap("deal")
    night.play("Ann fold, Bo fold")
    night.wait(minutes=2)
    with pytest.raises(Refusal, match="Razz is only timed"):
        night.tap("deal")
    assert "Razz is only timed" in read()
    night.wait(minutes=10)
    assert "Hands were missed" in read()


def test_legal_raise_uses_the_levels_betting(night, read):
    night.wait(minutes=11)
    assert "200 is not legal" in read("help/raise", pot=75, amount=200)


def test_the_table_screen_offers_the_pot_only_in_pot_limit(night, read):
    assert "How much is the pot?" not in read()
    night.wait(minutes=11)
    assert "How much is the pot?" in read()


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({}, "Raise to at most 175 A call is 50, and makes the pot 125."),
        ({"bet1": 25, "bet2": 50, "own": 25}, "Raise to at most 150 A call is 25"),
        ({"bet1": 25, "bet2": 50, "bet3": 50, "own": 50}, "Raise to at most 175"),
        ({"bet1": 25, "bet2": 50, "bet3": 175}, "Raise to at most 600 A call is 175"),
        ({"after_flop": "on", "middle": 300}, "Bet at most 300"),
        ({"after_flop": "on", "middle": 300, "bet1": 300}, "Raise to at most 1,200"),
        (
            {"after_flop": "on", "middle": 300, "bet1": 100, "bet2": 400, "own": 100},
            "Raise to at most 1,500 A call is 300",
        ),
        ({"after_flop": "on", "bet1": 100}, "Enter what is in the middle."),
        ({"bet1": 25, "bet2": 30}, "both blinds count in full"),
        ({"bet1": 25, "bet2": 20, "bet3": 175}, "both blinds count in full"),
        ({"bet2": 50, "bet3": 175}, "both blinds count in full"),
        ({"bet1": 25, "bet2": 50, "own": 40}, "Put your own 40 among the bets too."),
        ({"bet1": 25, "bet2": "lots"}, "“lots” is not a number of chips."),
    ],
)
def test_how_much_is_the_pot(read, typed, answer):
    assert answer in read("screen/pot", **typed)


def test_the_pot_of_a_hand_that_began_before_the_blinds_rose(director, make_night):
    night = make_night(schedule=[Period(10, 25, 50), Period(10, 50, 100)])
    address = f"/t/{night.code}/table/1/screen/pot?bet1=25&bet2=50"
    night.wait(minutes=11)
    assert "at most 175" in words(director.get(address))
    assert "a hand that began in the last level" in words(director.get(address))
    night.wait(minutes=5)
    assert "both blinds count in full" in words(director.get(address))


def test_the_calculators_follow_an_open_hand_into_the_next_level(director, night, read):
    night.wait(minutes=19)
    night.tap("deal")
    night.wait(minutes=2)
    page = director.get(f"/t/{night.code}/table/1/help/winner")
    assert form_fields(page.text)["variant"] == "omaha"
    assert "Razz" not in words(page)
    assert "200 is not legal" in read("help/raise", pot=75, amount=200)


@pytest.mark.parametrize("tool", ["winner", "split", "raise", "odds"])
def test_the_calculators_warn_of_a_game_that_has_just_changed_or_is_unknown(night, read, tool):
    assert "last level" not in read(f"help/{tool}")
    night.wait(minutes=11)
    assert "The last level was No-limit Hold'em. Check which game" in read(f"help/{tool}")
    night.wait(minutes=5)
    assert "last level" not in read(f"help/{tool}")
    night.wait(minutes=10)
    assert "This level is Razz, which this page does not know." in read(f"help/{tool}")
