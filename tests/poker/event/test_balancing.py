from random import Random

import pytest

from poker.event.balancing import Step, must_halt, propose, redraw
from poker.event.places import Exit, order_of_exits, places
from poker.event.seating import Layout, draw
from poker.hand.button import Positions


def table(number, seats, size=9, **rest):
    """Each entry is numbered for where it sits: 204 is table 2, seat 4."""
    seats = range(1, seats + 1) if isinstance(seats, int) else seats
    return Layout(number, size, {seat: 100 * number + seat for seat in seats}, **rest)


def test_the_next_big_blind_moves_to_the_seat_that_takes_it_soonest():
    played = Positions(1, 2, 3)
    proposal = propose([table(1, 8, last_hand=played), table(2, [1, 2, 3, 6, 8], last_hand=played)])
    assert (proposal.entry, proposal.to.number, proposal.seat) == (104, 2, 4)


def test_a_locked_player_is_passed_over():
    long = table(1, 8, last_hand=Positions(1, 2, 3), locked=frozenset({104}))
    assert propose([long, table(2, 5)]).entry == 105


def test_nobody_is_moved_into_the_small_blind():
    short = table(2, [1, 2, 4], size=4, last_hand=Positions(1, 2, 3))
    assert propose([table(1, 9), short]) is None


def test_a_small_table_that_is_full_needs_nobody():
    assert propose([table(1, 9), table(2, 4, size=4)]) is None


def test_the_table_with_a_lock_is_the_last_to_break():
    room = [table(1, 6), table(2, 6), table(3, 5, locked=frozenset({301}))]
    assert (propose(room).step, propose(room).table.number) == (Step.BREAK, 2)


@pytest.mark.parametrize(
    ("size", "final", "merges_at"), [(9, None, 9), (8, 9, 9), (6, 7, 7), (10, 9, 9)]
)
def test_the_final_table(size, final, merges_at):
    def room(players):
        return [table(1, players - players // 2, size), table(2, players // 2, size)]

    assert propose(room(merges_at + 1), final_size=final) is None
    proposal = propose(room(merges_at), final_size=final)
    seats = [chair.seat for chair in redraw(proposal.table, room(merges_at), Random(1)).values()]
    assert (proposal.step, seats) == (Step.FINAL_TABLE, list(range(1, merges_at + 1)))


@pytest.mark.parametrize(("short", "halts"), [(5, True), (6, False)])
def test_a_table_three_below_the_fullest_halts(short, halts):
    assert bool(must_halt([table(1, 8), table(2, short)])) == halts


def test_a_draw_keeps_locks_avoids_blocks_and_evens_out_mixed_tables():
    room = [table(1, [4], 4, locked=frozenset({104})), table(2, [], 10, blocked=frozenset({1, 2}))]
    chairs = draw([104, *range(10)], room, Random(1), new_size=9)
    assert chairs[104] == (1, 4)
    assert sorted(chairs.values()) == [(1, s) for s in range(1, 5)] + [(2, s) for s in range(3, 10)]


def test_in_one_hand_for_hand_round_tables_tie_and_stacks_decide_within_one():
    exits = [
        Exit(1, 5, 0),
        Exit(2, 11, 900, 10, 1),
        Exit(3, 11, 400, 10, 1),
        Exit(4, 12, 50, 10, 2),
    ]
    assert places(9, order_of_exits(exits)) == {1: 9, 3: 8, 2: 6, 4: 6}
