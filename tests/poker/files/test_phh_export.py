import warnings
from contextlib import suppress
from random import Random

import pytest
import tomli_w
from pokerkit import HandHistory

from poker.files.phh import finishing_stacks, read_hands
from poker.files.phh_export import record
from poker.hand.play import replay
from poker.hand.showdown import settle
from poker.hand.structures import Game, Limit
from poker.refusal import Refusal
from tests.poker.hand.random_hands import deal, play_out
from tests.poker.hand.tables import flop, preflop, setup

DEEP = 10_000


def exported(hand):
    return tomli_w.dumps(record(hand.setup, hand.story, hand.board, settle(hand).stacks))


def in_pokerkit(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about cards that nobody saw
        *_, state = HandHistory.loads(text)
    assert not state.status
    return tuple(state.stacks)


@pytest.mark.parametrize(
    "limit", [Limit(), Limit(Game.FIXED_LIMIT, (5_040, 10_080))], ids=["NT", "FT"]
)
def test_pokerkit_replays_our_hands_where_its_rules_are_ours(limit):
    """With no short blind or short all-in raise, and with pots that divide evenly."""
    rng, unit = Random(3), 2_520
    for _ in range(40):
        depths = [6 * rng.randint(1, 9) * 2 * unit + 420 for _ in range(rng.randint(2, 6))]
        stacks = depths if not limit.figures else [400 * unit] * len(depths)
        antes = rng.choice([{}, {"ante": 420}, {"bb_ante": 420}])
        hand = play_out(replay(setup(stacks, unit, 2 * unit, limit=limit, **antes)), rng)
        assert in_pokerkit(exported(hand)) == settle(hand).stacks


@pytest.mark.parametrize(
    "hand",
    [
        pytest.param(flop([DEEP] * 3, "A raise 100, B fold, C fold"), id="a flop not entered"),
        pytest.param(
            preflop([DEEP] * 4, "D raise 300, A fold, B fold", absent=(2,)), id="a penalty"
        ),
        pytest.param(
            preflop([DEEP] * 4, "C fold, D fold", absent=(1,)), id="a penalised big blind"
        ),
        pytest.param(preflop([DEEP] * 2, absent=(0,)), id="the same heads-up"),
        pytest.param(
            preflop([DEEP] * 3, "C fold, B early fold"), id="the big blind folds out of turn"
        ),
        pytest.param(flop([DEEP] * 2, "B kill"), id="a hand killed before its turn"),
        pytest.param(
            preflop([DEEP] * 4, "A early fold, D early raise 300, C fold, B fold"), id="out of turn"
        ),
        pytest.param(
            preflop([DEEP] * 4, "C raise 300, D fold, A fold, B fold", 0, 100), id="no small blind"
        ),
    ],
)
def test_what_happens_at_real_tables_is_written_in_phh_terms(hand):
    assert in_pokerkit(exported(hand)) == settle(hand).stacks


def test_short_stacked_hands_read_back_with_their_odd_chips():
    rng = Random(5)
    dealt = [hand for _ in range(200) if not (hand := deal(Game.NO_LIMIT, rng)).setup.absent]
    assert len(dealt) > 150
    for hand in (play_out(hand, rng) for hand in dealt):
        ((_, read),) = read_hands(exported(hand).encode())
        assert finishing_stacks(read) == settle(hand).stacks


def test_nearly_every_hand_with_an_absent_player_is_written():
    """The exception is a short stack that wins all of an absent player's bigger blind."""
    rng, written = Random(6), 0
    dealt = [hand for _ in range(1_500) if (hand := deal(Game.NO_LIMIT, rng)).setup.absent]
    for hand in (play_out(hand, rng) for hand in dealt):
        with suppress(Refusal):
            ((_, read),) = read_hands(exported(hand).encode())
            written += finishing_stacks(read) == settle(hand).stacks
    assert written > 0.97 * len(dealt) > 150


def test_a_hand_that_was_settled_in_too_big_a_chip_is_written_as_it_was_settled():
    script = "B raise 1200, A call, B show AhKd, A show AdKh, deal 2c7d9h, deal Js, deal 3c"
    hand = preflop([1_200] * 2, script, chip=500)
    assert settle(hand).stacks == (1_200, 1_200)
    written = record(hand.setup, hand.story, hand.board, (1_400, 1_000))
    assert finishing_stacks(written) == (1_400, 1_000)


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        (preflop([DEEP] * 2, "B fold", limit=Limit(Game.POT_LIMIT)), "only no-limit"),
        (preflop([DEEP] * 2, "B overruled raise 150, A fold"), "a ruling"),
        (preflop([DEEP] * 3, "C raise 300, A fold 200, B fold"), "a ruling"),
        (preflop([DEEP] * 2, "B award"), "a ruling"),
    ],
)
def test_what_phh_cannot_hold_is_refused(hand, reason):
    with pytest.raises(Refusal, match=reason):
        exported(hand)


def test_limits_that_fall_are_refused():
    hand = preflop([DEEP] * 2, "B fold", limit=Limit(Game.FIXED_LIMIT, (100, 200)))
    written = record(hand.setup, hand.story, hand.board, settle(hand).stacks)
    with pytest.raises(Refusal, match="big_bet is less than small_bet"):
        finishing_stacks(written | {"big_bet": 50})
