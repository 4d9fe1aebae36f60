"""The help pages follow the game and the language of the night that they were opened from."""

import re

import pytest
from django.utils import timezone, translation

from common import languages
from poker.hand.cards import parse_cards
from poker.hand.decisions import decide
from poker.hand.wording.reasons import reason
from tables.hands import all_in_on_tv
from tests.pages import words
from tests.screens.help.test_calculators import stakes
from tournaments import house
from tournaments.models import Level, Tournament

BOARD, ONE_HEART, TWO_PAIR = "Kh 9h 4h 2h 7s", "Ah Qc Jd 3s", "Kc 9d 6s 6c"
HANDS = {"board": BOARD, "hand1": ONE_HEART, "hand2": TWO_PAIR}


@pytest.fixture
def german(night):
    Tournament.objects.update(variant="omaha", language="de", locale="de")
    return night


def chosen(page):
    return re.search(r'name="variant" value="(\w+)"[^>]*checked', page.text)[1]


def test_the_two_and_the_three_are_marked(client, db):
    page = client.get("/help/winner", HANDS | {"variant": "omaha"})
    marked = re.findall(r'plays">([^<]+)', page.text)
    assert marked == ["K♣", "9♦", "K♥", "9♥", "7♠", "A♥", "Q♣", "K♥", "9♥", "7♠"]
    assert words(page).count("Four hearts are on the board, but Hand 1 holds only one") == 1


def test_the_game_is_that_of_the_level_and_can_be_changed(director, night):
    Level.objects.filter(pk=Level.objects.all()[1].pk).update(variant="omaha")
    pages = [f"/help/winner?code={night.code}", f"/t/{night.code}/table/1/help/split?"]
    guide = f"/guide?code={night.code}"
    assert [chosen(director.get(page)) for page in pages] == ["holdem"] * 2
    assert "The game now is" not in words(director.get(guide))
    night.do("next_level")
    assert [chosen(director.get(page)) for page in pages] == ["omaha"] * 2
    assert [chosen(director.get(f"{page}&variant=holdem")) for page in pages] == ["holdem"] * 2
    assert "The game now is Omaha" in words(director.get(guide))


def test_outs_are_counted_among_the_cards_that_an_omaha_player_has_not_seen(client, german):
    question = {"code": german.code, "pot": 300, "to_call": 100, "outs": 11}
    assert "comes 25,0" in words(client.get("/help/odds", question))


def test_an_unknown_game_gets_no_verdict(client, db):
    question = {"board": BOARD, "hand1": "AhQc", "hand2": "Kc9d", "variant": "razz"}
    assert "Game: That is not one of the choices" in words(client.get("/help/winner", question))


def test_who_wins_is_in_the_nights_language_except_from_the_console(client, director, german):
    question = HANDS | {"code": german.code}
    page = client.get("/help/winner", question)
    assert '<html lang="de">' in page.text
    assert "Hand 2 gewinnt Könige und Neunen schlagen Ass hoch." in words(page)
    assert "Hand 2 wins" in words(director.get("/help/winner", question | {"back": "console"}))


def test_with_no_night_a_guest_gets_the_houses_language(client, director):
    house.change({"language": "de"})
    question = HANDS | {"variant": "omaha"}
    assert "Hand 2 gewinnt" in words(client.get("/help/winner", question))
    assert "Hand 2 wins" in words(director.get("/help/winner", question))


@pytest.mark.parametrize(
    ("hand", "message"),
    [("Zz", "„Zz“ ist keine Karte"), ("Kh", "K♥ kommt zweimal vor"), (BOARD, "höchstens 4")],
)
def test_so_is_what_is_wrong_with_the_cards(client, german, hand, message):
    page = client.get("/help/winner", HANDS | {"code": german.code, "hand1": hand})
    assert message in words(page)


def test_splits_verdict_and_the_tv_are_in_the_nights_language(director, german):
    ann, bo = (f"p{german.entry(name).pk}" for name in ("Ann", "Bo"))
    players = stakes(**{ann: (1_000, ONE_HEART, "all_in"), bo: (1_000, TWO_PAIR, "all_in")})
    page = director.get(f"/t/{german.code}/table/1/help/split", players | {"board": BOARD})
    explained = "vier Herz-Karten, aber Ann hält nur eine und hat deshalb keinen Flush."
    assert "Pot 2.000 Bo gewinnt" in words(page)
    assert explained in words(page)
    assert "Record Ann out" in words(page)

    director.post(page.wsgi_request.get_full_path(), {"key": "k", "tv": ""})
    with languages.in_language_of(german.tournament):
        assert explained in all_in_on_tv.on_tv(german.tournament, timezone.now())["reason"]


def test_a_help_page_cannot_be_used_to_guess_codes(client, night):
    statuses = [client.get("/help/winner", {"code": f"X{n}"}).status_code for n in range(31)]
    assert statuses == [200] * 30 + [429]


@pytest.mark.parametrize(
    ("language", "cards", "expected"),
    [
        ("de", "9c8d7s2h2c TdJh Ks2d", "Eine Straße bis zum Buben schlägt einen Drilling."),
        ("es", "Tc9d8s2h3c QdJh Js7d", "Una escalera a la dama gana a una escalera a la jota."),
        ("fr", "Tc9d4s2h7c AdAh KsKd", "Une paire d’as bat une paire de rois."),
        ("pt", "Tc9d4s2h7c Td9h KsKd", "Dois pares de dez e noves vencem um par."),
    ],
)
def test_the_names_of_cards_fit_their_sentences(language, cards, expected):
    board, *holes = map(parse_cards, cards.split())
    with languages.speaking(language):
        assert reason(decide(board, holes, ["Ann", "Bo"]), translation) == expected


def test_the_guides_omaha_examples_each_show_their_mistake(client, db):
    text = words(client.get("/guide"))
    for explained in (
        "Bo wins. Kings and nines beats ace high. Four hearts are on the board, but Ann",
        "Only two of Ann's hearts can play",
        "A ten-high straight would use only one of Ann's cards",
        "so Ann has no full house",
        "Ann holds three queens",
    ):
        assert explained in text


def test_the_tv_marks_the_cards_that_play_and_says_which_pot_it_decides(director, night):
    holes = {"Ann": ONE_HEART, "Bo": TWO_PAIR, "Cy": "8c 8d 3c 3d"}
    players = {f"p{night.entry(name).pk}": (1_000, hole, "all_in") for name, hole in holes.items()}
    question = stakes(**players) | {"board": BOARD, "variant": "omaha"}
    page = director.get(f"/t/{night.code}/table/1/help/split", question)
    director.post(page.wsgi_request.get_full_path(), {"key": "k", "tv": ""})
    scene = all_in_on_tv.on_tv(night.tournament, timezone.now())
    playing = [
        [card[0][0] for card in cards if "idle" not in card]
        for cards in (scene["board"], *scene["holes"])
    ]
    assert playing == [["K", "9", "7"], ["A", "Q"], ["K", "9"], ["8", "8"]]
    assert (scene["game"], scene["reason"][:9]) == ("Omaha", "Main pot:")


def test_pot_odds_offers_the_choice_of_game(client, db):
    page = client.get("/help/odds", {"variant": "omaha", "pot": 1000, "to_call": 250, "outs": 9})
    assert (chosen(page), "20.5%" in words(page)) == ("omaha", True)
