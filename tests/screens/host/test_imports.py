"""Bringing levels and rosters from files."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from players import entries
from players.models import Player
from poker.event.schedules import Period
from tests.pages import form_fields, words
from tests.plays import LEVELS


@pytest.fixture
def night(make_night):
    return make_night(schedule=LEVELS, starting_stack=10_000)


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

    def test_the_log_says_how_late_arrivals_from_a_list_change_a_place(self, director, night):
        assert night.say("bust", "Di") == "Di is out in 4th"
        url = f"/t/{night.code}/console/roster"
        director.post(url, form_fields(director.post(url, {"pasted": "Eve\nFay"}).text))
        assert "Di is now 6th" in words(director.get(f"/t/{night.code}/console/log"))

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
