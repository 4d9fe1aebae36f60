from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from poker.event.seating import Layout, draw, free_chair


@given(st.integers(1, 200), st.integers(2, 10), st.integers())
def test_a_draw_seats_everyone_once_over_the_fewest_even_tables(field, size, seed):
    chairs = draw(range(field), [], Random(seed), new_size=size)
    counts = Counter(chair.table for chair in chairs.values()).values()
    assert len(set(chairs.values())) == field
    assert max(chair.seat for chair in chairs.values()) <= size
    assert max(counts) - min(counts) <= 1
    assert (len(counts) - 1) * size < field


def test_a_draw_is_fair():
    rng = Random(1)
    seats = Counter(draw(range(6), [], rng, new_size=3)[0] for _ in range(6_000))
    assert len(seats) == 6
    assert all(900 < count < 1_100 for count in seats.values())


def test_a_latecomer_goes_to_the_shortest_table_in_play():
    room = [Layout(1, 4, {1: 1, 2: 2, 3: 3}), Layout(2, 4, {1: 4, 3: 5}), Layout(3, 4, {})]
    assert {free_chair(room, Random(seed)) for seed in range(30)} == {(2, 2), (2, 4)}
