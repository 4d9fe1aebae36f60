"""The dealer's screen shows nothing as current that it cannot know."""

import pytest
from django.utils import timezone

from screens.live import table_changes
from screens.parts import clock
from tests.pages import form_fields, words
from tests.plays import DI_BUSTS_CY


@pytest.fixture
def screen(director, night):
    night.tap("follow_hands")
    return lambda page="", **query: words(director.get(f"/t/{night.code}/table/1/{page}", query))


def pick_up(night, **others):
    night.tap("pick_up", big_blind=night.entry("Cy").pk, **others)


def test_an_old_hand_and_stale_stacks_go_after_a_bust_and_stay_gone(night, screen):
    night.tap("deal")
    night.play("Di fold, Ann fold, Bo fold")
    assert all(each in screen() for each in ("hand 1", "Cy wins", "1,025", "Deal hand 2"))
    night.do("bust", "Ann")
    assert "Pick up…" in screen()
    assert not any(each in screen() for each in ("hand 1", "wins Every", "1,025", "Deal hand"))
    pick_up(night, **{f"stacks-{night.entry('Bo').pk}": 1_234})
    assert all(each in screen() for each in ("1,234", "Cy BB not counted", "Deal hand 2"))
    assert not any(each in screen() for each in ("hand 1", "Cy wins", "1,025"))


def test_the_form_is_blank_after_missed_hands_unless_no_chips_have_moved(director, night):
    def stack(**query):
        page = director.get(f"/t/{night.code}/table/1/pick-up", query)
        return form_fields(page.text)[f"stacks-{night.entry('Bo').pk}"]

    assert stack() == "1000"
    night.wait(16)
    assert (stack(), stack(last_known=1)) == ("", "1000")
    night.do("bust", "Ann")
    assert stack(last_known=1) == ""


def test_the_old_stacks_are_not_offered_after_a_bust_that_nobody_followed(night, screen):
    night.wait(16)
    assert "No chips have moved" in screen("pick-up")
    night.do("bust", "Ann")
    assert "No chips have moved" not in screen("pick-up")


def test_a_hand_that_is_finished_late_gives_its_verdict_and_then_needs_a_pick_up(night, screen):
    night.tap("deal")
    night.wait(45)
    night.play("Di fold, Ann fold, Bo fold")
    assert all(each in screen() for each in ("Cy wins", "Pick up…"))
    assert not any(each in screen() for each in ("1,025", "Deal hand"))


def test_no_page_shows_a_figure_for_an_uncounted_stack(night, screen):
    pick_up(night)
    night.tap("deal", asks_stacks=True)
    assert "Raise to 100 or more · Stack not counted" in screen()
    assert "nobody has counted" in screen("ruling", said="all_in")
    pages = [screen(), screen(f"player/{night.entry('Di').pk}")]
    night.play("Di fold, Ann fold, Bo fold")
    pages += [screen(), screen("hands/1")]
    assert [page for page in pages if "1,000" in page or "999" in page or "975" in page] == []
    assert "some were not counted" in screen("hands.phhs")


def test_a_hand_that_is_dealt_without_picking_up_says_so_until_somebody_does(night, screen):
    night.do("bust", "Ann")
    night.tap("deal")
    assert "may be wrong" in screen()
    night.play("Bo fold, Cy fold")
    assert "may be wrong" in screen()
    pick_up(night)
    assert "may be wrong" not in screen()


def test_a_table_that_goes_quiet_is_redrawn(night, screen):
    before = table_changes.fingerprints(night.tournament, timezone.now())
    night.wait(16)
    assert table_changes.fingerprints(night.tournament, timezone.now()) != before


def test_a_hand_is_not_reopened_across_a_pick_up(director, night, screen):
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    night.tap("knock_out")
    night.tap("pick_up", big_blind=night.entry("Bo").pk)
    assert "Reopen the last hand" not in screen("more")


def test_nothing_about_play_is_left_once_the_tournament_is_over(night, screen):
    night.do("move", "Ann", table=1, seat=9)
    night.do("start_hand_for_hand")
    assert "Ann moves to" in screen()
    for name in ("Bo", "Cy", "Di"):
        night.do("bust", name)
    assert "The tournament is over" in screen()
    assert not any(each in screen() for each in ("moves to", "Hand for hand", "1,000"))
    assert not clock.anchor(night.tournament, timezone.now())["handForHand"]
