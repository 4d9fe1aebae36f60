import pytest

from poker.event.schedules import Period
from poker.refusal import Refusal
from tables.hands import stored_hands
from tests.plays import DI_BUSTS_CY, RUN_OUT, bets


def test_a_hand_posts_the_blinds_and_the_next_moves_the_button(night):
    night.tap("deal")
    assert bets(night) == {"Bo": 25, "Cy": 50}
    night.play("Di fold, Ann fold, Bo fold")
    assert night.stacks() == {"Ann": 1_000, "Bo": 975, "Cy": 1_025, "Di": 1_000}
    night.tap("deal")
    assert bets(night) == {"Cy": 25, "Di": 50}


def test_the_dealer_can_place_the_button(night):
    night.tap("deal", button=3)
    assert bets(night) == {"Di": 25, "Ann": 50}


@pytest.mark.parametrize(("antes", "pot"), [("every_player", 400), ("big_blind", 325)])
def test_antes(make_night, antes, pot):
    night = make_night(schedule=[Period(20, 100, 200, 25)], antes=antes)
    night.tap("deal")
    assert night.hand().pot == pot


def test_equal_blinds_heads_up(make_night):
    night = make_night("Ann Bo", schedule=[Period(20, 25, 25)])
    night.tap("deal")
    night.play("Ann check, Bo check, deal, Bo check")
    assert night.hand().setup.names[night.hand().turn] == "Ann"


def test_a_new_level_governs_the_next_hand(night):
    night.wait(19, 58)
    night.tap("deal")
    night.wait(0, 5)
    night.play("Di raise 100, Ann fold, Bo fold, Cy fold")
    night.tap("deal")
    assert bets(night) == {"Cy": 50, "Di": 100}


def test_a_penalised_player_posts_and_is_folded_and_the_blinds_pass_them_as_usual(make_night):
    night = make_night("Ann Bo Cy")
    night.do("penalise", "Cy", rule=1)
    big_blinds = []
    for first_to_fold in ("Ann", "Bo", "Ann"):
        night.tap("deal")
        big_blinds.append(max(bets(night), key=bets(night).get))
        night.play(f"{first_to_fold} fold")
    assert big_blinds == ["Cy", "Ann", "Bo"]
    assert night.stacks()["Cy"] == 1_000 - 50 - 25


def test_a_hand_with_one_player_present_settles_as_it_is_dealt(make_night):
    night = make_night("Ann Bo")
    night.do("penalise", "Bo", rule=1)
    night.tap("deal")
    assert night.stacks() == {"Ann": 1_050, "Bo": 950}
    night.tap("undo")
    assert night.stacks() == {"Ann": 1_000, "Bo": 1_000}


def test_nobody_is_out_until_the_dealer_records_it(night):
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    assert night.places() == {}
    with pytest.raises(Refusal, match="Cy has no chips"):
        night.tap("deal")
    night.tap("knock_out")
    night.tap("deal")
    assert (night.places(), bets(night)) == ({"Cy": 4}, {"Di": 50})


@pytest.mark.parametrize(
    ("antes", "cy_has", "places"),
    [
        ("every_player", 550, {"Bo": 4, "Cy": 3}),
        ("every_player", 500, {"Bo": 3, "Cy": 3}),
        ("big_blind", 550, {"Bo": 3, "Cy": 4}),
    ],
)
def test_two_out_in_one_hand_rank_by_starting_stack(make_night, antes, cy_has, places):
    night = make_night(schedule=[Period(20, 50, 100, 100)], antes=antes)
    night.tap("set_stack", "Bo", chips=500)
    night.tap("set_stack", "Cy", chips=cy_has)
    night.tap("deal")
    night.play("Di raise 900, Ann fold, Bo call, Cy call")
    night.play(f"Di show AhAd, Bo show KhKd, Cy show QhQd, {RUN_OUT}")
    night.tap("knock_out")
    assert night.places() == places


def test_a_dealer_takes_a_rebuy_only_from_a_player_with_nothing(night):
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    with pytest.raises(Refusal, match="Bo still has chips"):
        night.tap("rebuy_at_table", "Bo")
    night.tap("rebuy_at_table", "Cy")
    assert (night.stacks()["Cy"], night.state()["prize_pool"]) == (1_000, 100_00)


def test_a_tap_on_a_stale_screen_changes_nothing(night):
    night.tap("deal")
    seen = night.table().revision
    night.play("Di call")
    with pytest.raises(Refusal, match="moved on"):
        night.tap("act", verb="fold", player=3, revision=seen)
    assert len(night.hand().live) == 4


def test_undo_walks_back_through_a_knockout_and_the_whole_hand(night):
    before = night.state(), night.stacks()
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    night.tap("knock_out")
    for _ in range(11):
        night.tap("undo")
    assert (night.state(), night.stacks()) == before
    with pytest.raises(Refusal, match="nothing to undo"):
        night.tap("undo")


def test_a_hand_is_not_reopened_under_a_rebuy(night):
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    night.do("rebuy", "Cy")
    with pytest.raises(Refusal, match="Cy's stack has changed"):
        night.tap("undo")


def test_nobody_leaves_in_the_middle_of_a_hand_unless_it_is_voided(night):
    night.tap("deal")
    night.play("Di raise 500")
    with pytest.raises(Refusal, match="Di is in hand 1 at table 1"):
        night.do("bust", "Di")
    night.tap("void_hand")
    assert set(night.stacks().values()) == {1_000}
    night.do("bust", "Di")
    night.tap("deal")
    assert (stored_hands.dealt(night.table()).get().number, bets(night)) == (
        1,
        {"Bo": 25, "Cy": 50},
    )


def test_a_rebuy_and_a_newcomer_during_a_hand_wait_for_the_next(night):
    night.tap("deal")
    night.do("rebuy", "Cy")
    night.do("enter", name="Eve")
    night.play(DI_BUSTS_CY)
    assert night.stacks() == {"Ann": 1_000, "Bo": 975, "Cy": 1_000, "Di": 2_025, "Eve": 1_000}


def test_real_chips_outrank_the_screen_in_the_middle_of_a_hand(night):
    night.tap("deal")
    night.play("Di raise 200, Ann raise 600, Bo fold, Cy fold")
    night.tap("set_stack", "Di", chips=2_800)
    night.play("Di raise 3000, Ann fold")
    assert night.stacks()["Di"] == 3_675


def test_a_correction_cannot_rewrite_the_betting(night):
    night.tap("deal")
    night.play("Di raise 1000, Ann call, Bo fold, Cy fold")
    night.tap("set_stack", "Di", chips=300)
    with pytest.raises(Refusal, match="does not fit"):
        night.tap("set_stack", "Ann", chips=300)
