from urllib.parse import urlencode

import pytest
from django.utils import timezone

from common import languages
from poker import figures
from poker.hand.cards import parse_cards
from poker.hand.variants import OMAHA
from tables.hands import all_in_on_tv, odds

pytestmark = pytest.mark.django_db


@pytest.fixture
def shown(client):
    def ask(board, *hands, variant=None):
        holes = [parse_cards(hand) for hand in hands]
        return client.get(odds.address(holes, parse_cards(board), variant)).json()

    return ask


def test_before_the_flop_there_are_shares_and_no_outs(shown):
    answer = shown("", "AhKh", "QsQd")
    assert (answer["percents"], answer["outs"]) == (["46.2%", "53.8%"], [])
    assert answer["basis"] == "Exact odds"


def test_outs_are_cards_and_those_that_tie_come_after_them(shown):
    leader, trailer = shown("KsKd9c9h", "Ah3d", "Qs2c")["outs"]
    assert leader == [{"label": "Best hand so far", "cards": []}]
    assert [line["label"] for line in trailer] == ["3 outs", "4 to tie"]
    assert trailer[0]["cards"] == [["Q♥", "h"], ["Q♦", "d"], ["Q♣", "c"]]


def test_only_a_certainty_is_shown_as_all_or_nothing(shown):
    assert shown("AdAc9h", "AsAh", "7d2c")["percents"] == ["100%", "0%"]
    # Only the 4♥ and the 5♥ together win: one run-out in 990.
    assert shown("AdAh9c", "AsAc", "2h3h")["percents"] == ["99.9%", "0.1%"]


def test_the_answer_is_in_the_language_and_figures_of_the_screen_that_asks(shown):
    with languages.speaking("de"), figures.written_as(figures.Style("de")):
        answer = shown("2c7d9hJs", "AhAd", "KhKd")
    assert answer["percents"] == ["95,5\xa0%", "4,5\xa0%"]
    assert answer["outs"][1][0]["label"] == "2 Outs"
    assert shown("2c7d9hJs", "AhAd", "KhKd")["outs"][1][0]["label"] == "2 outs"


def test_hands_of_the_wrong_size_for_the_game_are_refused(shown):
    assert "each hand needs four cards" in shown("", "AhKh", "QsQd", variant=OMAHA)["error"]


def test_the_tv_takes_only_hands_of_the_games_size(director, night):
    def put_up(variant, *hands):
        query = {"variant": variant, "board": "Th6h4h2hJs"}
        for name, hole in zip(("Ann", "Bo"), hands, strict=True):
            row = {"playing": "on", "chips": 500, "cards": hole}
            query |= {f"p{night.entry(name).pk}-{key}": value for key, value in row.items()}
        address = f"/t/{night.code}/table/1/help/split?{urlencode(query)}"
        director.post(address, {"key": variant, "tv": ""})
        return all_in_on_tv.on_tv(night.tournament, timezone.now())

    assert put_up("omaha", "AhKs", "9s9d") is None
    assert put_up("holdem", "AhKsQd3c", "9s9d8c7c") is None
    scene = put_up("omaha", "AhKsQd3c", "9s9d8c7c")
    assert scene["reason"].startswith("A pair of nines beats ace high.")
    assert "variant=omaha" in scene["odds"]
