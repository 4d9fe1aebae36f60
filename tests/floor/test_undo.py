from collections import Counter
from random import Random

import pytest

from floor import log_sentences, undo_previews
from players import entries, placings
from poker.hand.limits import options
from poker.refusal import Refusal
from tables import seats
from tests.seeds import seeds


def test_a_command_is_undone_once_and_an_undo_never(night):
    rebuy = night.do("rebuy", "Ann")
    undone = night.undo(rebuy)
    assert log_sentences.sentence(undone) == "Undone: Ann rebuys"
    with pytest.raises(Refusal, match="already been undone"):
        night.undo(rebuy)
    with pytest.raises(Refusal, match="Do the thing again"):
        night.undo(undone)


def test_a_preview_calls_a_table_by_its_name(night):
    night.do("edit_table", table=1, name="Kitchen", seats=9)
    bust = night.do("bust", "Di")
    changes = undo_previews.of_undo(night.tournament, bust.sequence, night.origin())
    (after,) = [new for label, _, new in changes if label == "Di"]
    assert after.startswith("Kitchen, seat ")


def test_a_false_start(make_night):
    night = make_night(start=False)
    before = night.state()
    start = night.do("start")
    night.wait(3)
    night.undo(start)
    assert night.state() == before


def something(night, rng, guests):
    everyone = list(entries.field(night.tournament))
    who, table = rng.choice(everyone).name, rng.choice(list(seats.room(night.tournament)))
    pair = [entry.pk for entry in rng.sample(everyone, 2)]

    def act():
        if not night.table(table).hands.filter(status="open").exists():
            return night.tap(rng.choice(["deal", "deal", "knock_out"]), table=table)
        hand = night.hand(table)
        if hand.turn is None:
            return night.tap("act", table=table, verb="kill", player=rng.choice(hand.live))
        verb, amount = rng.choice(["fold", "call", "raise"]), options(hand).all_in
        return night.tap("act", table=table, verb=verb, player=hand.turn, amount=amount)

    return rng.choice(
        [
            *[lambda: night.do(rng.choice(["bust", "bust", "rebuy", "withdraw"]), who)] * 3,
            lambda: night.do("add_on_many", entries=pair, override=True),
            lambda: night.do(rng.choice(["give_chips", "set_starting_stack"]), who, chips=600),
            lambda: night.do(
                "invite", name=f"G{rng.randrange(4)}", reply=rng.choice(["yes", "no", "reserve"])
            ),
            lambda: night.do("enter", name=f"P{rng.randrange(12)}"),
            lambda: night.do("check_in", guest=rng.choice(guests), on_credit=rng.random() < 0.5),
            lambda: night.do(rng.choice(["move", "break_table"]), who, table=table),
            lambda: night.do(
                "penalise", who, rule=1, penalty=rng.choice(["5", "2 hands", "warning"])
            ),
            lambda: night.do(rng.choice(["start_hand_for_hand", "next_hand", "end_hand_for_hand"])),
            lambda: night.do("balance", who, step=rng.choice(["move", "final_table"]), table=table),
            lambda: night.do(rng.choice(["pause", "resume", "next_level", "add_time"]), seconds=60),
            lambda: night.do("undo", command=night.tournament.sequence - rng.randrange(8)),
            lambda: night.do("undo", command=rng.randrange(night.tournament.sequence)),
            lambda: night.tap(
                rng.choice(["undo", "void_hand", "rebuy_at_table", "misdeal", "reopen_hand"]),
                who,
                table=table,
            ),
            *[act] * 4,
        ]
    )()


@pytest.mark.parametrize("seed", seeds(3))
def test_whatever_is_done_and_undone_the_night_stays_whole(make_night, director, seed):
    night, rng = make_night("A B C D E", table_size=3, seed=seed), Random(seed)
    done, guests = Counter(), [night.invite(f"G{number}") for number in range(3)]
    for step in range(150):
        before = night.state()
        try:
            command = something(night, rng, guests)
            assert log_sentences.sentence(command)
            done[command.kind] += 1
        except Refusal:
            assert night.state() == before
        state, totals = night.state(), night.totals()
        # A winner has a place, and so no seat in the public state.
        assert night.chairs().keys() == night.stacks().keys() - night.places().keys()
        field = entries.field(night.tournament)
        free = sum(entry.bonus_chips + (entry.own_stack or 1_000) - 1_000 for entry in field)
        assert sum(state["prizes"]) == state["prize_pool"] == (totals.chips - free) * 2
        assert (state["status"] == "finished") == (totals.live == 1)
        out = [row.place for row in placings.current(night.tournament) if row.exit]
        assert len(out) == totals.entries - totals.live
        assert all(place == totals.live + 1 + sum(p < place for p in out) for place in out)
        if step % 15 == 0:
            for page in (
                f"/t/{night.code}/console/",
                f"/t/{night.code}/table/1/",
                f"/tv/{night.code}",
            ):
                assert director.get(page).status_code == 200
        if state["status"] == "finished" and step % 10 == 0:  # Little can happen after the end.
            night.undo(night.tournament.commands.filter(kind="bust", undone=False).latest("pk"))
        night.wait(0, 20)
    assert done.total() > 40, done
    assert min(done[kind] for kind in ("bust", "deal", "act", "undo")) >= 1, done
