"""Finishing on time, a break's checklist and race, templates, and bringing files."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from floor import breaks, pacing, repeating
from floor.planning_forms import DesignForm
from players import entries
from players.models import Player
from poker.event.offers import Sale
from poker.event.schedules import Period
from poker.refusal import Refusal
from tests.pages import form_fields, words
from tournaments.journal import Origin
from tournaments.models import League, Template, Tournament

LEVELS = [
    Period(20, 25, 50),
    Period(10),
    *(Period(20, n, 2 * n) for n in (100, 200, 300, 400, 600, 1_000, 2_000)),
]
CHIPS = [[25, "green", None], [100, "black", None], [500, "purple", None], [1_000, "yellow", None]]


@pytest.fixture
def night(make_night):
    """It begins at 20:00, and its 40,000 chips end it with level 7, at 22:30."""
    return make_night(schedule=LEVELS, starting_stack=10_000, chip_set=CHIPS)


def ends_after(night):
    return pacing.outlook(night.tournament, night.totals(), timezone.now()).after_ms // 60_000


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


class TestTemplates:
    def test_same_as_last_time_copies_all_but_the_players_and_a_double_tap_makes_one(
        self, director, make_night
    ):
        last = make_night(schedule=LEVELS, bounty=5_00, ladder={"percents": [6_000, 4_000]})
        last.do("edit_table", table=1, name="Kitchen", seats=6)
        for _ in range(2):
            director.post("/again", {"last": last.code, "key": "k"})
        (new,) = Tournament.objects.exclude(pk=last.pk)
        assert (new.schedule, new.bounty, new.ladder, new.status) == (
            LEVELS,
            5_00,
            last.tournament.ladder,
            "setup",
        )
        assert "The 4 from last time" in words(director.get(f"/t/{new.code}/console/join"))
        assert "Kitchen" in words(director.get(f"/t/{new.code}/console/room"))

    @pytest.mark.parametrize(
        ("name", "following"),
        [("Week 9", "Week 10"), ("Fridays #3", "Fridays #4"), ("Cup 2026", "Cup 2026")],
    )
    def test_a_numbered_night_counts_on(self, director, make_night, name, following):
        director.post("/again", {"last": make_night(name=name).code})
        assert Tournament.objects.latest("pk").name == following

    def again(self, director, last):
        director.post("/again", {"last": last.code})
        return Tournament.objects.latest("pk").league

    def test_a_copy_joins_the_new_season(self, director, make_night):
        old = League.objects.create(name="2025", code="OLD")
        last = make_night(league_id=old.pk)
        repeating.save(last.tournament, "Fridays", whole=True)
        assert self.again(director, last) == old
        new = League.objects.create(name="2026", code="NEW")
        last.wait(60)
        assert self.again(director, last) == new
        assert repeating.play_again(Template.objects.get(), Origin("again")).league == new
        assert self.again(director, make_night(seed=1)) is None

    def test_a_copy_stays_out_of_a_league_that_runs_alongside(self, director, make_night):
        ours, other = (League.objects.create(name=code, code=code) for code in ("THU", "FRI"))
        make_night(league_id=other.pk).wait(60)
        assert self.again(director, make_night(seed=1, league_id=ours.pk)) == ours

    def test_replacing_a_template_changes_no_tournament_that_came_from_it(
        self, director, night, make_night
    ):
        director.post(f"/t/{night.code}/console/template", {"name": "Slow", "what": "structure"})
        typed = {"preset": f"saved-{Template.objects.get().pk}", "starting_stack": 500}
        director.post("/new", form_fields(director.get("/new").text) | typed)
        made = Tournament.objects.latest("pk")
        director.post(
            f"/t/{make_night(seed=1).code}/console/template", {"name": "Slow", "what": "structure"}
        )
        assert (made.schedule, made.starting_stack) == (LEVELS, 10_000)
        assert Template.objects.get().schedule != LEVELS


class TestBringing:
    def test_levels_are_previewed_asked_about_and_only_then_stored(self, director, night):
        night.do("next_level")
        night.do("next_level")
        url, text = (
            f"/t/{night.code}/levels",
            "My game\nSB;BB;Ante\n5;10;\n10;20;20\nBreak\n20;40;40",
        )
        preview = director.post(
            f"{url}/import", {"upload": SimpleUploadedFile("a.csv", text.encode("utf-16"))}
        )
        assert "Row 1: My game" in words(preview)
        fields = form_fields(preview.text)
        unanswered = director.post(url, fields)
        assert "Enter the minutes" in words(unanswered)
        assert "Row 1: My game" in words(unanswered)
        assert night.tournament.schedule == LEVELS
        director.post(url, fields | {"level_minutes": 15, "break_minutes": 5})
        assert night.tournament.schedule == [
            Period(15, 5, 10),
            Period(15, 10, 20, 20),
            Period(5),
            Period(15, 20, 40, 40),
        ]
        assert (night.tournament.antes, night.clock()) == ("big_blind", ("level 2", "15:00"))

    def test_an_export_reads_back_the_same(self, director, night, make_night):
        other = make_night(seed=1, start=False, name='a/"b"\u00e9')
        exported = director.get(f"/t/{night.code}/levels.csv").text
        preview = director.post(f"/t/{other.code}/levels/import", {"pasted": exported})
        director.post(f"/t/{other.code}/levels", form_fields(preview.text))
        assert other.tournament.schedule == LEVELS
        assert "%22" not in director.get(f"/t/{other.code}/levels.csv")["Content-Disposition"]

    def test_what_cannot_be_read_is_kept_with_its_message(self, director, night):
        response = director.post(f"/t/{night.code}/levels/import", {"pasted": "See you on Friday"})
        assert response.context["form"].non_field_errors()
        assert form_fields(response.text)["pasted"] == "See you on Friday"

    def test_a_roster_is_matched_to_known_players(self, director, make_night):
        make_night("Zoë Bo")
        night = make_night("Ann", start=False, seed=1)
        url = f"/t/{night.code}/console/roster"
        preview = director.post(
            url, {"pasted": "Name,Email\nbo,bo@example.com\nZoe,\nAnn,\nEve,\nEve,"}
        )
        for status in (
            "A regular",
            "This is Zoë, who has played before",
            "Already in",
            "Listed twice",
        ):
            assert status in words(preview)
        assert Player.objects.count() == 3
        director.post(url, form_fields(preview.text) | {"form-2-same": "on", "form-4-name": "Eva"})
        assert [entry.name for entry in entries.field(night.tournament)] == [
            "Ann",
            "Bo",
            "Zoë",
            "Eva",
        ]
        assert (Player.objects.count(), night.entry("Bo").player.email) == (4, "bo@example.com")
