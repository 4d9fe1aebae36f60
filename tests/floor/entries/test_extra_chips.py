"""Bonus chips, and starting stacks that differ from the usual one."""

from functools import partial

import pytest
from django.utils import timezone

from common import transactions
from floor import dispatch, log_sentences
from floor.deals import known_stacks
from floor.planning import chip_supply, finish_time
from floor.planning.settings_commands import edit_settings
from players.models import Bonus
from players.money import cash_box
from poker.event.schedules import Period
from poker.refusal import Refusal
from records import erasure
from tests.pages import form_fields, words
from tournaments.commands import journal


def change(night, **settings):
    edit = partial(edit_settings, settings=settings)
    return journal.run(night.pk, "edit_settings", edit, origin=night.origin(), request=None)


def in_play(night):
    return night.state()["chips_in_play"]


def test_one_rebuys_and_the_other_three_get_a_bonus(make_night):
    night = make_night(starting_stack=24_500)
    night.do("bust", "Ann", offer=True)
    night.do("rebuy", "Ann")
    for name in ("Bo", "Cy", "Di"):
        assert night.say("give_chips", name, chips="5k") == f"{name} gets a bonus of 5,000"
    assert (in_play(night), night.totals().average_stack) == (137_500, 34_375)


@pytest.mark.parametrize("start", [False, True])
def test_a_bonus_is_not_a_sale_and_is_undone(make_night, start):
    night = make_night(start=start)
    before = night.totals(), cash_box.charges(night.tournament)
    bonus = night.do("give_chips", "Bo", chips=500, reason="Brought the pizza")
    assert (night.totals()._replace(chips=4_000), cash_box.charges(night.tournament)) == before
    assert (night.stacks()["Bo"], in_play(night)) == (1_500, 4_500)
    night.undo(bonus)
    assert (night.stacks()["Bo"], in_play(night), Bonus.objects.count()) == (1_000, 4_000, 0)


def test_the_reason_shows_on_the_sheet_until_the_player_is_erased(director, night):
    bonus = night.do("give_chips", "Bo", chips=500, reason="His <b>birthday</b>")
    night.do("give_chips", "Cy", chips=200, reason="Drove Bo here")
    sheet = director.get(f"/t/{night.code}/console/player/{night.entry('Bo').pk}").text
    assert "His &lt;b&gt;birthday" in sheet
    assert "birthday" not in str(bonus.details)
    with transactions.writing():
        erasure.erase(night.entry("Bo").player)
    assert list(Bonus.objects.values_list("reason", flat=True)) == ["", "Drove … here"]
    assert in_play(night) == 4_700


def test_a_bonus_stays_in_play_after_a_bust_and_a_re_entry(make_night):
    night = make_night(offers={"re_entry": {"offered": True}, "rebuy": {"offered": True}})
    bonus = night.do("give_chips", "Bo", chips=500)
    night.do("bust", "Bo")
    with pytest.raises(Refusal, match="Bo is out, and a bonus is for those who still have chips"):
        night.do("give_chips", "Bo", chips=500)
    with pytest.raises(Refusal, match="Bo has gone out since"):
        night.undo(bonus)
    night.do("rebuy", "Bo")
    with pytest.raises(Refusal, match="played with those chips"):
        night.undo(bonus)
    night.do("bust", "Bo")
    night.do("re_enter", "Bo")
    assert (in_play(night), night.stacks()["Bo"]) == (6_500, 1_000)


def test_a_bonus_is_undone_before_the_rebuy_that_brought_the_player_back(night):
    night.do("bust", "Bo")
    rebuy, bonus = night.do("rebuy", "Bo"), night.do("give_chips", "Bo", chips=500)
    with pytest.raises(Refusal, match="Bo has been given a bonus since"):
        night.undo(rebuy)
    night.undo(bonus)
    night.undo(rebuy)
    assert (in_play(night), night.places()) == (4_000, {"Bo": 4})


@pytest.mark.parametrize("start", [False, True])
def test_a_no_show_takes_their_own_stack_and_bonus_out_of_play(make_night, start):
    night = make_night(start=start)
    night.do("give_chips", "Bo", chips=500)
    night.do("set_starting_stack", "Bo", chips=700)
    refund = night.do("withdraw", "Bo")
    assert in_play(night) == 3_000
    night.undo(refund)
    assert (in_play(night), night.stacks()["Bo"]) == (4_200, 1_200)


def test_bonuses_and_own_stacks_survive_a_change_of_the_usual_stack(make_night):
    night = make_night("Ann Bo Cy Di Ed", start=False)
    night.do("give_chips", "Ann", chips=500)
    own = night.do("set_starting_stack", "Bo", chips=700)
    assert log_sentences.sentence(own) == "Bo starts with 700 chips"
    night.do("set_starting_stack", "Cy", chips="3k")
    night.do("give_chips", "Ed", chips=50)
    night.do("withdraw", "Ed")
    change(night, starting_stack=2_000)
    assert night.stacks() == {"Ann": 2_500, "Bo": 700, "Cy": 3_000, "Di": 2_000}
    assert in_play(night) == 8_200
    night.undo(own)
    assert night.say("set_starting_stack", "Cy") == "Cy starts with the usual 2,000 chips"
    assert (night.stacks()["Bo"], in_play(night), night.totals().pool) == (2_000, 8_500, 80_00)


