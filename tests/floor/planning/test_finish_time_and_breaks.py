"""Finishing on time, and a break's checklist and race."""

import pytest
from django.utils import timezone

from floor import breaks
from floor.planning import finish_time
from poker.event.offers import Sale
from poker.event.schedules import Period
from poker.refusal import Refusal
from screens.host.forms.designer import DesignForm
from tests.plays import LEVELS

CHIPS = [[25, "green", None], [100, "black", None], [500, "purple", None], [1_000, "yellow", None]]


@pytest.fixture
def night(make_night):
    """It begins at 20:00, and its 40,000 chips end it with level 7, at 22:30."""
    return make_night(schedule=LEVELS, starting_stack=10_000, chip_set=CHIPS)


def ends_after(night):
    return finish_time.outlook(night.tournament, night.totals(), timezone.now()).after_ms // 60_000


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (240, ["4", "4h", "4 hours", "4 Hrs.", "4:00", "240 min"]),
        (150, ["2h 30m", "2h30", "2:30", "2:30 h", "2.5 hours", "2,5", "2 hours and 30 minutes"]),
        (None, ["soon", "4 days", "2 30", "10m", "25 hours", "-4", "h"]),
    ],
)
def test_hours_to_play(minutes, spellings):
    for typed in spellings:
        form = DesignForm({"hours": typed})
        form.full_clean()
        assert form.cleaned_data.get("hours") == minutes, typed


class TestFinishingOnTime:
    def test_the_level_on_the_clock_is_left_alone_and_it_is_undone(self, night):
        night.wait(5)
        assert ends_after(night) == 130
        replan = night.do("replan", finish_by="21:45")
        assert (night.clock(), ends_after(night)) == (("level 1", "15:00"), 85)
        assert [period.minutes for period in night.tournament.schedule] == [
            20,
            10,
            13,
            13,
            13,
            12,
            12,
            12,
            12,
        ]
        night.undo(replan)
        assert night.tournament.schedule == LEVELS

    def test_levels_are_left_out_before_they_get_very_short_and_midnight_is_no_obstacle(
        self, night
    ):
        night.do("replan", finish_by="00:30")
        assert ends_after(night) == 250
        night.do("replan", finish_by="21:20")
        assert [period.big_blind for period in night.tournament.schedule[2:7]] == [
            200,
            400,
            800,
            1_200,
            2_000,
        ]

    @pytest.mark.parametrize("sale", ["rebuy", "late_entry", "re_entry", "add_on"])
    @pytest.mark.parametrize(("until", "last_position"), [(4, 4), (3, 2)])
    def test_a_sale_closes_where_it_did(self, make_night, sale, until, last_position):
        early = [*(Period(20, n, 2 * n) for n in (100, 125, 150, 175)), Period(10)]
        late = [Period(20, n, 2 * n) for n in (200, 300, 400, 500, 600, 800, 1_000, 2_000)]
        offers = {sale: {"offered": True, "until": until}}
        night = make_night(schedule=early + late, starting_stack=10_000, offers=offers)
        night.do("replan", finish_by="21:45")
        schedule = night.tournament.schedule
        assert [period.big_blind for period in schedule[:5]] == [200, 250, 300, 350, 0]
        assert night.tournament.offer(Sale(sale)).last_position(schedule) == last_position
        assert (len(schedule) < len(early + late), ends_after(night)) == (True, 85)

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ({"finish_by": "20:25"}, "The earliest is 20:46"),
            ({"finish_by": "19:00"}, "has gone by"),
            ({"finish_by": "late"}, "Enter a time"),
            ({"finish_by": "22:00", "seen": "other"}, "moved on since that preview"),
        ],
    )
    def test_refusals(self, night, arguments, message):
        with pytest.raises(Refusal, match=message):
            night.do("replan", **arguments)

    def test_rebuys_that_are_still_expected_count(self, make_night):
        night = make_night(schedule=LEVELS, starting_stack=10_000, expected_rebuys=2)
        assert ends_after(night) == 150


class TestABreak:
    def checklist(self, night):
        return breaks.checklist(night.tournament, night.totals(), timezone.now())

    def test_the_checklist(self, make_night):
        offers = {"add_on": {"offered": True, "until": 1}}
        night = make_night(schedule=LEVELS, starting_stack=10_000, chip_set=CHIPS, offers=offers)
        closing, colour = self.checklist(night).tasks
        assert (closing.words, colour.words) == ("Last call for add-ons", "Colour up the green 25s")
        assert colour.detail.startswith("Fetch about 8 black 100s")
        night.do("tick", task=colour.key, done=True)
        assert [task.done for task in self.checklist(night).tasks] == [False, True]

    def test_a_race_keeps_the_stacks_and_the_chips_in_play_in_step(self, night):
        ids = [str(night.entry(name).pk) for name in ("Ann", "Bo", "Cy", "Di")]
        night.do("count_chips", stacks=dict(zip(ids, (19_975, 10_050, 9_925, 50), strict=True)))
        race = {"table": 1, "old": 25, "new": 100, "spares": dict(zip(ids, "3212", strict=True))}
        with pytest.raises(Refusal, match="Tick just 2"):
            night.do("chip_race", **race, winners=ids[:1])
        done = night.do("chip_race", **race, winners=ids[1:3])
        assert night.stacks() == {"Ann": 19_900, "Bo": 10_100, "Cy": 10_000, "Di": 100}
        assert night.totals().chips == 40_100
        with pytest.raises(Refusal, match="raced its 25s already"):
            night.do("chip_race", **race)
        night.undo(done)
        assert night.totals().chips == sum(night.stacks().values()) == 40_000
