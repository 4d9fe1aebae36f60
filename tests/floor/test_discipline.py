import pytest
from django.utils import timezone

from players import penalties
from poker.event.schedules import Period
from poker.refusal import Refusal
from screens.tv import page_data
from tests.pages import words
from tests.plays import confirm, field, minutes_left
from tournaments import rulebook


def hands_left(night):
    return [penalty.get("remaining_hands") for penalty in night.state()["penalties"]]


def give(night, name, penalty, **more):
    return night.do("penalise", name, rule=1, penalty=penalty, **more).details["penalty"]


def fold_around(night):
    night.tap("deal")
    while (hand := night.hand()).turn is not None:
        night.tap("act", verb="fold", player=hand.turn)


def test_a_warning_is_recorded_and_costs_no_time(night, director):
    assert (
        night.say("penalise", "Bo", rule=5, penalty="warning", note="<i>rude")
        == "Bo is warned for rule 5"
    )
    assert night.state()["penalties"] == []
    expected = "Rule 5, discourtesy: warning “<i>rude” By the director, in level 1, at 20:00"
    assert expected in words(director.get(f"/t/{night.code}/console/conduct"))
    assert expected in words(director.get(f"/players/{night.entry('Bo').player_id}/penalties"))
    assert "rude" not in director.get(f"/t/{night.code}/results").text


def test_a_setting_uses_wall_time_and_nobody_gains_or_loses_by_the_change(night, director):
    give(night, "Bo", "15")
    night.wait(5)
    night.do("pause")
    director.post(f"/t/{night.code}/console/seating", {"key": "k", "penalties_on_wall_time": "on"})
    night.wait(4)
    assert minutes_left(night) == [6]
    night.undo(night.tournament.commands.latest("sequence"))
    night.wait(60)
    assert minutes_left(night) == [6]


def test_two_rounds_at_eight_players_are_sixteen_hands(make_night):
    night = make_night(field(8))
    give(night, "P3", "2 rounds")
    assert hands_left(night) == [16]


def test_one_round_costs_the_blinds_and_the_ante_and_then_it_is_over(make_night):
    night = make_night(schedule=[Period(20, 100, 200, 200)], antes="big_blind")
    give(night, "Bo", "1 round")
    for _ in range(4):
        fold_around(night)
    assert (night.stacks()["Bo"], hands_left(night)) == (500, [])
    night.tap("undo")
    assert hands_left(night) == [1]


def test_a_misdeal_and_its_new_deal_count_once(night):
    give(night, "Bo", "3 hands")
    night.tap("deal")
    night.tap("misdeal")
    night.play("Di fold, Ann fold")
    assert hands_left(night) == [2]


def test_where_hands_are_not_tracked_a_tap_counts_one_and_minutes_follow_hands(night):
    hands = give(night, "Bo", "2 hands")
    give(night, "Bo", "10 minutes")
    night.wait(12)
    night.do("miss_hand", penalty=hands, left=2)
    with pytest.raises(Refusal, match="just been counted"):
        night.do("miss_hand", penalty=hands, left=2)
    last = night.do("miss_hand", penalty=hands)
    night.wait(3)
    assert minutes_left(night) == [7]
    night.undo(last)
    assert hands_left(night) == [1]


def test_it_starts_after_the_current_hand(night):
    night.tap("deal")
    assert night.say("penalise", "Di", rule=6).endswith("after this hand")
    night.wait(3)
    night.play("Di fold, Ann fold")
    night.wait(2)
    assert minutes_left(night) == [15]
    night.play("Bo fold")
    night.wait(1)
    assert minutes_left(night) == [14]


def test_or_at_once_if_that_hand_is_killed(night):
    night.tap("deal")
    give(night, "Ann", "15")
    night.play("Ann kill")
    night.wait(1)
    assert minutes_left(night) == [14]


