import pytest

from poker.files.phh import finishing_stacks, read_hands
from poker.refusal import Refusal
from tests.poker.files.examples import HAND


def settled(text):
    ((_, record),) = read_hands(text.encode() if isinstance(text, str) else text)
    return finishing_stacks(record)


def test_the_result_is_computed_and_not_copied():
    assert settled(HAND) == (200, 100, 300)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_the_file_was_saved(encoding, line_end):
    assert settled(HAND.replace("\n", line_end).encode(encoding)) == (200, 100, 300)


def test_heads_up_the_forced_bets_are_listed_in_reverse():
    record = {
        "variant": "NT",
        "antes": [0, 7],
        "blinds_or_straddles": [5, 10],
        "min_bet": 10,
        "starting_stacks": [100, 100],
        "actions": ["d dh p1 ????", "d dh p2 ????", "p2 cbr 20", "p1 f"],
    }
    assert finishing_stacks(record) == (83, 117)


def test_a_blind_may_be_given_an_option_that_changes_nothing():
    hand = HAND.replace("[100, 200, 300]", "[8, 200, 300]").replace("cbr 100", "cc")
    assert settled(hand) == settled(hand.replace('"p2 cc",', "")) == (16, 192, 300)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"NT"', '"F7S"', "Only these are played: NT, FT, PO"),
        ("min_bet = 10", "", "min_bet takes whole chips"),
        ("[100, 200, 300]", "[100, 200]", "must each list all 2 players"),
        ("[100, 200, 300]", "[100, -1, 300]", "starting_stacks takes whole chips"),
        ("[5, 10, 0]", "[0.5, 1, 0]", "has 0.5"),
        ("cbr 100", "cbr 15", r'Action 5, "p1 cbr 15.*smallest raise is to 20'),
        ("cbr 100", "cbr 101", "Too much"),
        ("cbr 100", "cbr lots", "whole number"),
        ("p3 f", "p2 f", "it is p3's turn"),
        ("p3 f", "p4 f", "no player p4"),
        ("p3 f", "p3 sd", "not a hold'em action"),
        ("????", "Ah2s", "A♥ is used twice"),
        ("d db Js", "d db Kh", "K♥ is used twice"),
        ("d db Js", "d db JsQs", "The turn is 1 card"),
        ("sm AhAd", "sm AsAc", "not the cards that the player was dealt"),
        ('"d db 3c",', "", "not finished: the river is not dealt"),
        ('"p2 sm -",', "", "p2 has neither shown nor mucked"),
        ('"d db 3c",', '"d db 3c", "p1 cc"', "The hand is over"),
        ('"d dh p3 ????",', "", "Not everyone has been dealt"),
        ("actions = [", "actions = [1, ", "list of strings"),
        ("actions = [", "actions = [[", "Not a PHH hand history"),
    ],
)
def test_a_bad_hand_is_refused_with_the_cause(old, new, message):
    with pytest.raises(Refusal, match=message):
        settled(HAND.replace(old, new))


def test_a_damaged_hand_spoils_no_other():
    text = f"[1]{HAND}\n[2]\nvariant = 'NT\n[3]{HAND}"
    (_, first), (label, broken), (_, last) = read_hands(text.encode())
    assert finishing_stacks(first) == finishing_stacks(last) == (200, 100, 300)
    assert (label, type(broken)) == ("2", Refusal)


@pytest.mark.parametrize(
    ("ending", "stacks"), [('"p1 sm AhAd"', (200, 100, 300)), ("", (0, 300, 300))]
)
def test_cards_that_stay_unknown_at_an_all_in_can_still_be_shown(ending, stacks):
    hand = HAND.replace("dh p1 AhAd", "dh p1 ????").replace("sm AhAd", "sm ????")
    assert settled(hand.replace('"d db 3c",', f'"d db 3c", {ending}')) == stacks
