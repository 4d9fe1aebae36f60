"""Hands that nobody followed: what stops being trusted, and how the dealer picks up again."""

import pytest
from django.utils import timezone

from floor import log_sentences
from floor.deals import known_stacks
from poker.hand.button import Positions
from poker.refusal import Refusal
from tables import seats
from tables.hands import missed_hands, stored_hands
from tables.seating import proposals
from tests.plays import DI_BUSTS_CY


def has_missed(night, number=1):
    table = night.table(number)
    last = stored_hands.latest(table)
    return missed_hands.at_table(night.tournament, table, last, timezone.now())


def pick_up(night, big_blind, stacks=None, **others):
    typed = {f"stacks-{night.entry(name).pk}": chips for name, chips in (stacks or {}).items()}
    return night.tap("pick_up", big_blind=night.entry(big_blind).pk, **typed, **others)


def fold_a_hand(night, table=1):
    night.tap("deal", table=table)
    while (turn := night.hand(table).turn) is not None:
        night.tap("act", table=table, verb="fold", player=turn)


def uncounted(night):
    return {name for name in night.stacks() if night.entry(name).is_uncounted}


def test_a_bust_that_nobody_followed_needs_a_pick_up_and_undo_takes_both_back(night):
    fold_a_hand(night)
    before = night.stacks()
    bust = night.do("bust", "Bo")
    assert has_missed(night)
    row = pick_up(night, "Ann", {"Ann": 2_500, "Cy": 500})
    assert log_sentences.sentence(row) == (
        "Table 1 picks up with Ann as the big blind, and 2 stacks counted"
    )
    assert (has_missed(night), uncounted(night), night.stacks()["Ann"]) == (False, {"Di"}, 2_500)
    night.tap("undo")
    assert (has_missed(night), uncounted(night)) == (True, set())
    night.undo(bust)
    assert (has_missed(night), night.stacks()) == (False, before)


def test_a_followed_bust_a_pause_and_a_long_hand_miss_nothing(night):
    night.tap("deal")
    for steps in DI_BUSTS_CY.split(",", 1):
        night.wait(9)
        night.play(steps)
    night.tap("knock_out")
    night.do("pause")
    night.wait(60)
    night.do("resume")
    night.wait(14)
    assert not has_missed(night)
    night.wait(2)
    assert has_missed(night)


@pytest.mark.parametrize(("minutes", "is_missed"), [(1, False), (3, True)])
def test_following_again_after_time_for_a_hand_needs_a_pick_up(night, minutes, is_missed):
    fold_a_hand(night)
    night.tap("stop_following")
    night.wait(minutes)
    night.tap("follow_hands")
    assert has_missed(night) == is_missed


@pytest.mark.parametrize(
    ("gone", "big_blind", "dead", "expected"),
    [
        ("", "Bo", {}, Positions(5, 1, 2)),
        ("Cy", "Di", {}, Positions(1, 2, 4)),
        ("Cy", "Di", {"dead_small_blind": True}, Positions(2, 3, 4)),
        ("Cy", "Ed", {"dead_button": True}, Positions(3, 4, 5)),
        ("Bo Cy", "Di", {"dead_small_blind": True, "dead_button": True}, Positions(2, 3, 4)),
        ("Bo Cy Ed", "Ann", {}, Positions(4, 4, 1)),
    ],
)
def test_the_big_blind_decides_the_next_hand(make_night, gone, big_blind, dead, expected):
    night = make_night("Ann Bo Cy Di Ed")
    for seat, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed"], 1):
        seats.occupied(night.tournament).filter(entry=night.entry(name)).update(number=seat)
    for name in gone.split():
        night.do("bust", name)
    pick_up(night, big_blind, **dead)
    for _ in range(2):  # A void hand leaves the pick-up as it was.
        night.tap("deal", asks_stacks=True)
        assert stored_hands.latest(night.table()).positions == expected
        night.tap("void_hand")


