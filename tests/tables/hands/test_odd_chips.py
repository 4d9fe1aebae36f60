"""A followed hand divides its pots in the chips that the Clock tab leaves in play."""

import pytest

from poker.event.schedules import Antes, preset_schedule
from tables.hands import stored_hands
from tests.nights import Night

pytestmark = pytest.mark.django_db


def tied(time_machine, level, each, **stored):
    """Three are all in for `each`, and Bo and Cy share the pot."""
    schedule = preset_schedule("standard", stack=5_000, antes=Antes.NONE)
    night = Night(time_machine, "Ann Bo Cy", schedule=schedule, starting_stack=each)
    while night.clock()[0] != f"level {level}":
        night.do("next_level")
    night.tap("deal")
    if stored:
        row = stored_hands.latest(night.table())
        del row.setup["smaller_chips"], row.setup["fixed_chip"]
        row.setup |= stored
        row.save()
    while (hand := night.hand()).turn is not None:
        verb = f"raise {each}" if hand.level < each else "call"
        night.play(f"{hand.setup.names[hand.turn]} {verb}")
    night.play("Bo show Th3d, Cy show Td3c, Ann show 4c5d, deal AsKdQc, deal Jh, deal 9s")
    return night.stacks()["Bo"], night.stacks()["Cy"]


@pytest.mark.parametrize(
    ("level", "each", "shares"),
    [
        (7, 3_100, (4_650, 4_650)),
        (7, 3_025, (4_550, 4_525)),
        (12, 5_000, (7_500, 7_500)),
        (12, 3_100, (4_700, 4_600)),
        (12, 3_050, (4_575, 4_575)),
    ],
)
def test_shares_at_the_standard_levels_with_no_chip_set(time_machine, level, each, shares):
    assert tied(time_machine, level, each) == shares


def test_a_hand_that_an_earlier_version_left_open_is_played_out(time_machine):
    assert tied(time_machine, 12, 3_200, chip=500) == (4_800, 4_800)
