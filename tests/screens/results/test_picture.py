"""What the picture of the results and the text for a chat say."""

import html
import json
import re
from datetime import date, time

import pytest

from players.models import Edition
from records.importing import past_nights
from records.importing.past_nights import Finisher
from tests.nights import SETTINGS
from tests.pages import form_fields, words
from tests.plays import LADDER, field, finish
from tournaments.models import Final, League, Tournament

WEEK = 7 * 24 * 60


@pytest.fixture
def league(db):
    """Its points are one for each player that you outlast, and one for yourself."""
    return League.objects.create(name="Fridays", code="FRI")


@pytest.fixture
def play(make_night, league):
    """Play a league night, with the names in their finishing order."""

    def play(names, week=0, **settings):
        night = make_night(names, start=False, **{"league_id": league.pk} | settings)
        night.wait(week * WEEK)
        night.do("start")
        night.wait(232)
        return finish(night, *names.split()[:0:-1])

    return play


def picture(client, night, query=""):
    page = client.get(f"/t/{night.code}/results/share{query}").text
    found = re.search(r'<script id="picture-data"[^>]*>(.*?)</script>', page)
    return found and json.loads(found[1])


def podium(shown):
    return [(step["label"], step["name"], step["prize"]) for step in shown["podium"]]


def rows(column, *keys):
    return [tuple(row[key] for key in ("label", "name", *keys)) for row in column["rows"]]


def cards(shown):
    return {card["heading"]: re.sub("[\u2068\u2069]", "", card["text"]) for card in shown["cards"]}


def tie(night, *names):
    out = [night.entry(name).pk for name in names]
    night.do("bust_many", out=out, stacks={str(entry): 500 for entry in out})


def test_a_night_with_nothing_more_to_say(client, play):
    shown = picture(client, play("Ann Bo", league_id=None))
    assert shown["facts"] == "6 March 2026 · 2 players · $40 in prizes · 3 h 52 min"
    assert podium(shown) == [("1st", "Ann", "$40"), ("2nd", "Bo", "")]
    assert (shown["notes"], shown["columns"], shown["cards"]) == ("", [], [])


def test_the_table_is_as_it_stood_after_that_night(client, play):
    first = play("Ann Bo Cy Di")  # 4, 3, 2 and 1
    second = play("Cy Ed Bo Di Ann", week=1)  # 5, 4, 3, 2 and 1
    play("Di Ed Ann Bo Cy", week=2)
    table = picture(client, second)["columns"][-1]
    assert (table["heading"], table["aside"]) == ("Fridays", "after 2 nights")
    assert rows(table, "figure", "move", "climb") == [
        ("1", "Cy", "7", "up 2", 2),
        ("2", "Bo", "6", "", 0),
        ("3", "Ann", "5", "down 2", -2),
        ("4", "Ed", "4", "new", 0),
        ("5", "Di", "3", "down 1", -1),
    ]
    assert client.get(f"/t/{second.code}/results.txt").text.splitlines()[-7:] == [
        "",
        "Fridays after 2 nights",
        *("1. Cy: 7 (up 2)", "2. Bo: 6", "3. Ann: 5 (down 2)", "4. Ed: 4 (new)"),
        "5. Di: 3 (down 1)",
    ]
    assert {row["move"] for row in picture(client, first)["columns"][-1]["rows"]} == {""}


def test_a_night_that_could_not_be_scored_is_mentioned_from_then_on(client, play, league):
    nights = [play("Ann Bo", week=week) for week in range(3)]
    League.objects.update(formula="own")
    Edition.objects.filter(tournament=nights[1].pk).update(points_error="It divides by zero.")
    warning = "The league’s formula could not score 1 night"
    assert [picture(client, night)["notes"] for night in nights] == ["", warning, warning]
    assert client.get(f"/t/{nights[2].code}/results.txt").text.endswith(warning)


@pytest.mark.parametrize(
    ("in_league", "lengths", "more"),
    [
        (True, [8, 8], ["and 49 more, 13 of them with a prize", "and 52 more"]),
        (False, [9, 8], ["", "and 40 more, 4 of them with a prize"]),
    ],
)
def test_sixty_players_are_all_accounted_for(client, play, league, in_league, lengths, more):
    ladder = {"amounts": [50_00] * 24}
    shown = picture(
        client, play(field(60), league_id=league.pk if in_league else None, ladder=ladder)
    )
    assert [len(column["rows"]) for column in shown["columns"]] == lengths
    assert [column["more"] for column in shown["columns"]] == more
    assert rows(shown["columns"][0], "figure")[0] == ("4th", "P3", "$50")


def test_a_short_list_of_places_leaves_the_league_the_rows_below_it(client, play):
    play(field(12))
    places, table = picture(client, play("Ann Bo Cy Di Ed", week=1))["columns"]
    assert (len(places["rows"]), len(table["rows"]), table["more"]) == (2, 5, "and 12 more")


