"""The Floor tab as the door, and what it costs."""

import re
from datetime import date, time

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from floor.planning import chip_supply, finish_time
from players import roster
from players.models import Guest
from screens.live import snapshots
from screens.live.snapshots import Audience
from screens.tv import scenes
from tests.consoles import CHIPS, Person
from tests.pages import words
from tests.plays import LEVELS

NEXT_WEEK = {"planned_date": date(2026, 3, 13)}
REPLIES = {"Zoë": "yes", "ann": "yes", "Wren": "maybe", "Rex": "reserve", "Nora": "no", "Al": ""}


def with_guests(make_night, names="", **settings):
    night = make_night(names, start=False, **settings)
    for name, reply in REPLIES.items():
        night.invite(name, reply)
    return night


def with_a_crowd(make_night, size, names="", **settings):
    night = make_night(names, start=False, **settings)
    players = roster.find_or_create([f"Guest {number}" for number in range(size)])
    Guest.objects.bulk_create(Guest(tournament_id=night.pk, player=p, reply="yes") for p in players)
    return night


def floor(client, night, page=""):
    return client.get(f"/t/{night.code}/console/{page}")


def to_check_in(response):
    return re.findall(r'aria-label="Here(?:, paid)?: (.*?)"', response.text)


def test_the_door_counts_and_lists_the_guests(director, make_night):
    night = with_guests(make_night, "Di")
    page = floor(director, night)
    assert "1 of 4 is here" in words(page)
    assert to_check_in(page) == ["ann", "Wren", "Zoë", "Rex", "Al", "Nora"]
    assert re.findall(r'id="guests-(\w+)" open', page.text) == ["expected"]
    night.do("check_in", guest=night.guest("Nora").pk)
    assert "2 of 5 are here" in words(floor(director, night))


def test_the_door_the_tv_and_the_home_page_count_the_listed_guests_alike(director, make_night):
    night = with_guests(make_night, "Di", offers={"late_entry": {"limit": 3}}, **NEXT_WEEK)
    tv = render_to_string(
        "tv/scenes/opening.html",
        {"tournament": night.tournament} | scenes.opening(night.tournament, timezone.now()),
    )
    assert "Expected · 3" in words(floor(director, night))
    for page in (words(floor(director, night)), words(director.get("/")), tv):
        assert "1 of 4 is here" in page


@pytest.mark.parametrize(
    ("yes", "silent", "expected", "unfolded"),
    [
        (0, 17, 17, ["unanswered"]),
        (3, 14, 17, ["expected", "unanswered"]),
        (5, 2, 5, ["expected"]),
        (10, 40, 10, ["expected"]),
    ],
)
def test_guests_who_have_not_answered_are_expected_until_enough_others_have(
    director, make_night, yes, silent, expected, unfolded
):
    night = with_a_crowd(make_night, yes + silent)
    Guest.objects.filter(
        pk__in=list(Guest.objects.order_by("pk").values_list("pk", flat=True))[yes:]
    ).update(reply="none")
    page = floor(director, night)
    assert f"0 of {expected} are here" in words(page)
    assert re.findall(r'id="guests-(\w+)" open', page.text) == unfolded


def test_days_ahead_an_empty_door_points_to_the_invitation(director, make_night):
    def gold(night):
        return re.findall(r'primary"[^>]*>\s*(.*?)\s*<', floor(director, night).text)

    night = make_night("", start=False, **NEXT_WEEK)
    assert "Nobody is on the list yet" in words(floor(director, night))
    night.invite("Nora", "no")
    assert "Nobody has said yes yet" in words(floor(director, night))
    night.invite("Zoë")
    assert gold(night) == ["Invitation"]
    assert gold(with_guests(make_night)) == ["Start the clock"]


def test_the_message_sets_the_seat_apart_whatever_the_name(make_night):
    night = make_night("", start=False)
    toast = Person(night).send("check_in", {"guest": night.invite("J. R. <Hart>")})
    assert re.search(
        r'"seat-given">J. R. &lt;Hart&gt;: table 1, seat \d</b>\s*1,000 chips', toast.text
    )


def test_before_the_start_a_move_names_who_was_drawn(director, make_night):
    night = with_a_crowd(make_night, 9, table_size=9)
    for name in [*(f"Guest {number}" for number in range(9)), "Ann", "Bo"]:
        night.do("walk_in", name=name, namesake=not name.startswith("Guest"))
    page = words(floor(director, night))
    assert "next big blind" not in page
    name, seat = re.search(r"Move (Guest \d) to table 2, seat (\d)", page).groups()
    night.do("balance", step="move", table=1)
    assert night.chairs()[name] == (2, int(seat))


def test_next_week_s_regulars_include_those_who_were_only_guests(make_night):
    night = with_guests(make_night, "Di")
    night.do("change_reply", guest=night.guest("Al").pk, reply="removed")
    offered = roster.regulars(make_night("", start=False).tournament)
    assert [player.name for player in offered] == ["ann", "Di", "Nora", "Rex", "Wren", "Zoë"]


