import copy
import json
import pickle

from poker.event.games import LevelGame, game_at
from poker.event.schedules import Override, Period
from poker.hand.structures import Game
from poker.hand.variants import HOLDEM, OMAHA

PLO = Override("omaha", "pot_limit")


def test_a_plain_level_still_has_five_items():
    level = Period(20, 25, 50).with_override(PLO).with_override(Override())
    assert json.dumps(level) == "[20, 25, 50, 0, []]"
    assert repr(level) == "Period(minutes=20, small_blind=25, big_blind=50, ante=0, limits=())"


def test_an_override_is_kept_by_changes_and_copies_and_counts_in_comparisons():
    level = Period(20, 25, 50).with_override(PLO)
    assert level != level.plain == Period(20, 25, 50)
    assert level._replace(minutes=5) == Period(5, 25, 50).with_override(PLO)
    assert copy.deepcopy(level).override == pickle.loads(pickle.dumps(level)).override == PLO


def test_each_level_has_its_own_game_and_a_break_looks_ahead():
    level = Period(20, 25, 50)
    schedule = [
        level,
        Period(10),
        level.with_override(PLO),
        level.with_override(Override(label="Razz")),
        level.with_override(Override("omaha", label="Last orders")),
    ]
    assert [game_at(schedule, at, variant="holdem", game="no_limit") for at in range(5)] == [
        LevelGame(HOLDEM, Game.NO_LIMIT),
        LevelGame(OMAHA, Game.POT_LIMIT),
        LevelGame(OMAHA, Game.POT_LIMIT),
        LevelGame(None, Game.NO_LIMIT, "Razz"),
        LevelGame(OMAHA, Game.NO_LIMIT, "Last orders"),
    ]
