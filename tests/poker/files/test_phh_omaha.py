"""Pot-limit Omaha in PHH, read and written."""

from random import Random

import pytest

from poker.files.phh import finishing_stacks, read_hands
from poker.hand.play import replay
from poker.hand.showdown import settle
from poker.hand.structures import Game, Limit
from poker.hand.variants import OMAHA
from poker.refusal import Refusal
from tests.poker.files.test_phh_export import exported, in_pokerkit
from tests.poker.hand.random_hands import play_out
from tests.poker.hand.tables import preflop, setup

POT_LIMIT = {"limit": Limit(Game.POT_LIMIT), "variant": OMAHA}
UNKNOWN = "????????"
TO_THE_SHOWDOWN = (
    "p3 f, p1 cc, p2 cc, d db Kh9h4h, p1 cc, p2 cc, d db 2h, p1 cc, p2 cc, d db 7s, p1 cc, p2 cc"
)


def stacks_after(actions, holes=(UNKNOWN,) * 3, **fields):
    count = len(holes)
    record = {
        "variant": "PO",
        "antes": [0] * count,
        "blinds_or_straddles": [50, 100] + [0] * (count - 2),
        "min_bet": 100,
        "starting_stacks": [5_000] * count,
        "actions": [f"d dh p{i} {hole}" for i, hole in enumerate(holes, 1)] + actions.split(", "),
    }
    return finishing_stacks(record | fields)


@pytest.mark.parametrize(
    ("before", "raiser", "after", "fields", "most"),
    [
        ("", "p3", "p1 f, p2 f", {}, 350),
        ("p3 f, ", "p1", "p2 f", {}, 300),
        ("p3 cbr 350, p1 f, ", "p2", "p3 f", {}, 1_100),
        ("", "p3", "p1 f, p2 f", {"antes": [10] * 3}, 380),
        ("", "p3", "p1 f, p2 f", {"antes": [0, 100, 0]}, 450),
        ("", "p1", "p2 f, p3 f", {"blinds_or_straddles": [50, 100, 200]}, 700),
        ("p3 cc, p1 cc, p2 cc, d db ??????, ", "p1", "p2 f, p3 f", {}, 300),
    ],
)
def test_the_pot_is_the_largest_bet(before, raiser, after, fields, most):
    assert sum(stacks_after(f"{before}{raiser} cbr {most}, {after}", **fields)) == 15_000
    with pytest.raises(Refusal, match="Too much"):
        stacks_after(f"{before}{raiser} cbr {most + 1}, {after}", **fields)


@pytest.mark.parametrize(
    ("holes", "showing", "stacks"),
    [
        (("AhQcJd3s", "KcKd5s6s"), "p1 sm -, p2 sm -", (4_900, 5_100)),
        ((UNKNOWN, UNKNOWN), "p1 sm AhQcJd3s, p2 sm KcKd5s6s", (4_900, 5_100)),
        (("Ah??????", UNKNOWN), "p1 sm AhQcJd3s, p2 sm KcKd????", (5_100, 4_900)),
        ((UNKNOWN, "????5s6s"), "p1 sm AhQcJd3s, p2 sm KcKd????", (4_900, 5_100)),
        ((UNKNOWN, UNKNOWN), f"p1 sm AhQcJd3s, p2 sm {UNKNOWN}", (5_100, 4_900)),
    ],
)
def test_a_pot_is_won_only_with_four_known_cards(holes, showing, stacks):
    assert stacks_after(f"{TO_THE_SHOWDOWN}, {showing}", (*holes, UNKNOWN))[:2] == stacks


@pytest.mark.parametrize(
    ("holes", "actions", "message"),
    [
        (("????",) * 3, "p3 f, p1 f", "dealt four cards"),
        ((UNKNOWN,) * 12, "p3 f", "2 to 11 players"),
        ((UNKNOWN,) * 3, f"{TO_THE_SHOWDOWN}, p1 sm AhQc", "must show all four cards"),
        (("AhQcJd3s",) + (UNKNOWN,) * 2, f"{TO_THE_SHOWDOWN}, p1 sm As??????", "not the cards"),
    ],
)
def test_the_wrong_cards_are_refused(holes, actions, message):
    with pytest.raises(Refusal, match=message):
        stacks_after(actions, holes)


def test_pokerkit_replays_our_hands():
    rng, unit = Random(4), 2_520
    for _ in range(20):
        antes = rng.choice([{}, {"ante": 420}, {"bb_ante": 420}])
        stacks = [10**8 * unit] * rng.randint(2, 5)
        hand = play_out(replay(setup(stacks, unit, 2 * unit, **POT_LIMIT, **antes)), rng)
        assert 'variant = "PO"' in exported(hand)
        # When the others muck, pokerkit pays nothing to an Omaha hand whose cards it does not know.
        if not hand.mucked:
            assert in_pokerkit(exported(hand)) == settle(hand).stacks


def test_a_pot_raise_that_counts_a_dead_small_blind_reads_back():
    script = "C raise 350, D fold, A fold, B fold"
    hand = preflop([5_000] * 4, script, 0, 100, dead_blind=50, **POT_LIMIT)
    ((_, read),) = read_hands(exported(hand).encode())
    assert finishing_stacks(read) == (5_000, 4_900, 5_100, 5_000)


def test_omaha_with_other_betting_has_no_code():
    with pytest.raises(Refusal, match="PHH holds only pot-limit Omaha"):
        exported(preflop([5_000] * 2, "B fold", variant=OMAHA))