def test_a_night_without_guests_has_no_door(director, make_night):
    page = floor(director, make_night(start=False))
    assert "Draw again" in words(page)
    assert "Walk-in" not in words(page)


def test_a_free_night_only_says_here(director, make_night):
    night = with_guests(make_night, buy_in=0)
    assert len(to_check_in(floor(director, night))) == 6
    for page in ("", "door/walk-in"):
        assert not re.search("Here, |Owes", floor(director, night, page).text)


def test_late_guests_stay_until_late_entry_closes(director, make_night):
    night = with_guests(make_night, "Di Ed", offers={"late_entry": {"until": 1}})
    night.do("start")
    assert "Zoë" in to_check_in(floor(director, night))
    night.wait(21)
    assert to_check_in(floor(director, night)) == []


def test_after_the_first_level_the_players_come_before_late_guests(director, make_night):
    night = with_guests(make_night, "Di Ed")
    night.do("start")
    assert re.findall('id="(late-guests|table-1)"', floor(director, night).text)[0] == "late-guests"
    night.wait(21)
    assert re.findall('id="(late-guests|table-1)"', floor(director, night).text)[1] == "late-guests"


def test_a_helper_checks_a_guest_in_and_records_a_transfer(make_night):
    night = with_guests(make_night)
    helper = Person(night)
    helper.client = Client()
    helper.client.get(reverse("helper-link", args=[night.tournament.helper_secret]))
    toast = words(helper.send("check_in", helper.look("", "check_in")))
    assert re.fullmatch(r"ann: table 1, seat \d 1,000 chips. \$20 is on credit Undo .*", toast)
    assert toast.endswith("Paid $20 cash Paid by transfer")


def test_undoing_the_check_in_of_somebody_who_paid_later_offers_the_refund(make_night):
    night = with_guests(make_night)
    arrival = night.do("check_in", guest=night.guest("Zoë").pk, on_credit=True)
    night.do("pay", "Zoë")
    assert "Refund $20 cash" in words(Person(night).send("undo", {"command": arrival.sequence}))


def test_a_long_list_is_searched(director, make_night):
    night = with_a_crowd(make_night, 100)
    night.invite("Zoë")
    night.do("check_in", guest=night.guest("Guest 77").pk)
    page = floor(director, night)
    assert (to_check_in(page), "Find a guest" in page.text) == ([], True)
    assert to_check_in(floor(director, night, "door/find?q=ZOE")) == ["Zoë"]
    found = floor(director, night, "door/find?q=guest+7")
    assert len(to_check_in(found)) == 10
    assert "Guest 77 table" in words(found)
    assert "And 89 more" in words(floor(director, night, "door/find?q=guest"))
    assert "Nobody has that" in words(floor(director, night, "door/find?q=<b>"))


def test_the_queries_of_a_check_in_do_not_grow_with_the_list(make_night):
    def cost(size):
        night = with_a_crowd(make_night, size, table_size=10)
        night.do("enter_many", names="\n".join(f"Guest {n}" for n in range(2, size - 5)))
        night.do("check_in", guest=night.guest("Guest 0").pk)
        guest, console = night.guest("Guest 1").pk, Audience("console", tab="floor")
        with CaptureQueriesContext(connection) as queries:
            night.do("check_in", guest=guest)
            page = snapshots.content(night.tournament, console, timezone.now())["html"]
        return len(queries), page.count("<")

    assert cost(200) == cost(100)


def test_the_forecasts_count_the_expected_guests(make_night):
    def advice(night):
        tournament, totals, now = night.tournament, night.totals(), timezone.now()
        return (
            finish_time.outlook(tournament, totals, now),
            finish_time.plan(tournament, time(23), now).schedule,
            chip_supply.warnings(tournament, totals, now),
        )

    terms = {"schedule": LEVELS, "chip_set": CHIPS, "starting_stack": 10_000}
    names = " ".join(f"P{number}" for number in range(20))
    expecting = advice(with_a_crowd(make_night, 19, "Di", **terms))
    assert expecting == advice(make_night(names, start=False, **terms))
    assert "too few chips for 20 stacks" in expecting[2][0]


def test_the_end_is_reckoned_from_the_planned_start(make_night):
    today = make_night(start=False, schedule=LEVELS)
    planned = make_night(
        start=False, schedule=LEVELS, planned_date=date(2026, 3, 13), planned_time=time(18)
    )
    tournament, now = planned.tournament, timezone.now()
    outlook = finish_time.outlook(tournament, planned.totals(), now)
    assert outlook.from_ms == tournament.planned_start.timestamp() * 1000
    assert (
        finish_time.plan(tournament, time(21), now).schedule
        == finish_time.plan(today.tournament, time(23), now).schedule
    )
