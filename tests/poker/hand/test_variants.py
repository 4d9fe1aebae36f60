import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import poker
from poker.hand.cards import parse_cards
from poker.hand.variants import HOLDEM, OMAHA, of_hands
from poker.refusal import Refusal

THIRD_GAME = """
from poker.hand.structures import Game
from poker.hand.variant import Variant

VARIANT = Variant("five", "Five-card Omaha", 5, must_play=2, phh_codes=(("P5", Game.POT_LIMIT),))
"""
A_HAND_OF_IT = """
from poker.files import phh, phh_export
from poker.hand.cards import parse_cards
from poker.hand.showdown import settle
from poker.hand.structures import Game, Limit
from poker.hand.variants import of_hands
from poker.hand.verdicts import judge
from tests.poker.hand.tables import preflop

holes = [parse_cards("AhQcJd3s8c"), parse_cards("5s6s8dKcKd")]
game = of_hands(holes, "AB")
script = "B raise 300, A call, A show AhQcJd3s8c, B show 5s6s8dKcKd, deal Kh9h4h, deal 2h, deal Js"
hand = preflop([300] * 2, script, limit=Limit(Game.POT_LIMIT), variant=game)
record = phh_export.record(hand.setup, hand.story, hand.board, settle(hand).stacks)
print(record["variant"], phh.finishing_stacks(record))
print(judge(hand.known_board, holes, "AB", game).reason)
"""


def test_a_third_game_is_one_new_file(tmp_path):
    package = Path(poker.__file__).parent
    shutil.copytree(package, tmp_path / "poker")
    (tmp_path / "poker/hand/variants" / "five.py").write_text(THIRD_GAME)
    script = f"import sys; sys.path.append({str(package.parent)!r})\n{A_HAND_OF_IT}"
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert run.stdout.startswith("P5 (0, 600)\nThree kings beats a pair.")


def game_of(*holes):
    return of_hands([parse_cards(hole) for hole in holes], ["Ann", "Bo"])


def test_the_number_of_cards_tells_the_game():
    assert (game_of("AhKh", "2c2d"), game_of("AhKhQhJh", "2c2d3c3d")) == (HOLDEM, OMAHA)


@pytest.mark.parametrize(
    ("holes", "message"),
    [
        (("AhKh", "2c2d3c3d"), "Ann has two cards, as in Hold'em, but Bo has four, as in Omaha"),
        (("AhKhQhJh", "2c2d3c"), "Bo has 3 cards. A hand needs two in Hold'em, or four in Omaha"),
    ],
)
def test_a_mix_is_refused(holes, message):
    with pytest.raises(Refusal, match=message):
        game_of(*holes)
