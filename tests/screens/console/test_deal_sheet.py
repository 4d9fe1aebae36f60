"""What the deal sheet fills in, and how several deals are shown."""

import pytest

from tests.pages import form_fields, words
from tests.plays import finish

STACKS = {"Ann": 2_500, "Bo": 700, "Cy": 500, "Di": 300}


def stacks(night, **changed):
    return {str(night.entry(name).pk): chips for name, chips in (STACKS | changed).items()}


@pytest.fixture
def sheet(director, night):
    return lambda typed=None: director.get(f"/t/{night.code}/console/deal", typed)


def test_it_says_when_the_chips_were_counted_and_warns_once_that_is_old(night, sheet):
    night.do("count_chips", stacks=stacks(night))
    night.wait(2)
    assert "counted at 20:00, 2 min ago. Player" in words(sheet()).replace(" ,", ",")
    night.wait(88)
    night.do("show_deal", stacks=stacks(night))
    assert "1 h 30 min ago. If hands have been played since" in words(sheet())
    typed = form_fields(sheet().text)
    assert "1 h 30 min ago" in words(sheet(typed | {"left": "10"}))
    assert "counted at" not in words(sheet(typed | {f"stacks-{night.entry('Di').pk}": "400"}))


def test_a_count_is_as_old_as_its_oldest_stack(night, sheet):
    night.do("count_chips", stacks=stacks(night))
    night.wait(30)
    night.do("count_chips", stacks={str(night.entry("Di").pk): 300})
    assert "30 min ago" in words(sheet())


def test_a_hand_on_the_dealers_screen_brings_it_up_to_date(night, sheet):
    night.do("count_chips", stacks=stacks(night))
    night.wait(30)
    night.tap("deal")
    night.play("Di fold, Ann fold, Bo fold")
    assert "counted at 20:30" in words(sheet())


@pytest.mark.parametrize("minutes", [0, 5])
@pytest.mark.parametrize("with_chips", [True, False])
def test_it_reopens_with_what_was_shown_on_the_tv(night, sheet, minutes, with_chips):
    night.do("show_deal", stacks=stacks(night) if with_chips else {}, left="10", note="5")
    night.wait(minutes)
    fields = form_fields(sheet().text)
    assert (fields["left"], fields["note"]) == ("10", "5")
    assert fields[f"stacks-{night.entry('Ann').pk}"] == "2500" * with_chips
    assert "other figures" not in words(sheet())
    night.do("bust", "Di")
    assert form_fields(sheet().text)["left"] == ""


def test_after_two_deals_the_room_sees_each_players_total(client, night):
    night.do("make_deal", method="even", left="40")
    finish(night, "Di").do("make_deal", method="even", left="10")
    scene = words(client.get(f"/t/{night.code}/scene/deal"))
    assert "In all Ann $20 Bo $20 Cy $20 Di $10 And $10 more for the winner" in scene
    phone = words(client.get(f"/t/{night.code}/"))
    assert "Ann $20 Bo $20 Cy $20 Di $10 Left to play for $10" in phone
    assert phone.count("Left to play for") == 1
