import pytest

from players import entries, roster
from players.models import Player
from poker.refusal import Refusal
from tests.pages import words


def names(night):
    return [entry.name for entry in entries.field(night.tournament)]


def page(name):
    return f"/players/{Player.objects.get(name=name).pk}"


def test_a_second_dave_is_confirmed_numbered_and_renamed(make_night):
    night = make_night("Dave Bo")
    with pytest.raises(Refusal, match="Dave has already entered") as caught:
        night.do("enter", name="dave")
    assert caught.value.remedy.flag == "namesake"
    night.do("enter", name="Dave", namesake=True)
    with pytest.raises(Refusal, match="Bo is playing too"):
        night.do("rename", "Dave (2)", name="bo")
    night.do("rename", "Dave (2)", name="Big Dave")
    assert names(night) == ["Dave", "Bo", "Big Dave"]


def test_regulars_are_tapped_in_and_a_typo_is_put_right(night, make_night):
    later = make_night("Ann Bp", seed=1)
    regulars = roster.regulars(later.tournament)
    assert [player.name for player in regulars] == ["Bo", "Cy", "Di"]
    later.do("enter_many", players=f"{regulars[1].pk},{regulars[2].pk}", names="Eve")
    later.do("rename", "Bp", name="bo")
    later.do("rename", "Ann", name="Ann B", someone_else=True)
    assert (names(night)[0], names(later)) == ("Ann", ["Ann B", "Bo", "Cy", "Di", "Eve"])
    assert later.entry("Bo").player == night.entry("Bo").player


def test_duplicates_are_merged_found_by_either_name_and_split_again(director, night, make_night):
    later, ann = make_night("Annie Bo", seed=1), night.entry("Ann").player_id
    annie = later.entry("Annie").player_id
    assert "Both played in" in words(director.post(page("Bo"), {"into": ann}))
    director.post(page("Annie"), {"into": ann})
    assert names(later) == names(make_night("annie Bo", seed=2)) == ["Ann", "Bo"]
    assert "Ann 3 nights Bo 3 nights" in words(director.get("/players"))
    director.post(page("Ann"), {"split": annie})
    assert (names(later), names(night)[0]) == (["Annie", "Bo"], "Ann")
