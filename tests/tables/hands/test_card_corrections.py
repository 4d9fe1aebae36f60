import pytest

from poker.refusal import Refusal
from tests.plays import DI_BUSTS_CY
from tournaments.models import Tournament


@pytest.fixture
def showdown(night):
    """Di's aces have beaten Cy's kings."""
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    return night


def test_a_corrected_card_settles_the_hand_again_and_can_be_undone(showdown):
    before = showdown.stacks()
    showdown.tap("correct_card", wrong="Ah", cards="4h")
    assert showdown.stacks() == {"Ann": 1_000, "Bo": 975, "Cy": 2_025, "Di": 0}
    showdown.tap("undo")
    assert showdown.stacks() == before


def test_a_hand_with_a_corrected_card_can_be_reopened(showdown):
    showdown.tap("correct_card", wrong="Ah", cards="4h")
    showdown.tap("reopen_hand")
    assert not showdown.hand().cards_seen


@pytest.mark.parametrize(
    ("wrong", "right", "reason"),
    [("4h", "4d", "not on the table"), ("Ah", "Kh", "used twice"), ("Ah", "", "the right one")],
)
def test_a_correction_that_cannot_be_true_is_refused(showdown, wrong, right, reason):
    with pytest.raises(Refusal, match=reason):
        showdown.tap("correct_card", wrong=wrong, cards=right)


def test_no_card_is_corrected_once_the_bust_is_recorded(showdown):
    showdown.tap("knock_out")
    with pytest.raises(Refusal, match="More has happened"):
        showdown.tap("correct_card", wrong="Ah", cards="4h")


def test_the_tv_shows_a_corrected_hole_card(showdown):
    showdown.tap("undo")
    showdown.tap("show_on_tv")
    showdown.tap("correct_card", wrong="Ah", cards="4h")
    assert "4hAd" in Tournament.objects.get().spotlight["holes"]
