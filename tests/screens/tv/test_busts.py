"""The busts, the bounty and the stakes that the room is shown."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.http import urlencode

from screens.live import snapshots
from screens.tv import busts
from tests.endings import post_correction
from tests.pages import words
from tests.screens.help.test_calculators import BOARD, stakes

EIGHT = "Ann Bo Cy Di Ed Flo Gus Hal"  # At $20 each, the prizes are $80, $48 and $32.


def snapshot(night):
    return snapshots.content(night.tournament, snapshots.TV, timezone.now())


def announced(night):
    parts = ("headline", "detail", "prize")
    return [" | ".join(filter(None, map(bust.get, parts))) for bust in snapshot(night)["busts"]]


def ids(night, names):
    return [night.entry(name).pk for name in names.split()]


@pytest.fixture
def four_left(make_night):
    night = make_night(EIGHT)
    for name in ("Hal", "Gus", "Flo", "Ed"):
        night.do("bust", name)
    night.wait(1)
    return night


def test_busts_are_announced_in_order_until_they_are_undone_or_old(four_left):
    night = four_left
    assert announced(night) == []
    night.do("bust", "Di")
    night.wait(0, 2)
    second = night.do("bust", "Cy", by=ids(night, "Ann"))
    assert announced(night) == [
        "Di is out in 4th",
        "Cy is out in 3rd | Knocked out by Ann | Wins $32",
    ]
    night.undo(second)
    assert announced(night) == ["Di is out in 4th"]
    night.wait(0, 39)
    assert announced(night) == []


def test_several_out_in_one_hand_are_ranked_or_tie(four_left):
    night, out = four_left, ids(four_left, "Cy Di")
    tie = night.do("bust_many", out=out, by=ids(night, "Ann Bo"))
    assert announced(night) == [
        f"{name} is out, tied for 3rd | Knocked out by Ann and Bo | Wins $16"
        for name in ("Cy", "Di")
    ]
    night.undo(tie)
    night.do("bust_many", out=out, stacks={str(out[0]): "900", str(out[1]): "300"})
    assert announced(night) == ["Di is out in 4th", "Cy is out in 3rd | Wins $32"]


def test_a_player_who_may_rebuy_has_no_place_until_they_decline(night):
    night.do("bust", "Di", offer=True)
    assert announced(night) == ["Di is out of chips, and may buy back in"]
    night.wait(2)
    answer = night.do("decline", "Di")
    assert announced(night) == ["Di is out in 4th"]
    night.undo(answer)
    assert announced(night) == []


@pytest.mark.parametrize("sale", ["rebuy", "re_entry"])
def test_buying_back_in_withdraws_the_bust(make_night, sale):
    night = make_night(offers={sale: {"offered": True}})
    night.do("bust", "Di", offer=True)
    night.do({"rebuy": "rebuy", "re_entry": "re_enter"}[sale], "Di")
    assert announced(night) == []


def test_a_corrected_bust_names_only_the_right_player(night):
    night.do("bust", "Di", by=ids(night, "Ann"))
    night.do("correct_bust", "Di", other=night.entry("Cy").pk)
    assert announced(night) == ["Cy is out in 4th | Knocked out by Ann"]


def test_a_disqualification_is_announced_and_another_penalty_is_not(night):
    night.do("penalise", "Cy", rule=1)
    night.do("penalise", "Di", rule=1, penalty="disqualification")
    assert announced(night) == ["Di is out in 4th"]


def test_a_bust_at_the_dealers_screen(night):
    night.tap("deal")
    night.play("Di raise 1000, Ann call, Bo fold, Cy fold, Di show 7c2d, Ann show AcAd")
    night.play("deal Ah9c9d, deal 4s, deal Js")
    night.tap("knock_out")
    assert announced(night) == ["Di is out in 4th | Knocked out by Ann"]


def test_busts_from_the_side_pot_calculator(make_night, director):
    night = make_night(offers={})
    ann, bo, cy = (f"p{entry}" for entry in ids(night, "Ann Bo Cy"))
    players = stakes(
        **{
            ann: (900, "AsQs", "all_in"),
            bo: (4_000, "AcKd", "covers"),
            cy: (4_000, "7h7d", "all_in"),
        }
    )
    query = urlencode(players | {"board": BOARD})
    director.post(f"/t/{night.code}/table/1/help/split?{query}", {"key": "k"})
    assert announced(night) == [
        "Ann is out in 4th | Knocked out by Bo",
        "Cy is out in 3rd | Knocked out by Bo",
    ]


def test_in_hand_for_hand_the_place_waits_for_the_other_tables(make_night):
    night = make_night(EIGHT, table_size=5)
    night.do("start_hand_for_hand")
    night.do("bust", "Ann")
    assert announced(night) == [
        "Ann is out | The place is settled when every table has played this hand"
    ]
    night.do("bust", "Hal")
    night.wait(1)
    night.do("next_hand")
    assert announced(night) == ["Ann is out, tied for 7th", "Hal is out, tied for 7th"]


def test_drawing_the_final_table_settles_the_places_of_the_round(make_night):
    night = make_night(EIGHT, table_size=6)
    night.do("start_hand_for_hand")
    night.do("bust", "Ann")
    night.do("bust", "Hal")
    night.wait(1)
    night.do("balance", step="final_table", table=1)
    assert announced(night) == ["Ann is out, tied for 7th", "Hal is out, tied for 7th"]


def test_after_a_deal_the_prize_is_the_players_share(four_left):
    night = four_left
    night.do("make_deal", method="even", left="20")
    night.do("bust", "Di")
    assert announced(night) == ["Di is out in 4th | Wins $35"]


def test_the_last_bust_is_withdrawn_if_the_results_are_corrected(four_left, director):
    night = four_left
    for name in ("Di", "Cy"):
        night.do("bust", name)
    night.wait(1)
    night.do("bust", "Bo", by=ids(night, "Ann"))
    assert announced(night) == ["Bo is out in 2nd | Knocked out by Ann | Wins $48"]
    assert post_correction(director, night, {"Bo": 1, "Ann": 2}, None).status_code == 302
    assert announced(night) == []


def test_a_head_count_gives_the_place_and_the_prize(make_night):
    night = make_night("", heads=8)
    for _ in range(4):
        night.do("count", event="out")
    night.wait(1)
    night.do("count", event="out")
    last = night.do("count", event="out")
    assert announced(night) == ["A player is out in 4th", "A player is out in 3rd | Wins $32"]
    night.undo(last)
    assert announced(night) == ["A player is out in 4th"]


def test_only_the_latest_busts_of_a_crowd_are_sent(make_night):
    night = make_night(" ".join(f"P{number}" for number in range(40)))
    for number in range(12):
        night.do("bust", f"P{number}")
    assert announced(night)[::8] == ["P3 is out in 37th", "P11 is out in 29th"]
    assert len(announced(night)) == 9


def test_with_no_recent_bust_it_costs_one_query(four_left):
    four_left.do("penalise", "Ann", rule=1)
    tournament, totals = four_left.tournament, four_left.totals()
    with CaptureQueriesContext(connection) as queries:
        assert busts.announcements(tournament, totals, timezone.now(), dict.fromkeys) == []
    assert len(queries) == 1


def test_the_pool_and_the_bounties_add_up_to_what_was_paid(make_night, client):
    offers = {
        "rebuy": {"offered": True, "price": 15_00},
        "add_on": {"offered": True, "price": 10_00},
    }
    night = make_night(bounty=5_00, offers=offers)
    night.do("rebuy", "Ann")
    night.do("add_on", "Bo")
    shown = snapshot(night)
    assert (shown["pool"], shown["bounty"], shown["bounties"]) == ("$80", "$5", "$25")
    page = words(client.get(f"/t/{night.code}/"))
    assert "for whoever knocks that player out $5" in page
    assert "In all Apart from the prize pool of $80 $25" in page
    night.do("bust", "Di", by=ids(night, "Bo"))
    assert announced(night) == ["Di is out in 4th | Knocked out by Bo, who takes the bounty"]


def test_a_night_without_a_bounty_mentions_none(night, client):
    assert snapshot(night)["bounty"] == ""
    assert "Bount" not in words(client.get(f"/t/{night.code}/"))


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({"bounty": 5_00}, "Buy-in $20 Bounty, included $5 Starting chips 1,000"),
        ({"buy_in": 0}, "Buy-in Free Starting chips 1,000"),
    ],
)
def test_the_welcome_gives_the_stakes_before_the_rules(make_night, client, settings, shown):
    night = make_night(start=False, **settings)
    assert f"{shown} House rules" in words(client.get(f"/t/{night.code}/scene/welcome"))
