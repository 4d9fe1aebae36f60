"""One tap at the door enters a guest, takes their buy-in and seats them."""

from collections import Counter

import pytest

from players.money import cash_box
from poker.event.settling import BOX, HOST
from poker.refusal import Refusal
from tables import seats
from tables.seating import proposals


def expecting(make_night, guests="Ann Bo Cy", names="", **settings):
    night = make_night(names, start=False, **settings)
    for name in crowd(guests) if isinstance(guests, int) else guests.split():
        night.invite(name)
    return night


def crowd(size):
    return [f"G{number}" for number in range(size)]


def come(night, name, **arguments):
    return night.do("check_in", guest=night.guest(name).pk, **arguments)


def says(night, name, **arguments):
    return night.say("check_in", guest=night.guest(name).pk, **arguments)


def debts(night):
    owed = cash_box.unpaid(night.tournament) if night.tournament.keeps_cash_box else {}
    return {n: owed[p] for n in night.stacks() if (p := night.entry(n).player_id) in owed}


def accounts(night):
    held = cash_box.in_hand(night.tournament)
    return held[BOX], held[HOST]


def sizes(night):
    return sorted(Counter(chair.table for chair in night.chairs().values()).values())


def proposal(night):
    return proposals.current(night.tournament, seats.room(night.tournament))


def test_a_guest_is_entered_paid_and_seated(make_night):
    night = expecting(make_night)
    said = says(night, "Ann")
    seat = night.chairs()["Ann"].seat
    assert said == f"Ann: table 1, seat {seat}. 1,000 chips. Paid $20 in cash"
    assert says(night, "Bo", method="transfer").endswith("Paid $20 by transfer")
    assert says(night, "Cy", on_credit=True).endswith("$20 is on credit")
    assert (night.totals().pool, accounts(night)) == (60_00, (20_00, 20_00))
    assert debts(night) == {"Cy": 20_00}


def test_a_second_check_in_is_refused(make_night):
    night = expecting(make_night)
    for name in ("Ann", "Bo", "Cy"):
        come(night, name)
    with pytest.raises(Refusal, match="Ann is already here"):
        come(night, "Ann")
    night.do("start")
    night.do("bust", "Ann")
    with pytest.raises(Refusal, match="Ann has played and is out"):
        come(night, "Ann")
    assert accounts(night) == (60_00, 0)


def test_another_nights_guest_is_refused(make_night):
    stranger, night = expecting(make_night).guest("Ann").pk, expecting(make_night)
    for guest in (stranger, 10**30):
        with pytest.raises(Refusal, match="has no guest"):
            night.do("check_in", guest=guest)


@pytest.mark.parametrize(("on_credit", "owed"), [(True, {"Ann": 20_00}), (False, {})])
def test_those_who_came_before_anybody_tracked_payments_stay_paid(make_night, on_credit, owed):
    night = expecting(make_night, names="Di Ed")
    assert says(night, "Ann", on_credit=on_credit).endswith("came earlier counts as paid")
    assert debts(night) == owed
    night.undo(night.tournament.commands.latest("sequence"))
    assert cash_box.is_untracked(night.tournament)
    assert set(night.chairs()) == {"Di", "Ed"}


def test_undoing_the_first_check_in_leaves_later_ones_as_they_are(make_night):
    night = expecting(make_night, names="Di")
    first = come(night, "Ann")
    come(night, "Bo", on_credit=True)
    before = night.chairs()
    night.undo(first)
    assert (debts(night), accounts(night)) == ({"Bo": 20_00}, (20_00, 0))
    assert night.chairs() == {name: before[name] for name in ("Di", "Bo")}
    come(night, "Ann")
    assert accounts(night) == (40_00, 0)


