import pytest

from poker.refusal import Refusal
from tests.pages import form_fields, words


@pytest.fixture
def night(make_night):
    return make_night("", heads=5)


def test_the_count_gives_the_pool_and_the_end_and_is_undone(night):
    night.do("count", event="in")
    night.do("count", event="rebuy")
    outs = [night.do("count", event="out") for _ in range(5)]
    state = night.state()
    assert (state["status"], state["prizes"], state["entries"]) == ("finished", [100_00, 40_00], [])
    night.undo(outs[0])
    assert night.state()["status"] == "running"
    assert night.say("count", event="rebuy") == "One rebuy: 2 left"


def test_two_people_count_one_player_out_once(night):
    assert night.say("count", event="out", live=5) == "One player is out: 4 left"
    with pytest.raises(Refusal, match="just changed the count"):
        night.do("count", event="out", live=5)


def test_names_and_counts_do_not_mix(night, make_night):
    with pytest.raises(Refusal, match="no names"):
        night.do("enter", name="Ann")
    with pytest.raises(Refusal, match="has names"):
        make_night(seed=1).do("count", event="out")


def test_every_tab_opens(director, night):
    tabs = ["console/" + tab for tab in ("", "clock", "money", "log", "more", "tv", "room")]
    tabs += ["", "watch/players", "results", "scene/seats", "scene/final_table", "scene/results"]
    assert {director.get(f"/t/{night.code}/{tab}").status_code for tab in tabs} == {200}


def test_a_count_of_one_is_refused(director):
    typed = form_fields(director.get("/new").text) | {"names": "1"}
    assert "from 2 to 2,000 players" in words(director.post("/new", typed))