def test_what_cannot_be_true_is_refused_or_questioned(night):
    with pytest.raises(Refusal, match="Choose who is the big blind"):
        night.tap("pick_up")
    with pytest.raises(Refusal, match="small blind cannot be dead"):
        pick_up(night, "Bo", dead_small_blind=True)
    with pytest.raises(Refusal, match="Cy: "):
        pick_up(night, "Bo", {"Cy": "lots"})
    with pytest.raises(Refusal, match="1,000 more than the 4,000 in play"):
        pick_up(night, "Bo", {"Cy": 5_000})
    night.do("rebuy", "Cy", override=True)
    with pytest.raises(Refusal, match="has just changed this table"):
        pick_up(night, "Bo", {"Cy": 900}, had=4_000)
    pick_up(night, "Bo", {"Cy": 9_000}, override=True)
    assert night.stacks()["Cy"] == 9_000


def test_an_uncounted_player_is_never_all_in_or_out_by_the_old_record(night):
    pick_up(night, "Cy", {"Di": 1_500})
    night.tap("deal", asks_stacks=True)
    with pytest.raises(Refusal, match="more than all the chips in play"):
        night.play("Di fold, Ann raise 5000")
    night.tap("undo")
    night.play("Di raise 1500, Ann fold, Bo fold, Cy call, Di show AhAd, Cy show KhKd")
    night.play("deal 2c7d9h, deal Js, deal 3c")
    assert (night.stacks()["Di"], uncounted(night)) == (3_025, {"Ann", "Bo", "Cy"})
    with pytest.raises(Refusal, match="still has chips"):
        night.tap("knock_out")
    night.tap("reopen_hand")
    assert night.stacks()["Di"] == 1_500


def test_an_all_in_counts_the_stack_and_can_be_undone(night):
    pick_up(night, "Cy")
    night.tap("deal", asks_stacks=True)
    night.tap("count_all_in", "Di", chips=2_000)
    night.play("Ann fold, Bo fold")
    night.tap("count_all_in", "Cy", chips=250)
    night.play("Di show AhAd, Cy show KhKd, deal 2c7d9h, deal Js, deal 3c")
    assert (night.stacks()["Di"], night.stacks()["Cy"]) == (2_325, 0)
    while stored_hands.latest(night.table()):
        night.tap("undo")
    assert (set(night.stacks().values()), len(uncounted(night))) == ({1_000}, 4)


def test_a_count_makes_a_stack_known_until_it_is_undone(night):
    pick_up(night, "Cy", {"Ann": 1_200, "Bo": 800})
    assert known_stacks.latest(night.tournament, night.totals(), None) is None
    count = night.do("count_chips", stacks={str(night.entry("Cy").pk): 1_000})
    night.tap("set_stack", "Di", chips=1_000)
    assert uncounted(night) == set()
    night.tap("undo")
    night.undo(count)
    assert uncounted(night) == {"Cy", "Di"}


def test_a_program_that_deals_without_asking_plays_with_the_record(night):
    pick_up(night, "Cy")
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    assert night.stacks()["Cy"] == 0
    assert stored_hands.latest(night.table()).is_doubtful


def test_finishing_a_hand_that_was_left_does_not_make_the_stacks_current(night):
    night.tap("deal")
    night.play("Di fold")
    night.wait(45)
    night.play("Ann fold, Bo fold")
    assert has_missed(night)
    pick_up(night, "Di")
    assert not has_missed(night)


@pytest.mark.parametrize("how", ["goes quiet", "stops following"])
def test_entering_the_last_action_again_does_not_make_the_stacks_current(night, how):
    fold_a_hand(night)
    if how == "goes quiet":
        night.wait(30)
    else:
        night.tap("stop_following")
        night.wait(5)
        night.tap("follow_hands")
    night.tap("undo")
    night.play("Bo fold")
    assert has_missed(night)