def test_players_who_tie_share_the_podium(client, make_night):
    night = make_night(ladder=LADDER)
    tie(night, "Bo", "Cy", "Di")
    assert podium(picture(client, night)) == [
        ("1st", "Ann", "$50"),
        *(("Tied 2nd", name, "$10") for name in ("Bo", "Cy", "Di")),
    ]


def test_a_tie_too_wide_for_the_podium_is_listed_whole(client, make_night):
    night = make_night(field(7))
    tie(night, *field(7).split()[2:])
    shown = picture(client, finish(night, "P1"))
    assert [step["name"] for step in shown["podium"]] == ["P0", "P1"]
    assert rows(shown["columns"][0]) == [("3rd", f"P{n}") for n in range(2, 7)]


def test_a_deal_is_shown_as_agreed(client, make_night):
    night = finish(make_night(ladder=LADDER), "Di", "Cy")
    stacks = {str(night.entry("Ann").pk): 3_000, str(night.entry("Bo").pk): 1_000}
    night.do("make_deal", method="even", stacks=stacks)
    shown = picture(client, night)
    assert podium(shown) == [("1st", "Ann", "$40"), ("2nd", "Bo", "$40"), ("3rd", "Cy", "")]
    assert shown["notes"] == "The players made a deal"


@pytest.mark.parametrize(
    ("knockers", "most", "bounties"),
    [
        ("Bo Bo Ann", "Bo, 2", ["$10 in bounties", "$10 in bounties", ""]),
        ("Cy Bo Ann", "Ann, Bo and Cy, 1 each", ["$10 in bounties", *["$5 in bounties"] * 2]),
    ],
)
def test_knockouts_and_bounties(client, make_night, knockers, most, bounties):
    night = make_night(bounty=5_00)
    for name, by in zip(("Di", "Cy", "Bo"), knockers.split(), strict=True):
        night.do("bust", name, by=[night.entry(by).pk])
    shown = picture(client, night)
    assert cards(shown) == {"Most knockouts": most}
    assert [step["bounties"] for step in shown["podium"]] == bounties


def test_a_free_night_shows_points(client, play):
    shown = picture(client, play("Ann Bo Cy Di", buy_in=0))
    assert [step["prize"] for step in shown["podium"]] == ["4 points", "3 points", "2 points"]
    assert rows(shown["columns"][0], "figure") == [("4th", "Di", "1 point")]
    assert "prizes" not in shown["facts"]


def test_a_past_night_has_no_duration_and_takes_its_turn_in_the_league(client, play, league):
    later, settings = play("Bo Ann"), SETTINGS | {"league_id": league.pk}
    finishers = [Finisher("Ann", 1, 60_00, knockouts=2), Finisher("Cy", 2), Finisher("Bo", 3)]
    shown = picture(client, past_nights.add(settings, date(2026, 2, 27), finishers, later.origin()))
    assert shown["facts"] == "27 February 2026 · 3 players · $60 in prizes"
    assert cards(shown) == {"Most knockouts": "Ann, 2"}
    assert shown["columns"][0]["aside"] == "after 1 night"
    table = picture(client, later)["columns"][0]
    assert rows(table, "figure", "climb") == [
        ("1", "Ann", "4", 0),
        ("2", "Bo", "3", 1),
        ("3", "Cy", "2", -1),
    ]


def test_a_head_count_shows_only_its_prizes(client, make_night, league):
    night = make_night("", heads=4, ladder=LADDER, league_id=league.pk)
    for _ in range(3):
        night.do("count", event="out")
    shown = picture(client, night)
    assert shown["facts"] == "6 March 2026 · 4 players · $80 in prizes"
    assert (podium(shown), shown["columns"]) == ([("1st", "", "$50"), ("2nd", "", "$30")], [])


def test_each_version_says_which_it_is(client, director, play):
    night = play("Ann Bo Cy Di", ladder=LADDER)
    url = f"/t/{night.code}/results/correct"
    swap = {"form-0-place": 2, "form-1-place": 1, "reason": "Mixed up"}
    director.post(url, form_fields(director.get(url).text) | swap)
    new, old = picture(client, night), picture(client, night, "?version=1")
    assert (new["notes"], podium(new)[0]) == ("Corrected results, version 2", ("1st", "Bo", "$50"))
    assert rows(new["columns"][-1], "figure")[0] == ("1", "Bo", "4")
    assert (old["notes"], podium(old)[0][1]) == ("Version 1, which has been replaced", "Ann")
    assert [column["heading"] for column in old["columns"]] == ["Then"]


def test_the_next_night_is_the_league_s_first_that_is_still_to_come(
    client, make_night, play, league
):
    def plan(day, at=None, **settings):
        when = {"planned_date": date(2026, 3, day), "planned_time": at, "venue": "12 Elm Road"}
        make_night(start=False, **{"league_id": league.pk} | when | settings)

    plan(20, time(19, 30), locale="de")
    plan(13, time(20), locale="en_US")
    plan(27)
    plan(10, league_id=None)
    night, seen = play("Ann Bo"), []
    assert "Elm" not in client.get(f"/t/{night.code}/results/share").text
    for _ in range(4):
        seen.append(cards(picture(client, night)).get("Next night"))
        night.wait(WEEK + 60)  # It is now past midnight in Athens.
    assert seen == ["Friday 13 March, 8:00 pm", "Friday 20 March, 19:30", "Friday 27 March", None]


