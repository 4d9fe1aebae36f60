import pytest
from django.utils import timezone
from django.utils.http import urlencode

from players.models import Elimination
from poker.refusal import Refusal
from tables.hands import all_in_on_tv
from tests.pages import words

BOARD = "Ah 9c 9d 5s 2h"


@pytest.fixture
def ask(client, db):
    """With no tournament and no sign-in."""
    return lambda tool, **query: words(
        client.get(f"/help/{tool}", query, headers={"HX-Request": "true"})
    )


def stakes(**players):
    fields = {}
    for key, (chips, cards, *state) in players.items():
        fields |= {f"{key}-playing": "on", f"{key}-chips": chips, f"{key}-cards": cards}
        fields[f"{key}-state"] = "".join(state)
    return fields


def test_who_wins(ask):
    answer = ask("winner", board="10S jd Q♣ 6d 5c", hand1="9sAh", hand2="9h, ks")
    assert answer.startswith("Hand 2 wins A king-high straight beats ace high.")
    assert "K♠ Q♣ J♦ 10♠ 9♥" in answer


@pytest.mark.parametrize(
    ("tool", "query", "message"),
    [
        ("winner", {"board": BOARD, "hand1": "AhKd"}, "The A♥ is used twice"),
        ("winner", {"hand2": "Ah Zz"}, 'Hand 2: "Zz" is not a card'),
        ("winner", {"board": f"{BOARD} 3c"}, "Board: That is 6 cards"),
        ("split", stakes(p1=(100, ""), p2=("", "")), "Enter what Player 2 put in"),
        ("split", stakes(p1=(100, ""), p2=("-5", "")), "Player 2. Put in:"),
        (
            "split",
            stakes(p1=(100, "", "folded"), p2=(100, "", "folded")),
            "must still be in the hand",
        ),
        ("raise", {"wagers": "100"}, "Enter the big blind"),
        ("raise", {"game": "pot_limit", "big_blind": 10}, "Enter the pot"),
        ("raise", {"game": "spread_limit", "limits": "5"}, "Write the limits like"),
        ("raise", {"big_blind": 10, "street": 9}, "Street:"),
        ("odds", {"pot": 100, "to_call": 0}, "To call:"),
    ],
)
def test_a_bad_question_is_told_what_is_wrong(ask, tool, query, message):
    assert message in ask(tool, **query)


def test_a_split_outside_a_tournament_can_be_raked(ask):
    players = stakes(p1=(100, "5h5d"), p2=(300, "AcKd"), p3=("1,000", "AsQs"))
    answer = ask("split", board=BOARD, rake_percent="5%", rake_cap=20, **players)
    assert "Side pot · Player 2, Player 3 395 Player 2 wins" in answer
    assert "285 Player 1 wins" in answer
    assert answer.endswith("700 goes back to Player 3, uncalled. The rake is 20.")


def test_is_this_raise_legal(ask):
    question = {"big_blind": 200, "street": 1, "wagers": "600, 1,600 3600"}
    assert (
        ask("raise", **question) == "The betting is open Smallest raise is to 5,600 Largest all in "
        "Bets so far: 600, then 1,600, then 3,600."
    )
    assert ask("raise", amount=5_600, **question).startswith("5,600 is legal")
    assert "it must be made up" in ask("raise", amount=5_000, **question)
    short = question | {"wagers": "600 700", "already_in": 600, "has_acted": "on"}
    assert ask("raise", **short).startswith("No raise: call 100 or fold")


def test_pot_odds(ask):
    assert ask("odds", pot=300, to_call=100, outs=9).startswith("A call must win 25.0% of the time")


def test_odds_are_fetched_apart_from_the_page(client):
    def chances(board, *hands):
        return client.get("/help/chances.json", {"board": board, "hand": hands}).json()

    assert chances("2c7d9hJs", "AhAd", "KhKd") == {
        "shares": pytest.approx([42 / 44, 2 / 44]),
        "exact": True,
    }
    assert chances("", "AhKh", "QsQd") == {
        "shares": pytest.approx([0.462145, 0.537855], abs=1e-6),
        "exact": True,
    }
    assert "the same number" in chances("", "AhAd", "KhKdQsQc")["error"]
    assert "used twice" in chances("", "AhAd", "AhKd")["error"]


class TestAtATable:
    @pytest.fixture
    def address(self, night):
        ann, bo, cy = (f"p{night.entry(name).pk}" for name in ("Ann", "Bo", "Cy"))
        players = stakes(
            **{
                ann: (900, "AsQs", "all_in"),
                bo: (4_000, "AcKd", "covers"),
                cy: (4_000, "7h7d", "all_in"),
            }
        )
        return f"/t/{night.code}/table/1/help/split?{urlencode(players | {'board': BOARD})}"

    def test_one_confirmation_records_who_is_out_in_order_and_to_whom(
        self, director, night, address
    ):
        assert "Cy has no chips left: 3rd place. Knocked out by Bo." in words(director.get(address))
        assert director.post(address, {"key": "k"}).status_code == 302
        assert night.places() == {"Ann": 4, "Cy": 3}
        assert [[e.name for e in out.by.all()] for out in Elimination.objects.all()] == [["Bo"]] * 2
        assert "already out" in director.post(address, {"key": "other"}).text
        night.tap("undo")
        assert night.places() == {}

    @pytest.mark.parametrize(
        ("minutes", "lost", "won", "says"),
        [
            (0, 600, 600, "Was Ann all in? The stack on record is 1,000."),
            (0, 600, 900, "Was Ann all in? The stack on record is 1,000."),
            (0, 1_000, 1_000, "Ann has no chips left"),
            (0, 1_500, 1_500, "Was Ann all in? Yes"),
            (30, 1_000, 1_000, "Was Ann all in? Yes"),
            (30, 600, 900, "Ann has no chips left"),
        ],
    )
    def test_a_loser_who_may_have_chips_left_is_asked_about(
        self, director, night, minutes, lost, won, says
    ):
        night.wait(minutes)
        ann, bo = (f"p{night.entry(name).pk}" for name in ("Ann", "Bo"))
        query = stakes(**{ann: (lost, "AsQs"), bo: (won, "AcKd")}) | {"board": BOARD}
        address = f"/t/{night.code}/table/1/help/split?{urlencode(query)}"
        assert says in words(director.get(address))
        director.post(address, {"key": "k"})
        assert night.places() == ({} if says.startswith("Was") else {"Ann": 4})

    def test_it_cannot_be_raked(self, director, address):
        answer = words(director.get(f"{address}&rake_percent=10"))
        assert "Bo wins" in answer
        assert "rake" not in answer

    def test_it_can_go_on_the_tv(self, director, night, address):
        director.post(address, {"key": "k", "tv": ""})
        assert all_in_on_tv.on_tv(night.tournament, timezone.now())["names"] == ["Ann", "Bo", "Cy"]
        assert night.places() == {}

    def test_a_stranger_records_nothing(self, client, night, address):
        assert (client.post(address, {"key": "k"}).status_code, night.places()) == (403, {})

    def test_an_older_tracked_hand_is_not_reopened_over_it(self, director, night, address):
        night.tap("deal")
        night.play("Di fold, Ann fold, Bo fold")
        director.post(address, {"key": "k"})
        with pytest.raises(Refusal, match="without the screen"):
            night.tap("reopen_hand")
