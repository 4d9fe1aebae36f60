import copy
import json
import pickle

import pytest

from poker.event.forecast import replan
from poker.event.games import LevelGame, carried_over, difference, game_at, in_turn, with_due_limits
from poker.event.schedules import Antes, Override, Period, preset_schedule
from poker.files.structure_export import write_structure
from poker.files.structures import read_grid, read_structure
from poker.hand.structures import Game
from poker.hand.variants import HOLDEM, OMAHA

PLO = Override("omaha", "pot_limit")
PLAIN, LIMIT, RAZZ = Override(), Override(game="fixed_limit"), Override(label="Razz")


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


def doubling(count):
    return [Period(20, 25 * 2**n, 50 * 2**n) for n in range(count)]


def overrides(schedule):
    return [period.override for period in schedule if not period.is_break]


def test_games_go_on_taking_turns_when_a_re_plan_drops_levels():
    planned = in_turn(preset_schedule("standard", stack=10_000, antes=Antes.NONE), [PLAIN, PLO])
    rest = replan(planned, 0, 100_000, 70 * 60_000)
    assert len(rest) < len(planned) - 1
    assert [planned[0], *rest] == in_turn([planned[0], *rest], [PLAIN, PLO])


def test_levels_that_a_re_plan_adds_take_their_turn_and_get_limits():
    planned = with_due_limits(in_turn(doubling(4), [PLAIN, LIMIT]), "no_limit")
    rest = replan(planned, 0, 64_000, 120 * 60_000)
    assert overrides(rest) == [LIMIT, PLAIN] * 3
    assert [period.limits for period in rest[-2:]] == [(1_600, 3_200), ()]


def test_a_game_that_comes_once_stays_with_its_level():
    planned = doubling(6)
    planned[2] = planned[2].with_override(RAZZ)
    assert overrides(replan(planned, 0, 32_000, 60 * 60_000)) == [PLAIN, RAZZ, PLAIN, PLAIN, PLAIN]
    assert overrides(carried_over(planned, doubling(7))) == [PLAIN, PLAIN, RAZZ, *[PLAIN] * 4]


@pytest.mark.parametrize(
    "label", ["Razz", "Break the bank 50/100", "=1+1", '\'tis, "30 min"', "Стад"]
)
def test_an_exported_structure_is_read_back_with_its_games(label):
    own = [PLAIN, PLO, LIMIT, Override(label=label), Override("holdem", label=label)]
    schedule = with_due_limits(in_turn(doubling(5), own), "no_limit")
    schedule.insert(2, Period(10))
    text = write_structure(schedule, Antes.NONE)
    guessed = read_structure(text.encode())
    for structure in (guessed, read_grid(guessed.grids[0])):
        lines = [line for line in structure.lines if line.kind != "skipped"]
        read = [
            Period(n.minutes, n.small_blind, n.big_blind, n.ante, n.limits).with_override(
                difference(n.override, variant="holdem", game="no_limit")
            )
            for n in lines
        ]
        assert (read, [line.doubt for line in lines]) == (schedule, [""] * 6)
    assert ",=" not in text


def test_a_game_that_is_not_known_is_asked_about():
    text = "Small blind,Big blind,Minutes,Game,Betting,Label\n25,50,20,Stud,No limit,\n"
    (level,) = read_structure(text.encode()).levels
    assert level.override == Override(game="no_limit", label="Stud")
    assert "will only be timed" in level.doubt