def test_a_rebuy_with_chips_on_record_needs_a_pick_up_only_between_hands(night):
    night.tap("follow_hands")
    night.do("rebuy", "Ann", override=True)
    assert not has_missed(night)
    night.tap("deal")
    night.do("rebuy", "Bo", override=True)
    night.play(DI_BUSTS_CY)
    night.do("rebuy", "Cy", override=True)
    assert not has_missed(night)
    rebuy = night.do("rebuy", "Di", override=True)
    assert has_missed(night)
    night.undo(rebuy)
    assert not has_missed(night)


def test_a_first_count_that_the_chips_in_play_cannot_cover_is_questioned(night):
    pick_up(night, "Cy", {"Ann": 1_500})
    with pytest.raises(Refusal, match="36,000 more than the 4,000 in play"):
        night.tap("set_stack", "Di", chips=40_000, had=1_000)
    night.tap("deal", asks_stacks=True)
    with pytest.raises(Refusal, match="other players have 1,500 of the 4,000 in play"):
        night.tap("count_all_in", "Di", chips=2_501)
    assert "Di" in uncounted(night)
    night.tap("count_all_in", "Di", chips=2_501, override=True)
    assert night.stacks()["Di"] == 2_501


@pytest.mark.parametrize("how", ["stale", "uncounted", "left in a hand"])
def test_the_console_is_asked_for_a_disqualified_stack_that_may_be_wrong(night, how):
    fold_a_hand(night)
    if how == "uncounted":
        pick_up(night, "Cy")
    else:
        if how == "left in a hand":
            night.tap("deal")
        night.wait(16)
    with pytest.raises(Refusal, match="How many chips does Di have") as asked:
        night.do("penalise", "Di", rule=5, penalty="dq", asks_chips=True)
    assert asked.value.remedy == ("Take out the 1,000 on record", "as_recorded")


@pytest.mark.parametrize(
    ("minutes", "sent", "gone"),
    [
        (0, {"asks_chips": True}, 1_000),
        (16, {"asks_chips": True, "as_recorded": True}, 1_000),
        (16, {"asks_chips": True, "chips": 2_200}, 2_200),
        (16, {}, 1_000),
    ],
)
def test_a_disqualification_says_how_many_chips_leave_play(night, minutes, sent, gone):
    fold_a_hand(night)
    night.wait(minutes)
    assert f"{gone:,} chips leave play" in night.say("penalise", "Di", rule=5, penalty="dq", **sent)
    assert night.totals().chips == 4_000 - gone


@pytest.fixture
def uneven(make_night):
    """Table 1 has six players and follows its hands. Table 2 has four."""
    night = make_night("A B C D E F G H I J K L", table_size=6)
    fold_a_hand(night)
    night.do("bust", "K")
    night.do("bust", "L")
    return night


def test_a_pick_up_allows_for_the_chips_at_tables_that_are_up_to_date(uneven):
    with pytest.raises(Refusal, match="other players have 6,000 of the 12,000 in play"):
        pick_up(uneven, "G", {"G": 6_001}, table=2)
    pick_up(uneven, "G", {"G": 6_000}, table=2)
    uneven.wait(16)
    pick_up(uneven, "G", {"G": 6_001}, table=2)
    assert uneven.stacks()["G"] == 6_001


def mover(night):
    return proposals.current(night.tournament, seats.room(night.tournament)).entry


@pytest.mark.parametrize("how", ["stops following", "goes quiet"])
def test_balancing_asks_who_unless_the_button_is_known(uneven, how):
    assert mover(uneven) == uneven.entry("D").pk
    if how == "goes quiet":
        uneven.wait(16)
        uneven.do("pause")
    else:
        uneven.tap("stop_following")
    assert (mover(uneven), proposals.last_hands(uneven.tournament)) == (None, {})
    uneven.tap("follow_hands")
    pick_up(uneven, "B")
    assert mover(uneven) == uneven.entry("B").pk


def test_only_a_player_from_a_table_that_missed_hands_arrives_uncounted(uneven):
    uneven.do("swap", "A", other=uneven.entry("G").pk)
    assert uncounted(uneven) == {"G"}
