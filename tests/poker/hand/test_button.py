from random import Random

import pytest

from poker.hand.button import Positions, dealt_in, first_positions, next_positions


@pytest.mark.parametrize(
    ("last", "occupied", "expected"),
    [
        pytest.param((1, 2, 3), [1, 2, 3, 4, 5], (2, 3, 4), id="nobody left"),
        pytest.param((1, 2, 3), [1, 2, 4, 5], (2, 3, 4), id="dead small blind"),
        pytest.param((2, 3, 4), [1, 2, 4, 5], (3, 4, 5), id="then a dead button"),
        pytest.param((1, 2, 3), [1, 3, 4, 5], (2, 3, 4), id="dead button"),
        pytest.param((9, 1, 4), [4, 5, 6, 9], (3, 4, 5), id="it moves over empty seats"),
        pytest.param((1, 2, 3), [2, 3], (3, 3, 2), id="heads-up, the button went"),
        pytest.param((1, 2, 3), [1, 3], (3, 3, 1), id="heads-up, the small blind went"),
        pytest.param((1, 2, 3), [1, 2], (2, 2, 1), id="heads-up, the big blind went"),
        pytest.param((1, 1, 5), [1, 3, 5], (4, 5, 1), id="a third joins heads-up"),
    ],
)
def test_the_next_hand(last, occupied, expected):
    assert next_positions(Positions(*last), occupied, 9) == expected


def test_the_first_hand():
    assert first_positions(7, [2, 4, 7]) == (7, 2, 4)
    assert first_positions(7, [2, 7]) == (7, 7, 2)


def test_a_newcomer_between_the_button_and_the_small_blind_waits():
    assert dealt_in(Positions(2, 5, 6), [1, 2, 3, 5, 6]) == [5, 6, 1, 2]


@pytest.mark.parametrize("seed", range(20))
def test_whoever_comes_and_goes_nobody_takes_the_big_blind_twice_or_misses_it(seed):
    rng, occupied = Random(seed), {1, 4, 6}
    positions = first_positions(1, occupied)
    for _ in range(200):
        changed = occupied ^ {rng.randint(1, 7)}
        occupied = changed if len(changed) > 1 else occupied
        last, positions = positions, next_positions(positions, occupied, 7)
        order = dealt_in(positions, occupied)
        passed = (positions.big_blind - last.big_blind) % 7
        assert passed
        assert not any((last.big_blind + i - 1) % 7 + 1 in occupied for i in range(1, passed))
        has_small_blind = positions.small_blind in occupied and len(occupied) > 2
        assert order.index(positions.big_blind) == has_small_blind
        assert len(order) >= min(len(occupied), 3)
