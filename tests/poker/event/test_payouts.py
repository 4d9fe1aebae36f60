import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker.event.payouts import pay_the_bubble, prizes, winnings
from poker.event.places import places
from poker.refusal import Refusal


@pytest.mark.parametrize(
    ("pool", "field", "expected"),
    [
        (80_00, 4, [80_00]),
        (120_00, 6, [80_00, 40_00]),
        (200_00, 10, [100_00, 60_00, 40_00]),
        (400_00, 18, [180_00, 110_00, 70_00, 40_00]),
        (460_00, 20, [205_00, 115_00, 70_00, 45_00, 25_00]),
        (750_00, 10, [375_00, 225_00, 150_00]),
        (250_00, 10, [125_00, 75_00, 50_00]),
        (0, 9, []),
    ],
)
def test_the_ladder(pool, field, expected):
    assert prizes(pool, field) == expected


@given(st.integers(1, 10**7), st.integers(1, 2_000))
def test_prizes_add_up_to_the_pool_and_never_rise(buy_in, field):
    ladder = prizes(buy_in * field, field)
    assert sum(ladder) == buy_in * field
    assert ladder == sorted(ladder, reverse=True)
    assert 0 < len(ladder) <= field


def test_players_out_together_rank_by_stack_or_tie():
    exits = {10: (1, 0), 11: (2, 500), 12: (2, 500), 13: (2, 900)}
    assert places(5, exits) == {10: 5, 11: 3, 12: 3, 13: 2}


def test_those_who_tie_pool_their_prizes():
    assert winnings([900, 500, 301], {7: 1, 8: 2, 9: 2, 6: 4}) == {7: 900, 8: 401, 9: 400, 6: 0}


def test_rounding_to_tens_pays_460_and_not_470():
    assert prizes(460, 20, note=10) == [210, 110, 70, 50, 20]


@given(
    st.integers(1, 10**7),
    st.lists(st.integers(1, 10_000), min_size=1, max_size=12),
    st.sampled_from([None, 1, 500, 2_000]),
)
def test_a_hosts_own_ladder_adds_up_never_rises_and_is_in_notes(pool, own, note):
    ladder = prizes(pool, 9, sorted(own, reverse=True), note)
    assert (sum(ladder), ladder) == (pool, sorted(ladder, reverse=True))
    assert len(ladder) <= 9
    assert not any(prize % (note or 1) for prize in ladder[1:])


def test_the_bubble_is_paid_out_of_the_top_prizes():
    assert pay_the_bubble([180, 110, 70, 40], 20) == [160, 110, 70, 40, 20]
    assert pay_the_bubble([60, 50, 40], 30) == [40, 40, 40, 30]
    with pytest.raises(Refusal, match="no more than the last prize"):
        pay_the_bubble([180, 110, 70, 40], 50)