@pytest.mark.parametrize(("kind", "arguments"), [("owe", {}), ("withdraw", {"refund": True})])
def test_an_undo_never_takes_a_payment_back_twice(make_night, kind, arguments):
    night = expecting(make_night)
    arrival = come(night, "Ann")
    later = night.do(kind, "Ann", **arguments)
    with pytest.raises(Refusal, match="Undo that first"):
        night.undo(arrival)
    night.undo(later)
    night.undo(arrival)
    assert (accounts(night), night.totals().entries) == ((0, 0), 0)


def test_a_buy_in_that_was_never_refunded_is_not_taken_again(make_night):
    night = expecting(make_night)
    come(night, "Ann")
    night.do("withdraw", "Ann")
    assert says(night, "Ann").endswith("1,000 chips. $20 was paid earlier")
    assert (debts(night), accounts(night)) == ({}, (20_00, 0))


def test_a_box_that_was_put_away_stays_away(make_night):
    night = expecting(make_night)
    come(night, "Ann")
    night.do("close_cash_box")
    come(night, "Bo")
    with pytest.raises(Refusal, match="has been put away"):
        come(night, "Cy", on_credit=True)
    night.do("open_cash_box")
    assert (debts(night), accounts(night)) == ({}, (40_00, 0))


def test_a_free_night_needs_no_cash_box(make_night):
    night = expecting(make_night, buy_in=0)
    assert says(night, "Ann", on_credit=True).endswith("1,000 chips")
    assert cash_box.is_untracked(night.tournament)


def test_a_late_guest_gets_the_terms_of_a_late_entry(make_night):
    late = {"late_entry": {"price": 25_00, "chips": 800, "until": 1}}
    night = expecting(make_night, names="Di Ed", offers=late)
    night.do("start")
    assert "800 chips. Paid $25 in cash" in says(night, "Ann")
    night.wait(21)
    with pytest.raises(Refusal, match="closed after level 1"):
        come(night, "Bo")
    assert says(night, "Bo", override=True).endswith("by override")


@pytest.mark.parametrize("seed", range(3))
def test_tables_fill_evenly_and_nobody_moves(make_night, seed):
    night, before = expecting(make_night, 20, seed=seed), {}
    for count, name in enumerate(crowd(20), 1):
        come(night, name)
        assert before.items() < (before := night.chairs()).items()
        assert len(sizes(night)) == min(count, 3)
        assert max(sizes(night)) - min(sizes(night)) <= 1
        assert proposal(night) is None
    night.do("start")
    assert (night.chairs(), proposal(night)) == (before, None)


def test_the_first_guest_may_draw_any_table_and_any_seat(make_night):
    night, drawn = expecting(make_night, 6, table_size=3), set()
    for _ in range(40):
        arrival = come(night, "G0")
        drawn.add(night.chairs()["G0"])
        night.undo(arrival)
    assert drawn == {(table, seat) for table in (1, 2) for seat in (1, 2, 3)}


@pytest.mark.parametrize("how", ["walk_in", "enter"])
def test_one_more_than_expected_opens_a_table_and_proposes_a_move(make_night, how):
    night = expecting(make_night, 9)
    for name in crowd(9):
        come(night, name)
    before = night.chairs()
    night.do(how, name="Zed")
    assert before.items() < night.chairs().items()
    assert (sizes(night), proposal(night).step) == ([1, 9], "move")


def test_added_players_are_spread_over_the_tables_too(make_night):
    night = expecting(make_night, 2)
    come(night, "G0")
    chair = night.chairs()["G0"]
    night.do("enter_many", names="\n".join(f"New{number}" for number in range(11)))
    assert (sizes(night), night.chairs()["G0"]) == ([6, 6], chair)


def test_if_fewer_come_the_start_proposes_a_break_that_moves_one_table(make_night):
    night = expecting(make_night, 14)
    for name in crowd(7):
        come(night, name)
    before = night.chairs()
    assert proposal(night) is None
    night.do("start")
    asked = proposal(night)
    assert (night.chairs(), asked.step, len(asked.table.taken)) == (before, "break", 3)
    night.do("balance", step="break", table=asked.table.number)
    assert (sizes(night), len(before.items() & night.chairs().items())) == ([7], 4)


