"""The help pages, given figures that contradict each other or that leave something open."""

import pytest
from django.utils.http import urlencode

from tests.pages import form_fields, words

TIE = "As Kd Qc Jh Ts"


@pytest.fixture
def ask(client, db):
    return lambda tool, **query: words(
        client.get(f"/help/{tool}", query, headers={"HX-Request": "true"})
    )


def all_in(keys, *players):
    """Each player is what they put in, their cards and their state."""
    fields = {"board": TIE}
    for key, player in zip(keys, players, strict=False):
        values = zip(("playing", "chips", "cards", "state"), ("on", *player), strict=False)
        fields |= {f"p{key}-{name}": value for name, value in values}
    return fields


POT = {"game": "pot_limit"}
LIMIT = {"game": "fixed_limit", "limits": "100/200"}


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (POT | {"street": 1, "wagers": "500", "pot": 100}, "at least 500 is in front"),
        (POT | {"street": 1, "wagers": "500", "pot": 500}, "at least 200 before this street"),
        (POT | {"street": 1, "wagers": "500", "pot": 800}, "500 was itself more than the pot"),
        (POT | {"wagers": "300 700", "already_in": 300, "pot": 900}, "at least 1,000 is in front"),
        (POT | {"wagers": "300", "pot": 350}, "at least 400 is in front"),
        ({"wagers": "300 900", "already_in": 250}, "none of the bets is 250"),
        ({"wagers": "300", "already_in": 400}, "cannot be in for more than the bet"),
        ({"wagers": "300", "already_in": 300}, "it is not their turn"),
        ({"wagers": "150", "already_in": 50, "has_acted": "on"}, "Posting a blind is not acting"),
        ({"wagers": "300 900", "already_in": 300, "amount": 300}, "already in for 300"),
        ({"wagers": "300 600 900", "already_in": 300, "two_left": "on"}, "more than two are left"),
        ({"wagers": "300 350 900", "already_in": 350, "two_left": "on"}, "350 was an all-in"),
        (LIMIT | {"wagers": "200 300 400 500"}, "500 is too many"),
        (LIMIT | {"street": 1, "wagers": "100 130 230"}, "230 is over the limit"),
    ],
)
def test_a_raise_whose_figures_cannot_all_be_true_gets_no_answer(ask, question, message):
    answer = ask("raise", big_blind=100, **question)
    assert message in answer
    assert "Smallest" not in answer


@pytest.mark.parametrize("street", [0, 1])
def test_a_player_who_is_in_for_a_bet_has_acted(ask, street):
    answer = ask(
        "raise", big_blind=100, street=street, wagers="300 350", already_in=300, amount=800
    )
    assert answer.startswith("No raise: call 50 or fold")


def test_a_player_in_for_the_big_blind_may_be_the_big_blind_or_a_limper(ask):
    question = {"big_blind": 100, "wagers": "150", "already_in": 100}
    assert "Has the player already called the big blind?" in ask("raise", **question)
    assert ask("raise", has_acted="on", **question).startswith("No raise")
    assert "Has the player" not in ask("raise", **question | {"wagers": "200"})


def test_nobody_raises_an_only_opponent_who_is_all_in(ask):
    answer = ask("raise", big_blind=100, street=1, wagers="60", two_left="on")
    assert "Nobody has the chips to call a raise, so the player may not raise." in answer


def test_the_player_has_a_capital_only_at_the_start_of_a_sentence(ask):
    assert "so the player may call or fold" in ask("raise", wagers="200 300 400", **LIMIT)
    assert "Too much. The player is all in" in ask("raise", big_blind=100, stack=500, amount=900)


def test_a_bet_of_just_the_pot_is_accepted(ask):
    answer = ask("raise", big_blind=100, street=1, wagers="500", pot=1_000, **POT)
    assert "Largest 2,000" in answer


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (all_in("123", (300,), (300,), (500, "", "folded")), "Player 3 folded, but put in more"),
        (all_in("12", (300,), (300,)) | {"rake_cap": 5}, "a rake cap, but no rake"),
        (
            all_in("12", (300,), (300,)) | {"rake_cap": 5, "rake_percent": 5, "chip": 25},
            "less than the smallest chip",
        ),
        (all_in("12", (300,), (300,)) | {"p1-name": "Al", "p2-name": "Al"}, "are called Al"),
    ],
)
def test_a_split_whose_figures_cannot_all_be_true_gets_no_answer(ask, question, message):
    answer = ask("split", **question)
    assert message in answer
    assert "600" not in answer


def test_a_split_says_when_the_amounts_need_a_smaller_chip(ask):
    answer = ask("split", chip=100, **all_in("12", (4_525, "2c3d"), (4_525, "2d3c")))
    assert "Player 1 4,525 · Player 2 4,525" in answer
    assert "cannot be bet in 100s, so the pots are divided in 25s" in answer


def test_pot_odds_need_a_pot_that_holds_the_bet(ask):
    assert ask("odds", pot=100, to_call=500).startswith("A call of 500 is more than the pot")
    assert "nothing but the bet" in ask("odds", pot=500, to_call=500)


class TestAtATable:
    def address(self, night, *players):
        keys = [night.entry(name).pk for name in ("Ann", "Bo", "Cy")]
        return f"/t/{night.code}/table/1/help/split?{urlencode(all_in(keys, *players))}"

    @pytest.fixture
    def odd_pot(self, night):
        return self.address(night, (305, "2c3d"), (305, "2d3c"), (305, "", "folded"))

    def test_the_odd_chip_goes_to_the_left_of_the_button_on_the_screen(self, director, odd_pot):
        answer = words(director.get(odd_pot))
        assert "Bo 460 · Ann 455" in answer
        assert "This takes Bo to be first to the button's left" in answer

    def test_it_follows_the_button_of_an_open_hand(self, director, night, odd_pot):
        night.tap("deal", button=2)
        assert "Ann 460 · Bo 455" in words(director.get(odd_pot))

    def test_another_button_can_be_chosen(self, director, night, odd_pot):
        chosen = f"{odd_pot}&first={night.entry('Di').pk}"
        assert "Ann 460 · Bo 455" in words(director.get(chosen))

    def test_more_chips_than_are_in_play_are_questioned(self, director, night):
        address = self.address(night, (10_000,), (10_000,))
        assert "the tournament has only 4,000 in play" in words(director.get(address))

    def test_a_second_phone_does_not_bust_the_loser_again_after_a_rebuy(self, director, night):
        address = self.address(night, (900, "2c3d"), (900, "KsKc")).replace("Ts", "9s")
        address += f"&p{night.entry('Ann').pk}-state=all_in"
        first, second = (form_fields(director.get(address).text) for _ in range(2))
        assert director.post(address, first).status_code == 302
        night.do("rebuy", "Ann")
        refused = director.post(address, second)
        assert ("has rebought" in words(refused), night.places()) == (True, {})
        assert director.post(address, form_fields(refused.text)).status_code == 302
