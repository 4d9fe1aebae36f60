"""What the console leaves out, or folds away, to stay simple."""

import re

from django.utils import timezone

from screens.live import snapshots
from screens.live.snapshots import Audience
from tests.pages import without_tags, words


def floor(night, **audience):
    shown = Audience("console", tab="floor", **audience)
    return snapshots.content(night.tournament, shown, timezone.now())["html"]


def test_two_notices_are_shown_and_the_rest_are_folded_with_the_most_urgent_first(make_night):
    night = make_night("Ann Bo Cy Di Ed Flo Gus", offers={"rebuy": {"offered": True, "until": 2}})
    for name in ("Ann", "Bo"):
        night.do("penalise", name, rule=1)
    assert "more-notices" not in floor(night)
    night.do("next_level")
    night.do("next_level")
    night.do("bust", "Cy", offer=True)
    shown, _, folded = floor(night).partition('id="more-notices"')
    assert re.findall(r'id="(offer|checklist|penalty)', shown) == ["offer", "checklist"]
    assert re.findall(r'id="(offer|checklist|penalty)', folded) == ["penalty", "penalty"]
    assert "2 more Ann’s penalty · Bo’s penalty" in without_tags(folded)


def test_a_ruling_is_offered_on_the_call_and_leaves_the_floor_once_it_is_answered(night, director):
    call = night.tap("call_director").details["call"]
    console = f"/t/{night.code}/console"
    assert "Note the ruling" in floor(night)
    toast = director.post(
        f"{console}/do/take_call", {"call": call}, headers={"Idempotency-Key": "a"}
    )
    assert "Note the ruling" not in floor(night)
    for page in (toast, director.get(f"{console}/log")):
        assert f'hx-get="{console}/call/{call}">Note the ruling' in page.text


def test_the_more_tab_is_the_same_with_any_number_of_tables(make_night, director):
    def tab(night, name):
        return words(director.get(f"/t/{night.code}/console/{name}")).replace(night.code, "")

    names = "Ann Bo Cy Di Ed Flo Gus Hal Ivy"
    one, three = make_night(names), make_night(names, table_size=3)
    three.tap("deal", table=2)
    assert tab(one, "more") == tab(three, "more")
    links = re.findall(r"Screen for table (\d) Split an all-in( Hands)?", tab(three, "room"))
    assert links == [("1", ""), ("2", " Hands"), ("3", "")]


def test_a_large_field_has_a_tables_links_on_its_sheet(make_night, director):
    night = make_night(" ".join(f"Player{number}" for number in range(81)))
    assert "Screen for table 3" in words(director.get(f"/t/{night.code}/console/table/3"))


def test_a_wide_floor_draws_the_tables_and_adds_the_prizes_and_the_log(night):
    night.do("rebuy", "Bo")
    night.do("penalise", "Cy", rule=1)
    night.do("bust", "Di")
    narrow, wide = floor(night), floor(night, is_wide=True)
    assert ('class="felt' in narrow, 'class="felt' in wide) == (False, True)
    for text in ("Prizes 1st $100", "Latest in the log Di is out in 4th", "Cy penalty"):
        assert text in without_tags(wide)
    assert re.search(r"Bo (\w+ )?seat \d, 1 rebuy", without_tags(wide))
    assert "Latest in the log" not in narrow


def test_a_wide_floor_says_why_the_prizes_are_less_than_was_promised(make_night):
    night = make_night(start=False, ladder={"fixed": [100_00] * 3})
    assert re.search("1st \\$80 .*cannot cover", without_tags(floor(night, is_wide=True)))
    night.do("start")
    assert floor(night, is_wide=True).count("cannot cover") == 1


def test_with_bounties_a_players_sheet_is_not_all_gold(make_night, director):
    for settings, gold in (({}, 'class="primary"'), ({"bounty": 5_00}, 'class="bust-by')):
        night = make_night(**settings)
        sheet = director.get(f"/t/{night.code}/console/player/{night.entry('Bo').pk}").text
        assert re.findall('class="primary"|class="bust-by', sheet.partition("<template")[0]) == [
            gold
        ]


def test_a_new_question_about_a_rebuy_goes_below_the_one_that_is_being_answered(make_night):
    night, names = make_night("Ann Bo Cy Di Ed Flo"), ["Di", "Ann", "Cy"]
    for name in names:
        night.do("bust", name, offer=True)
    assert re.findall(r"<b>(\w+)</b> is out. Coming", floor(night)) == names


def test_a_call_counts_as_one_of_the_two(night):
    for name in ("Ann", "Bo"):
        night.do("penalise", name, rule=1)
    night.tap("call_director")
    assert "1 more Bo’s penalty" in without_tags(floor(night))


def test_a_night_that_ends_on_the_money_tab_can_be_shared_from_there(make_night, director):
    night = make_night("Ann Bo")
    night.do("bust", "Bo")
    assert f"/t/{night.code}/results/share" in director.get(f"/t/{night.code}/console/money").text