@pytest.mark.parametrize("scores", [False, True])
def test_the_final_is_the_next_night_and_then_has_the_standings(
    client, make_night, play, league, scores
):
    play("Ann Bo Cy")
    last = play("Ann Cy Bo", week=1)
    terms = {"league_id": league.pk if scores else None, "buy_in": 0, "from_pot": 60_00}
    final = make_night("Bo Cy", start=False, is_final=True, **terms)
    Final.objects.create(league=league, tournament=final.tournament, pot=60_00)
    assert cards(picture(client, last)) == {"Next night: the final": "No date yet"}
    Tournament.objects.filter(pk=final.pk).update(planned_date=date(2026, 4, 3))
    assert cards(picture(client, last)) == {"Next night: the final": "Friday 3 April"}
    final.wait(2 * WEEK)
    final.do("start")
    shown = picture(client, finish(final, "Bo"))
    assert cards(shown) == cards(picture(client, last)) == {}
    notes = ["The prizes include $60 from the season’s pot"]
    notes += [] if scores else ["The final scores no points"]
    table = ["Fridays after 2 nights", "1. Ann: 6", "2. Bo: 3", "2. Cy: 3"]
    if scores:
        table = ["Fridays after 3 nights", "1. Ann: 6", "2. Cy: 5", "3. Bo: 4 (down 1)"]
    assert client.get(f"/t/{final.code}/results.txt").text.splitlines()[2:] == [
        *notes,
        "",
        *(
            ("1st Cy ($60, points: 2)", "2nd Bo (points: 1)")
            if scores
            else ("1st Cy ($60)", "2nd Bo")
        ),
        "",
        *table,
    ]
    assert shown["notes"] == " · ".join(notes)
    assert rows(shown["columns"][-1], "figure")[1] == (
        ("2", "Cy", "5") if scores else ("2", "Bo", "3")
    )


def test_a_multiplier_adjustments_and_the_unqualified_are_marked(client, director, play, league):
    League.objects.update(least_nights=2)
    first, second = play("Ann Bo"), play("Ann Bo Cy", week=1)
    page = "/league/FRI/adjustments"
    director.post(page, {"night": second.pk, "times": "2"})
    late = {"points": "0.5", "reason": "Late", "direction": "subtract", "key": "k"}
    director.post(page, late | {"player": first.entry("Bo").player_id})
    times, key = "Points include this night’s ×2", "* Includes an adjustment · † Not yet qualified"
    shown, text = picture(client, second), client.get(f"/t/{second.code}/results.txt").text
    assert [row["figure"] for row in shown["columns"][-1]["rows"]] == ["8", "4.5*", "2†"]
    assert (shown["notes"], shown["footnote"], text.splitlines()[2]) == (times, key, times)
    assert text.splitlines()[-3:] == ["2. Bo: 4.5*", "3. Cy: 2† (new)", f"({key})"]
    shown = picture(client, first)
    assert (shown["notes"], shown["footnote"]) == ("", "Nobody has qualified yet")
    assert [row["figure"] for row in shown["columns"][-1]["rows"]] == ["2", "1"]


def test_the_picture_is_described_and_names_stay_text(client, play):
    page = client.get(f"/t/{play('</script> Bo').code}/results/share").text
    assert html.unescape(re.search(r'<img id="picture"[^>]* alt="(.*?)"', page)[1]) == (
        "Test night, 6 March 2026 · 2 players · $40 in prizes · 3 h 52 min. "
        "1st </script>, $40. 2nd Bo. Fridays, after 1 night. 1 </script>, 2. 2 Bo, 1."
    )
    assert page.count("</script>") == page.count("<script")


def test_there_is_no_picture_before_the_end(client, night):
    assert picture(client, finish(night, "Di")) is None
    assert "once the tournament has ended" in words(client.get(f"/t/{night.code}/results/share"))


def test_only_the_director_can_copy_what_is_still_to_be_paid(client, director, make_night):
    def to_pay(viewer):
        page = viewer.get(f"/t/{night.code}/console/cash").text
        assert "Who pays whom" in page
        return [text.splitlines() for text in re.findall(r'(?s)id="to-pay".*?>(.*?)<', page)]

    night = make_night("Ann Bo Cy")
    night.do("open_cash_box")
    finish(night, "Cy", "Bo")
    heading = "Test night, 6 March 2026: who pays whom"
    assert to_pay(director) == [[heading, "Bo pays Ann $20", "Cy pays Ann $20"]]
    ann, bo = (night.entry(name).player_id for name in ("Ann", "Bo"))
    night.do("settle", payer=bo, payee=ann, amount=20_00)
    assert to_pay(director) == [[heading, "Cy pays Ann $20"]]
    client.get(f"/helper/{night.tournament.helper_secret}")
    assert to_pay(client) == []
    assert "pays" not in client.get(f"/t/{night.code}/results/share").text
