from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker.event import deals
from poker.event.settling import Transfer, settle
from poker.refusal import Refusal

STACKS, PRIZES = [100_000, 70_000, 50_000, 20_000], [200_00, 120_00, 80_00, 50_00]


def test_the_known_answers():
    assert deals.icm(STACKS, PRIZES) == [140_84, 123_80, 108_96, 76_40]
    assert deals.chip_chop(STACKS, PRIZES) == [154_17, 122_92, 102_08, 70_83]
    assert deals.even(STACKS[::-1], PRIZES, 5_00) == [110_00, 110_00, 115_00, 115_00]


@given(st.lists(st.integers(1, 10**7), min_size=2, max_size=5), st.data())
def test_icm_agrees_with_every_finishing_order_worked_out_in_fractions(stacks, data):
    prizes = data.draw(st.lists(st.integers(1, 10**9), min_size=1, max_size=len(stacks)))
    prizes.sort(reverse=True)
    exact = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            chance *= Fraction(stacks[player], sum(stacks[p] for p in order[place:]))
        for player, prize in zip(order, prizes, strict=False):
            exact[player] += chance * prize
    assert all(abs(a - b) < 1 for a, b in zip(deals.icm(stacks, prizes), exact, strict=True))
    for method in deals.METHODS.values():
        assert sum(method(stacks, prizes, data.draw(st.sampled_from([1, 500])))) == sum(prizes)


def test_icm_has_a_limit_on_the_number_of_players():
    assert deals.icm([5] * 15, [15] * 15) == [15] * 15
    assert deals.icm([5] * 30, [60, 30]) == [3] * 30
    with pytest.raises(Refusal, match="up to 15 players"):
        deals.icm([5] * 16, [16] * 16)


@given(st.lists(st.integers(-500, 500), max_size=12))
def test_settling_pays_everyone_in_fewer_transfers_than_there_are_people(amounts):
    owed = dict(enumerate([*amounts, -sum(amounts)]))
    transfers = settle(owed)
    assert len(transfers) < max(1, sum(map(bool, owed.values())))
    for payer, payee, amount in transfers:
        assert owed[payer] <= -amount < 0 < amount <= owed[payee]
        owed[payer] += amount
        owed[payee] -= amount
    assert not any(owed.values())


def test_a_debt_that_equals_a_credit_is_one_transfer():
    assert Transfer(2, 4, 20) in settle({1: -50, 2: -20, 3: 45, 4: 20, 5: 5})
