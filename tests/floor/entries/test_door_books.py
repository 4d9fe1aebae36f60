"""Whatever happens at the door, nobody moves and the box holds what was handed over."""

from collections import Counter
from random import Random

import pytest

from players.money import cash_box
from poker.event.settling import BOX, HOST
from poker.refusal import Refusal
from tests.seeds import seeds

NAMES = [f"G{number}" for number in range(12)]


@pytest.mark.parametrize("seed", seeds(3))
def test_a_random_door(make_night, seed):
    night, rng = make_night("", start=False, table_size=4, seed=seed), Random(seed)
    guests = [night.invite(name, rng.choice(["yes", "yes", "maybe", "no"])) for name in NAMES[:9]]
    handed_over, done = {}, Counter()  # by command: the account that the buy-in went to

    for step in range(60):
        account, way = rng.choice(
            [(BOX, {}), (HOST, {"method": "transfer"}), ("owed", {"on_credit": True})]
        )
        kind, arguments = rng.choice(
            [
                *[("check_in", {"guest": rng.choice(guests)} | way)] * 3,
                ("walk_in", {"name": rng.choice(NAMES)} | way),
                ("invite", {"name": rng.choice(NAMES), "reply": rng.choice(["yes", "no"])}),
                *[("undo", {"command": rng.choice([*handed_over, 0])})] * 2,
                *[("start", {})] * (step > 40),
            ]
        )
        before = night.chairs()
        try:
            command = night.do(kind, **arguments)
        except Refusal:
            continue
        done[kind] += 1
        if kind in ("check_in", "walk_in"):
            handed_over[command.sequence] = account
        elif kind == "undo":
            del handed_over[arguments["command"]]

        tournament, after = night.tournament, night.chairs()
        assert all(after[name] == before[name] for name in before.keys() & after.keys())
        assert len(set(after.values())) == len(handed_over) == night.totals().entries
        held, counted = cash_box.in_hand(tournament), Counter(handed_over.values())
        owed = cash_box.unpaid(tournament).total() * tournament.keeps_cash_box
        assert [held[BOX], held[HOST], owed] == [20_00 * counted[a] for a in (BOX, HOST, "owed")]
    assert min(done[kind] for kind in ("check_in", "walk_in", "undo")) >= 1, done