def test_the_final_table_is_still_drawn(make_night):
    night = expecting(make_night, 10)
    for name in crowd(10):
        come(night, name)
    night.do("start")
    night.do("bust", "G0")
    assert proposal(night).step == "final_table"


def test_with_too_few_tables_a_guest_waits(make_night):
    night = expecting(make_night, table_size=2, most_tables=1)
    come(night, "Ann")
    come(night, "Bo")
    assert says(night, "Cy").startswith("Cy: waiting for a seat")


def test_a_walk_in_is_matched_to_guests_and_regulars(make_night):
    make_night("René Di")
    night = expecting(make_night, "Zoë")
    assert night.say("walk_in", name="zoe").startswith("Zoë: table 1")
    assert night.say("walk_in", name="Rene", on_credit=True).startswith("René: table 1")
    assert night.say("walk_in", name="Newt").startswith("Newt: table 1")
    assert debts(night) == {"René": 20_00}
    with pytest.raises(Refusal, match="Zoë is already here"):
        come(night, "Zoë")
    with pytest.raises(Refusal, match="Newt has already entered"):
        night.do("walk_in", name="Newt")


def test_a_walk_in_with_part_of_a_guests_name_is_questioned(make_night):
    night = expecting(make_night, "")
    night.invite("Milo Kay")
    with pytest.raises(Refusal, match="Milo Kay is on the guest list, and you typed Milo"):
        night.do("walk_in", name="Milo")
    night.do("walk_in", name="Milo", namesake=True)
    come(night, "Milo Kay")
    assert set(night.chairs()) == {"Milo", "Milo Kay"}


def test_an_early_guest_is_handed_the_bonus_and_undo_takes_it_back(make_night):
    night = expecting(make_night, early_bonus=100, early_until="20:30")
    assert "1,000 chips and 100 for being early. Paid" in says(night, "Ann")
    night.undo(come(night, "Bo"))
    night.wait(31)
    assert "1,000 chips. Paid" in says(night, "Cy")
    assert (night.stacks(), night.totals().chips) == ({"Ann": 1_100, "Cy": 1_000}, 2_100)


def test_a_place_is_kept_for_each_yes_until_the_start(make_night):
    night = expecting(make_night, "Ann Bo Cy Di", offers={"late_entry": {"limit": 3}})
    come(night, "Ann")
    with pytest.raises(Refusal, match="kept for a guest who said yes"):
        come(night, "Di")
    with pytest.raises(Refusal, match="kept for a guest who said yes"):
        night.do("walk_in", name="Zed")
    assert says(night, "Di", override=True).endswith("by override")
    night.undo(night.tournament.commands.latest("sequence"))
    come(night, "Bo")
    night.do("start")
    come(night, "Di")
    with pytest.raises(Refusal, match="limited to 3 players"):
        come(night, "Cy")


def test_a_smaller_table_unseats_only_those_whose_seat_has_gone(make_night):
    night = expecting(make_night, 9)
    for name in crowd(9):
        come(night, name)
    kept = {name: chair for name, chair in night.chairs().items() if chair.seat <= 7}
    assert night.say("edit_table", table=1, seats=7).count("is waiting for a seat") == 2
    assert (night.chairs(), proposal(night).step) == (kept, "seat_waiting")
    night.do("balance", step="seat_waiting")
    assert sizes(night) == [1, 7]


def test_seventeen_who_never_answered_are_seated_evenly(make_night):
    night = make_night("", start=False)
    for name in crowd(17):
        night.invite(name, "none")
    for name in crowd(17):
        come(night, name)
        assert proposal(night) is None
        assert sizes(night)[-1] <= (len(night.chairs()) + 1) // 2
    assert sizes(night) == [8, 9]
