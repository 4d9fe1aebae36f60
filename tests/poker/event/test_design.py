from itertools import count, pairwise

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from poker.event import chips, forecast, stacks
from poker.event.chips import Chip
from poker.event.design import design, warnings
from poker.event.schedules import MINUTE_MS, Antes, Period
from poker.refusal import Refusal

USUAL = [Chip(25, "green"), Chip(100, "black"), Chip(500, "purple"), Chip(1_000, "yellow")]
VALUES = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1_000, 5_000, 25_000)
SETS = st.lists(
    st.builds(Chip, st.sampled_from(VALUES), st.just("red"), st.none() | st.integers(100, 900)),
    min_size=3,
    max_size=6,
    unique_by=lambda chip: chip.value,
).map(lambda found: sorted(found, key=lambda chip: chip.value))


def counted(*owned):
    return [chip._replace(owned=count) for chip, count in zip(USUAL, owned, strict=True)]


def levels(schedule):
    return [period for period in schedule if not period.is_break]


def is_made_of(amount, values):
    """Exactly, with no change given."""
    if not values:
        return amount == 0
    *smaller, biggest = values
    most = amount // biggest
    return any(
        is_made_of(amount - n * biggest, smaller) for n in range(most, max(-1, most - 30), -1)
    )


@given(SETS, st.integers(2, 40), st.integers(0, 20), st.integers(90, 600), st.sampled_from(Antes))
def test_every_design_is_payable_rising_and_on_time(chip_set, players, rebuys, minutes, antes):
    try:
        breakdown = stacks.propose(chip_set, players, rebuys)
    except Refusal:
        reject()
    stack = stacks.value(breakdown)
    assert all(4 * c.value <= stack and n * players <= (c.owned or 10**9) for c, n in breakdown)

    schedule = design(chip_set, stack=stack, stacks=players + rebuys, minutes=minutes, antes=antes)
    for position, period in enumerate(schedule):
        in_play = [chip.value for chip in chips.in_play(schedule, chip_set, position)]
        assert all(is_made_of(amount, in_play) for amount in period.amounts)
    for before, after in pairwise(levels(schedule)):
        assert before.big_blind < after.big_blind <= 2 * before.big_blind
        assert before.ante <= after.ante
    total = stack * (players + rebuys)
    end = next(i for i, period in enumerate(schedule) if period.big_blind * 20 >= total)
    assert (
        abs(sum(period.minutes for period in schedule[: end + 1]) - minutes) <= schedule[0].minutes
    )
    assert 25 <= stack / schedule[0].big_blind <= 100
    assert warnings(schedule, chip_set) == []


def test_the_worked_example():
    assert [count for _, count in stacks.propose(counted(160, 160, 80, 140), 20, 0)] == [8, 8, 4, 7]
    schedule = design(USUAL, stack=10_000, stacks=20, minutes=260, antes=Antes.NONE)
    played = levels(schedule[: forecast.last_position(schedule, 200_000) + 1])
    assert (len(played), played[0].big_blind, played[-1].big_blind) == (12, 100, 10_000)


def test_a_set_that_is_too_small_says_so():
    with pytest.raises(Refusal, match="too small for 40 players: it makes stacks for 25"):
        stacks.propose(counted(100, 400, 50, 50), 40, 0)
    few = counted(100, 400, 50, 50)
    assert "60 more green 25s" in stacks.shortages(few, stacks.propose(few, 20, 0), 20, 0)[0]
    bare = counted(160, 160, 80, 140)
    shortages = stacks.shortages(bare, stacks.propose(bare, 20, 3, 10_000), 20, 3)
    assert shortages == ["The set is too small for the rebuys: what is left makes 0 stacks."]
    with pytest.raises(Refusal, match="do not make handy stacks of 1,010"):
        stacks.propose(USUAL, 5, 0, 1_010)


@pytest.mark.parametrize("stack", [5_000, 10_500])
def test_a_stack_draws_on_every_kind_of_chip(stack):
    small = [Chip(value, "red", 100) for value in (5, 10, 25, 50, 100)]
    breakdown = stacks.propose(
        [*small, Chip(500, "blue", 50), Chip(1_000, "grey", 50)], 8, 0, stack
    )
    assert stacks.value(breakdown) == stack
    assert all(8 * count <= chip.owned for chip, count in breakdown)
    assert all(8 <= count <= 12 for _, count in breakdown[:2])


def test_too_little_time_is_refused():
    with pytest.raises(Refusal, match=r"needs at least \d+ minutes"):
        design(USUAL, stack=10_000, stacks=500, minutes=30, antes=Antes.NONE)


def test_the_editors_warnings():
    schedule = [Period(20, 25, 50), Period(10), Period(20, 75, 150, 10), Period(20, 50, 100)]
    assert warnings(schedule, USUAL) == [
        "Level 2: 10 cannot be paid with your chips.",
        "Level 2: the big blind more than doubles, from 50 to 150.",
        "Level 3: the big blind falls from 150.",
    ]


@given(st.integers(0, 8), st.integers(20, 500), st.integers(5, 400))
def test_a_new_plan_ends_on_the_minute_and_never_more_than_doubles(position, minutes, stacks_sold):
    schedule = design(USUAL, stack=10_000, stacks=20, minutes=260, antes=Antes.BIG_BLIND)
    total = 10_000 * stacks_sold
    try:
        rest = forecast.replan(schedule, position, total, minutes * MINUTE_MS)
    except Refusal:
        reject()
    planned = schedule[: position + 1] + rest
    assert forecast.minutes_after(planned, total, position) == minutes
    assert warnings(planned, USUAL) == []
    assert min(period.minutes for period in rest) >= 5


def test_the_chip_race_of_the_rulebook():
    assert chips.race([3, 2, 1, 1, 0, 3], old=25, new=100) == (10, 3, 50)
    assert chips.race([1], old=25, new=100, rescued=1) == (1, 0, 75)
    with pytest.raises(Refusal, match="nobody races more than 3"):
        chips.race([7], old=25, new=100)


def test_the_search_is_bounded_for_chips_with_no_common_factor(monkeypatch):
    primes = [Chip(value) for value in (101, 211, 307, 401, 503, 601, 701, 809, 907, 1_009)]
    weighed, weigh = count(), stacks._awkwardness

    def weigh_within_the_bound(*args):
        assert next(weighed) < 3 * stacks.MOST_TRIES
        return weigh(*args)

    monkeypatch.setattr(stacks, "_awkwardness", weigh_within_the_bound)
    assert stacks.value(stacks.break_down(100_000, primes, 9)) == 100_000