def test_starting_stacks_are_undone_in_order_and_only_before_play(night):
    first = night.do("set_starting_stack", "Bo", chips=700)
    second = night.do("set_starting_stack", "Bo", chips=800)
    with pytest.raises(Refusal, match="changed again"):
        night.undo(first)
    night.tap("deal")
    for attempt in (lambda: night.undo(second), lambda: night.do("set_starting_stack", "Cy")):
        with pytest.raises(Refusal, match="has played, so the starting stack cannot change"):
            attempt()


def test_a_bonus_in_a_hand_joins_the_stack_after_it(director, night):
    earlier = night.do("give_chips", "Ann", chips=300)
    night.tap("deal")
    night.undo(night.do("give_chips", "Bo", chips=50))
    night.do("give_chips", "Bo", chips=500)
    assert sorted(night.hand().setup.stacks) == [1_000, 1_000, 1_000, 1_300]
    with pytest.raises(Refusal, match="Ann has played with those chips"):
        night.undo(earlier)
    night.play("Di fold, Ann fold, Bo fold")
    assert sum(night.stacks().values()) == in_play(night) == 4_800
    assert f"{night.stacks()['Bo']:,}" in words(director.get(f"/t/{night.code}/table/1/"))


def test_counts_and_deals_allow_for_bonuses(night):
    night.do("give_chips", "Bo", chips=500)
    night.do("set_starting_stack", "Cy", chips=2_000)
    assert known_stacks.latest(night.tournament, night.totals(), None) is None
    counts = dict.fromkeys(map(str, night.stacks_by_id()), 1_000)
    with pytest.raises(Refusal, match="1,500 less than the 5,500 in play"):
        night.do("count_chips", stacks=counts)
    night.do("make_deal", method="even", left="10")
    with pytest.raises(Refusal, match="made a deal"):
        night.do("give_chips", "Bo", chips=500)


def test_a_dealers_count_may_include_a_bonus(night):
    bo = night.entry("Bo").pk
    count = partial(night.tap, "pick_up", big_blind=bo, **{f"stacks-{bo}": 4_200})
    with pytest.raises(Refusal, match="200 more than the 4,000 in play"):
        count()
    night.do("give_chips", "Bo", chips=3_200)
    count()
    assert night.stacks()["Bo"] == 4_200


def test_the_expected_end_and_the_chip_plan_follow(make_night):
    schedule = [Period(20, 25 * 2**n, 50 * 2**n) for n in range(6)]
    chip_set = [[25, "green", 80], [100, "black", 40]]
    night = make_night(start=False, schedule=schedule, chip_set=chip_set)

    def forecast():
        facts = night.tournament, night.totals(), timezone.now()
        return finish_time.outlook(*facts).level, chip_supply.on_the_floor(*facts)

    assert forecast() == (3, "")
    night.do("give_chips", "Bo", chips=4_000)
    level, warning = forecast()
    assert (level, "you need 2,000 more in chips" in warning) == (4, True)


def test_the_designer_expects_the_bonuses(director, make_night):
    def design(players, **settings):
        night = make_night("", start=False, seed=players, **settings)
        url = f"/t/{night.code}/console/design"
        typed = {"players": players, "stack": "5000"}
        return director.post(url, form_fields(director.get(url).text) | typed).context["schedule"]

    assert design(6, early_bonus=5_000) == design(12) != design(5)


def test_the_floor_and_seat_cards_give_each_players_chips(director, make_night):
    night = make_night(start=False)
    night.do("give_chips", "Ann", chips=50)
    told = night.say("set_starting_stack", "Ann", chips=700)
    assert told == "Ann starts with 700 chips and a bonus of 50"
    assert "1 Ann 750 chips 2 Bo 3 Cy" in words(director.get(f"/t/{night.code}/console/"))
    cards = words(director.get(f"/t/{night.code}/print/seat-cards"))
    assert "seat 1 750 chips" in cards
    assert "seat 2 1,000 chips" in cards


def test_a_head_count_puts_a_bonus_in_play(make_night):
    night = make_night("", heads=8)
    with pytest.raises(Refusal, match="Say how many chips"):
        night.do("count", event="bonus")
    with pytest.raises(Refusal, match="keeps a head count"):
        night.do("give_chips", entry=1, chips=5)
    bonus = night.do("count", event="bonus", chips=1_500)
    assert log_sentences.sentence(bonus) == "A bonus of 1,500 is in play"
    assert (in_play(night), night.totals().pool) == (9_500, 160_00)
    night.undo(bonus)
    assert in_play(night) == 8_000


@pytest.mark.parametrize("chips", [0, -5, "", "lots", 1.5, 10**9 + 1])
def test_a_bonus_is_a_whole_number_of_chips(night, chips):
    with pytest.raises(Refusal):
        night.do("give_chips", "Bo", chips=chips)
    assert in_play(night) == 4_000


@pytest.mark.parametrize("kind", ["give_chips", "set_starting_stack"])
def test_only_a_tap_is_asked_about_chips_that_the_set_cannot_make(make_night, kind):
    night = make_night(start=False)

    def tap(**data):
        data["entry"] = night.entry("Ann").pk
        return dispatch.submit(night.tournament, kind, data, night.origin(), tapped=True)

    with pytest.raises(Refusal, match=r"cannot make 110\. Try 100\.") as question:
        tap(chips=110)
    assert night.stacks()["Ann"] == 1_000
    assert tap(chips=125).details["chips"] == 125
    assert tap(chips=110, **{question.value.remedy.flag: True}).details["chips"] == 110
    assert night.do(kind, "Bo", chips=7).details["chips"] == 7
