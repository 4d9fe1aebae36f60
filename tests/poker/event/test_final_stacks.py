"""The starting stacks of a league's final."""

from random import Random

import pytest

from poker.event.chips import Chip, can_pay
from poker.event.final_stacks import RULES, allot, payable

CHIPS = [Chip(25), Chip(100), Chip(500)]
# The third is ranked fourth, because somebody above has not qualified. The last two tie.
STANDINGS = [(1, 90), (2, 70), (4, 40), (5, 10), (5, 10)]


@pytest.mark.parametrize(
    ("rule", "places", "stacks"),
    [
        ("points", 4, [10_000, 7_775, 4_450, 2_000, 2_000]),  # 7,777.8 and 4,444.4
        ("rank", 4, [10_000, 7_325, 4_675, 2_000, 2_000]),  # steps of 2,666.7
        ("rank", 5, [10_000, 8_000, 6_000, 4_000, 4_000]),
        ("rank", 2, [10_000, 2_000, 2_000, 2_000, 2_000]),
        ("equal", 4, [10_000] * 5),
    ],
)
def test_each_rule(rule, places, stacks):
    assert allot(rule, STANDINGS, places=places, most=10_000, least=2_000, chips=CHIPS) == stacks


def test_stacks_are_equal_if_nobody_has_points():
    assert (
        allot("points", [(1, 0), (2, -5)], places=2, most=500, least=25, chips=CHIPS) == [500] * 2
    )


def test_rounding_skips_what_the_chips_cannot_make():
    chips = [Chip(20), Chip(50)]
    assert [payable(amount, chips) for amount in (0, 14, 30, 45, 74)] == [20, 20, 40, 50, 70]


@pytest.mark.parametrize("rule", RULES)
def test_stacks_can_be_paid_and_never_rise_down_the_table(rule):
    rng = Random(20)
    for _ in range(200):
        chips = [Chip(value) for value in sorted(rng.sample([5, 20, 25, 50, 100, 1_000], 2))]
        points = sorted((rng.randint(-20, 90) for _ in range(8)), reverse=True)
        table = [(points.index(each) + 1, each) for each in points]
        most = rng.randint(1, 30_000)
        stacks = allot(rule, table, places=rng.randint(1, 8), most=most, least=1, chips=chips)
        assert stacks == sorted(stacks, reverse=True)
        assert all(stack > 0 and can_pay(stack, chips) for stack in stacks)