def test_shortening_extending_and_lifting_need_a_reason_and_can_be_undone(night):
    first, _ = give(night, "Bo", "15"), give(night, "Bo", "8")
    night.wait(4)
    with pytest.raises(Refusal, match="Give a reason"):
        night.do("lift_penalty", penalty=first)
    assert (
        night.say("change_penalty", penalty=first, by=5, reason="again")
        == "Bo's penalty is extended by 5 minutes"
    )
    assert minutes_left(night) == [16]
    for kind in ("change_penalty", "lift_penalty"):
        ended = night.do(kind, penalty=first, by=-30, reason="said sorry")
        assert minutes_left(night) == [8]
        night.undo(ended)
        assert minutes_left(night) == [16]


def test_its_end_is_announced_for_a_while(night, director):
    give(night, "Bo", "1")
    night.wait(1, 5)
    assert [
        player["name"] for player in page_data.tv_snapshot(night.tournament, timezone.now())["back"]
    ] == ["Bo"]
    assert "Bo’s penalty is over" in words(director.get(f"/t/{night.code}/table/1/"))
    night.wait(1)
    assert penalties.current(night.tournament, timezone.now()).back == {}


def test_a_disqualification_takes_the_chips_out_of_play_but_not_the_money(night):
    command = night.do("penalise", "Bo", rule=5, penalty="disqualification", chips=1_500)
    totals = night.totals()
    assert (night.places(), totals.chips, totals.pool) == ({"Bo": 4}, 2_500, 80_00)
    with pytest.raises(Refusal, match="disqualified"):
        night.do("rebuy", "Bo")
    night.undo(command)
    assert (night.places(), night.totals().chips) == ({}, 4_000)


def test_it_follows_a_player_whose_table_breaks(make_night):
    night = make_night(field(19))
    give(night, "P18", "15")
    night.wait(5)
    night.do("bust", "P17")
    confirm(night)
    night.wait(5)
    assert (night.chairs()["P18"].table < 3, minutes_left(night)) == (True, [5])


def test_earlier_offences_show_and_the_ladder_proposes_the_next_step(night, director):
    director.post(
        f"/t/{night.code}/console/seating", {"key": "k", "penalty_ladder": "warning, 1 round"}
    )

    def sheet():
        return director.get(f"/t/{night.code}/console/player/{night.entry('Bo').pk}")

    assert str(sheet().context["next_step"]) == "warning"
    give(night, "Bo", "warning")
    give(night, "Bo", "5")
    assert 'value="1 round"' in sheet().text
    assert "talked about own cards (warning)" in sheet().text
    night.tap("report", "Bo", rule=10)
    assert "2 earlier offences Penalise: 1 round" in words(
        director.get(f"/t/{night.code}/console/")
    )


def test_the_rules_can_be_edited_and_each_tournament_keeps_its_own(night, make_night, director):
    later = make_night("Eve Fay", seed=1)
    later.do("penalise", "Eve", rule=2)
    rows = [
        {"number": 1, "label": "Table talk", "penalty": "1 round"},
        {"number": 2, "label": "", "text": "dropped", "penalty": "15"},
        {"label": "Slow roll", "penalty": "warning"},
    ]
    data = {f"form-{i}-{name}": value for i, row in enumerate(rows) for name, value in row.items()}
    data |= {"key": "k", "form-TOTAL_FORMS": 3, "form-INITIAL_FORMS": 2}
    assert (
        "no penalty" in director.post(f"/t/{later.code}/rules", data | {"form-0-penalty": "x"}).text
    )
    director.post(f"/t/{later.code}/rules", data)

    edited = [(1, "Table talk", "", "1 round"), (15, "Slow roll", "", "warning")]
    assert rulebook.rows(later.tournament) == rulebook.rows(make_night(seed=2).tournament) == edited
    assert later.say("penalise", "Fay", rule=1) == "Fay sits out 1 round for rule 1"
    assert "Talked from the rail" in director.get(f"/t/{later.code}/results").text
    assert len(rulebook.rows(night.tournament)) == 14
