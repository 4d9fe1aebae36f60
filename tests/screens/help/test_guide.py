"""Reading the guide. No test here has a database, since the page must need none."""

import re

import pytest
from django.urls import reverse

from poker.event import conduct
from poker.hand.ranking import BestFive
from poker.hand.structures import Limit
from screens.help.views import guide
from tests.pages import without_tags

BEST_FIRST = [
    *("Straight flush", "Four of a kind", "Full house", "Flush", "Straight"),
    *("Three of a kind", "Two pair", "Pair", "High card"),
]


@pytest.fixture(autouse=True)
def _fresh_examples():
    guide.examples.cache_clear()
    yield
    guide.examples.cache_clear()


@pytest.fixture
def page(client):
    return fetch(client)


def fetch(client):
    response = client.get(reverse("guide"))
    assert response.status_code == 200
    return response.content.decode()


def part(page, name):
    return re.search(rf'<(\w+)[^>]* id="{name}">(.*?)</\1>', page, re.DOTALL)[2]


def read(page, name):
    return without_tags(part(page, name))


def ranked(page):
    return re.findall(r"<b>([^<]+)</b> <small>", part(page, "rankings"))


def test_the_contents_list_every_section_with_the_rankings_first(page):
    contents = re.findall(r'href="#(\w+)"', re.search("<nav.*?</nav>", page, re.DOTALL)[0])
    assert contents == re.findall(r'<section id="(\w+)"', page)
    assert contents[0] == "rankings"


@pytest.mark.parametrize(
    ("section", "subjects"),
    [
        ("rankings", "best five, lowest straight, no suit is better, share the pot"),
        ("hand", "ante, big blind, burn, flop, the turn, river, check-raise, showdown, side pot"),
        ("betting", "no limit, pot limit, fixed limit, spread limit, stops at 4 bets, rake"),
        ("levels", "120 minutes, 1 25 / 50 none, 4 100 / 200 25, 5 150 / 300 50"),
        ("disputes", "three pairs, kicker counts, board plays, higher straight, get a reaction"),
        ("conduct", "15 minutes, a host may change, players' page"),
        ("words", "under the gun, option, set three, trips three, boat, wheel, kicker, muck"),
        ("advice", "few hands, vary, mistakes, position, pot odds, not results, tilt"),
    ],
)
def test_it_covers_every_subject(page, section, subjects):
    text = read(page, section).lower()
    assert [subject for subject in subjects.split(", ") if subject not in text] == []


def test_the_rankings_run_from_the_best_down(page):
    assert ranked(page) == BEST_FIRST
    assert "Full house Three and a pair K♠ K♥ K♣ 5♠ 5♦" in read(page, "rankings")


@pytest.mark.parametrize(
    ("dispute", "five", "ruling"),
    [
        ("three-pairs", "K♠ K♦ 6♥ 6♣ 9♣", "Bo wins. Kings and sixes. The ace kicker beats"),
        ("kicker-counts", "A♠ A♥ K♣ 9♦ 7♣", "Ann wins. A pair of aces. The king kicker beats"),
        ("kicker-misses", "A♠ A♥ K♦ Q♣ 9♥", "Ann and Bo share. A pair of aces."),
        ("board-plays", "9♠ 8♦ 7♣ 6♥ 5♠", "Ann and Bo share. The board plays"),
        ("higher-straight", "5♠ 4♦ 3♣ 2♣ A♥", "Bo wins. A seven-high straight beats a five-high"),
        ("full-houses", "9♠ 9♥ 9♣ A♠ A♥", "Bo wins. Tens full of nines beats nines full of aces."),
    ],
)
def test_a_dispute_shows_anns_five_cards_and_the_right_winner(page, dispute, five, ruling):
    assert f"plays {five} Bo" in read(page, dispute)
    assert ruling in read(page, dispute)


def test_a_players_own_cards_are_marked_among_the_five(page):
    own = re.findall(r'class="own"><span[^>]*>([^<]+)', part(page, "three-pairs"))
    assert own == ["6♣", "6♦", "A♥"]


def test_the_hand_is_played_in_order_and_the_last_bettor_shows_first(page):
    hand = read(page, "hand")
    assert "Bo posts 200. Cy calls 200. Di calls 200. Ann folds. Bo checks. Pot 800" in hand
    assert "K♠ 9♥ 4♦ Bo checks. Cy bets 400. Di folds. Bo raises to 1,200. Cy calls 800." in hand
    assert "Board K♠ 9♥ 4♦ 2♣ J♦ Cy Pair of kings" in hand
    assert "Bo wins 5,200." in hand


def test_the_short_stack_wins_only_the_main_pot(page):
    assert read(page, "side-pots").endswith(
        "Main pot 1,500 Between Ann, Bo and Cy Ann wins Side pot 1,400 Between Bo and Cy Bo wins "
        "Cy takes back the 1,800 that nobody could match."
    )


@pytest.mark.parametrize(
    "line",
    [
        "No limit 10–500 10–500 10–500",
        "Pot limit 10–60 10–60 10–60",
        "Fixed limit 5/10 5 10 10",
        "Fixed limit 5/10/20 5 10 10 or 20",
        "Spread limit 1-5 1–5 1–5 1–5",
        "Spread limit 1-5-10 1–5 1–5 1–10",
        "Spread limit 1-5-10-10 1–5 1–10 1–10",
        "against a bet of 20, the smallest raise is to 40",
        "bets 20 into 60, the largest raise is to 120",
    ],
)
def test_the_sizes_of_bets(page, line):
    assert line in read(page, "betting")


def test_a_flush_draw_calls_a_small_bet_and_folds_to_a_big_one(page):
    example = read(page, "pot-odds")
    assert "9 outs, so the river brings it 20%" in example
    assert "100 to call, 600 in the pot You need to win 14% of the time Call" in example
    assert "500 to call, 1,000 in the pot You need to win 33% of the time Fold" in example


def test_it_follows_the_engine_into_a_game_where_the_worst_hand_wins(client, monkeypatch):
    usual = BestFive.strength.fget
    monkeypatch.setattr(BestFive, "strength", property(lambda five: tuple(-n for n in usual(five))))
    page = fetch(client)
    assert ranked(page) == BEST_FIRST[::-1]
    assert "Ann wins." in read(page, "full-houses")
    assert "Main pot 1,500 Between Ann, Bo and Cy Cy wins" in read(page, "side-pots")


def test_it_follows_the_engines_limits(client, monkeypatch):
    monkeypatch.setattr(Limit, "bet_sizes", lambda limit, street: (7, 7))
    assert "Fixed limit 5/10 7 7 7" in read(fetch(client), "betting")


def test_it_follows_the_default_rules_of_conduct(client, monkeypatch):
    monkeypatch.setattr(conduct, "HOUSE_RULES", (*conduct.HOUSE_RULES, ("Sang", "No singing.")))
    monkeypatch.setattr(conduct, "USUAL_PENALTY", "2 hands")
    rules = read(fetch(client), "conduct")
    assert "14 Shuffle and cut the deck before every hand. 15 No singing." in rules
    assert "sit out for 2 hands" in rules


def test_a_second_reader_costs_the_engine_nothing(client, page, monkeypatch):
    monkeypatch.delattr(BestFive, "strength")
    assert fetch(client) == page


def test_it_says_who_posts_the_small_blind_heads_up(client):
    guide_page = without_tags(client.get("/guide").text)
    assert "only two players are left, the button posts the small blind" in guide_page
