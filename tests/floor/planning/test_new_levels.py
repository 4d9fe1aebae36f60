"""The levels of a new tournament: saved ones, blinds that suit the chips, and undoing a re-plan."""

from itertools import pairwise

import pytest

from floor.planning import formats
from poker.event.chips import can_pay
from poker.event.schedules import Period
from tests.editing import Page, chips, create
from tests.pages import words
from tests.plays import LEVELS
from tournaments.commands import journal
from tournaments.models import Template


class TestSavedLevels:
    @pytest.fixture
    def preset(self, make_night):
        schedule = [Period(20, 25, 50, 0, (50, 100)), Period(20, 100, 200, 25, (200, 400))]
        night = make_night(schedule=schedule, game="fixed_limit", starting_stack=3_000)
        formats.save(night.tournament, "Slow", whole=False)
        make_night(seed=1)
        return f"saved-{Template.objects.get().pk}"

    def test_what_is_left_alone_is_as_saved(self, director, preset):
        new = create(director, preset=preset)
        assert (new.starting_stack, new.game, new.antes) == (3_000, "fixed_limit", "every_player")
        assert new.schedule == Template.objects.get().schedule

    def test_what_is_typed_wins(self, director, preset):
        typed = {"starting_stack": "1000", "betting": "pot_limit", "antes": "none"}
        new = create(director, preset=preset, **typed)
        assert (new.starting_stack, new.game, new.antes) == (1_000, "pot_limit", "none")
        assert new.schedule == [Period(20, 25, 50), Period(20, 100, 200)]

    def test_another_kind_of_ante_has_its_own_size(self, director, preset):
        new = create(director, preset=preset, antes="big_blind")
        assert [period.ante for period in new.schedule] == [0, 200]


class TestPayableBlinds:
    @pytest.mark.parametrize(
        "values", [(25, 100, 500), (10, 50, 100), (20, 50), (100, 1000), (2, 7)]
    )
    def test_ready_made_levels_suit_the_houses_chips(self, director, values):
        assert Page(director, "/settings").save(**chips(*values))
        for stack in (100, 3_000, 50_000):
            new = create(director, starting_stack=stack, antes="every_player")
            blinds = [period.big_blind for period in new.schedule if not period.is_break]
            assert all(can_pay(n, new.chips) for period in new.schedule for n in period.amounts)
            assert len(blinds) == 20
            assert all(low < high <= 2 * low for low, high in pairwise(blinds))

    @pytest.mark.parametrize("path", ["/t/{}/console/chips", "/settings"])
    def test_listing_the_chips_afterwards_makes_them_afresh(self, director, path):
        new = create(director, starting_stack=3_000)
        assert new.schedule[0] == Period(20, 15, 30)
        assert Page(director, path.format(new.code)).save(**chips(25, 100))
        assert journal.load(new.pk).schedule[0] == Period(20, 25, 50)
        assert "The blinds now suit your chips, from 25/50" in words(director.get("/"))

    def test_the_hosts_own_levels_stay_with_a_warning(self, director, make_night):
        night = make_night(schedule=LEVELS, start=False)
        assert Page(director, "chips", night).save(**chips(100))
        assert night.tournament.schedule == LEVELS
        assert "cannot pay the 25 in level 1" in words(director.get("/"))


class TestUndoingAReplan:
    @pytest.mark.parametrize("minutes", [21, 31, 45, 60])
    @pytest.mark.parametrize("finish_by", ["21:10", "21:40", "23:30"])
    def test_the_levels_still_to_come_go_back(self, make_night, finish_by, minutes):
        night = make_night(schedule=LEVELS, starting_stack=10_000)
        done = night.do("replan", finish_by=finish_by)
        night.wait(minutes)
        clock, position = night.clock(), night.state()["clock"]
        played = night.tournament.schedule[: night.tournament.clock_at(done.at).position + 1]
        stakes = position["big_blind"]
        night.undo(done)
        schedule = night.tournament.schedule
        assert (night.clock(), night.state()["clock"]["big_blind"]) == (clock, stakes)
        assert schedule[: len(played)] == played
        to_come = [period for period in LEVELS if period.big_blind > stakes]
        assert [period for period in schedule if period.big_blind > stakes] == to_come

    def test_two_replans_go_back_in_turn(self, make_night):
        night = make_night(schedule=LEVELS, starting_stack=10_000)
        first = night.do("replan", finish_by="22:00")
        night.wait(31)
        second = night.do("replan", finish_by="21:50")
        night.wait(20)
        night.undo(second)
        night.undo(first)
        assert night.tournament.schedule[-4:] == LEVELS[-4:]
