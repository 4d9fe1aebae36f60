"""Which chip a split pot is divided in."""

from collections import Counter
from random import Random

import pytest

from poker.hand.cards import parse_cards
from poker.hand.limits import options
from poker.hand.play import act, replay, yet_to_show
from poker.hand.questions import Stake, split_all_in
from poker.hand.showdown import settle
from poker.hand.state import Action, Phase, Verb
from tests.poker.hand.tables import preflop, setup

BROADWAY = "deal AsKdQc, deal Jh, deal Ts"
SHOWDOWN = f"A show 2c3d, B show 2d3c, {BROADWAY}"
VALUES = (5, 25, 100, 500, 1_000)


@pytest.mark.parametrize(("each", "chip"), [(1_200, 500), (1_200, 1_000), (4_525, 100)])
def test_two_equal_bets_are_shared_equally(each, chip):
    hand = preflop([each] * 2, f"B raise {each}, A call, {SHOWDOWN}", 500, 1_000, chip=chip)
    assert settle(hand).stacks == (each, each)


@pytest.mark.parametrize(
    ("each", "smaller", "shares"),
    [
        (1_500, (25, 100), (2_500, 2_000)),
        (1_300, (25, 100), (2_000, 1_900)),
        (1_250, (25, 100), (1_875, 1_875)),
        (1_250, (50, 100), (1_900, 1_850)),
    ],
)
def test_a_chip_that_was_coloured_up_counts_again_once_it_is_bet(each, smaller, shares):
    script = f"C raise {each}, A call, B call, C muck, {SHOWDOWN}".replace("muck", "overruled muck")
    hand = preflop([each] * 3, script, 500, 1_000, chip=500, smaller_chips=smaller)
    assert settle(hand).awards[0].shares == shares


def play_to_a_tie(hand, bet_in, rng):
    """Everyone who shows plays the board."""
    holes = iter(parse_cards("2c 3d 2d 3c 4c 5d 4d 5c 6c 7d 6d 7c"))
    streets = map(parse_cards, ("AsKdQc", "Jh", "Ts"))
    while hand.phase is not Phase.OVER:
        if hand.phase is Phase.BETTING:
            may = options(hand)
            amount = may.nearest(may.smallest + bet_in * rng.randrange(30))
            choices = [Action(Verb.CALL if may.to_call else Verb.CHECK, may.player)] * 5
            choices += [Action(Verb.FOLD, may.player)] * bool(may.to_call)
            choices += [Action(Verb.RAISE, may.player, amount)] * (not may.closed)
            action = rng.choice(choices)
        elif hand.phase is Phase.SHOWDOWN and (waiting := yet_to_show(hand)):
            action = Action(Verb.SHOW, waiting[0], cards=(next(holes), next(holes)))
        else:
            action = Action(Verb.DEAL, cards=next(streets))
        hand = act(hand, action)
    return hand


def test_shares_are_as_even_as_the_chips_that_were_bet_allow():
    rng, seen = Random(15), Counter()
    for _ in range(600):
        chip = rng.choice(VALUES[1:])
        smaller = tuple(value for value in VALUES if value < chip)
        bet_in = rng.choice([chip, *smaller])
        stacks = [2 * chip + bet_in * rng.randint(1, 90) for _ in range(rng.randint(2, 6))]
        ante = rng.choice([0, 2 * chip])
        dealt = setup(stacks, chip, 2 * chip, bb_ante=ante, chip=chip, smaller_chips=smaller)
        hand = play_to_a_tie(replay(dealt), bet_in, rng)
        bets = [event.chips for event in hand.story]
        unit = max(v for v in (*smaller, chip) if not any(bet % v for bet in bets))
        result = settle(hand)
        assert sum(result.stacks) == sum(stacks)
        for award in (award for award in result.awards if len(award.winners) > 1):
            divides = award.amount % (unit * len(award.winners)) == 0
            assert sum(award.shares) == award.amount
            assert not any(share % unit for share in award.shares)
            assert list(award.shares) == sorted(award.shares, reverse=True)
            assert award.shares[0] - award.shares[-1] == (0 if divides else unit)
            seen[divides, unit < chip] += 1
    assert len(seen) == 4
    assert min(seen.values()) > 20


def test_split_agrees_with_a_hand_that_was_followed():
    rng, shared = Random(16), 0
    for _ in range(200):
        stacks = [rng.choice(VALUES) * rng.randint(1, 9) + 1_000 for _ in range(rng.randint(2, 6))]
        chips = {"chip": 500, "smaller_chips": VALUES[:3]}
        hand = replay(setup(stacks, 500, 1_000, **chips))
        while hand.turn is not None:
            may = options(hand)
            verb = Verb.RAISE if not may.closed else Verb.CALL if may.to_call else Verb.CHECK
            hand = act(hand, Action(verb, may.player, may.all_in))
        hand = play_to_a_tie(hand, 500, rng)
        stakes = [Stake("", p.paid, not p.stack, cards=p.shown) for p in hand.players]
        awards = split_all_in(stakes, hand.known_board, **chips).awards
        assert tuple(awards) == settle(hand).awards
        shared += sum(len(award.winners) > 1 for award in awards)
    assert shared > 300
