"""New tournament and Add players read what is pasted as the importer does."""

import json
import re
from html import unescape

import pytest

from players import entries
from players.models import Player
from tests.pages import form_fields, tap, words
from tournaments.models import League, Tournament

CHAT = "Friday 8pm, max 16\n1. Al (paid)\n2. Bo ✅\n3. Keith - maybe\nReserves:\n1. Di"


def names(tournament):
    return sorted(entry.name for entry in entries.field(tournament))


def create(director, text, **more):
    return director.post("/new", form_fields(director.get("/new").text) | {"names": text} | more)


def newest():
    return Tournament.objects.latest("pk")


class TestNewTournament:
    @pytest.mark.parametrize("text", ["Al\nBo Lee", "1. Al\n2. Bo Lee\n3.", "Al, Bo  Lee"])
    def test_a_clean_list_goes_straight_through(self, director, text):
        assert create(director, text).status_code == 302
        assert names(newest()) == ["Al", "Bo Lee"]

    @pytest.mark.parametrize(
        "text",
        [
            "Al Roy\nBo Lee\n\nCy Dunn\nDi Fox",
            "Al\n\nBo\n\nCy\n\nDi",
            "1.\tAl\n2.\tBo\n3.\tcy\n4.\tDi",
            "No Min-woo\nIn-soo Kim\nDr No\nAl's brother",
        ],
    )
    def test_so_do_spaced_lists_and_unusual_names(self, director, text):
        assert create(director, text).status_code == 302
        assert len(names(newest())) == 4

    @pytest.mark.parametrize(
        ("text", "shown"),
        [
            ("Al\nBo\n\nInjured\nDi", '"Injured" starts a new group'),
            ("Al\nBo\n\nNext Month\n\nDi", '"Next Month" starts a new group'),
            ("Christmas Special\n\nAl\nBo", '"Christmas Special" starts a new group'),
            ("Al\nBo\nanyone else", "is not written as the others are"),
            ("IN\nAl\nBo", "Left out: a heading"),
            ("☐ Al\n☐ Bo", "Check the players"),
            ("Fit\tInjured\nAl\tDi", 'Is "Fit Injured" one player?'),
            ("Al, Bo\nCy, Di", 'Is "Bo Al" one player?'),
        ],
    )
    def test_a_list_with_a_layout_is_previewed(self, director, text, shown):
        assert shown in words(create(director, text))
        assert not Tournament.objects.exists()

    @pytest.mark.parametrize("text", ["Turkey Shoot\nAl\nBo", "Al\nBo\n\nInjured\nDi\nEd"])
    def test_a_likely_title_or_heading_is_unticked_with_those_under_it(self, director, text):
        director.post("/new", form_fields(create(director, text).text))
        assert names(newest()) == ["Al", "Bo"]

    def test_a_telephone_number_is_not_seated(self, director):
        preview = create(director, "[18:02] Al: in\n[18:03] +44 7700 900123: in")
        refused = director.post("/new", form_fields(preview.text))
        assert "Nobody was entered" in words(refused)
        assert "This is a telephone number" in words(refused)
        director.post("/new", form_fields(refused.text) | {"form-1-name": "Bo"})
        assert names(Tournament.objects.get()) == ["Al", "Bo"]

    def test_any_other_is_previewed_and_only_a_yes_is_ticked(self, director):
        preview = create(director, CHAT, name="Friday", buy_in="35", preset="design")
        assert 'Keith is marked "maybe"' in words(preview)
        assert not (Tournament.objects.exists())
        assert not (Player.objects.exists())
        for _ in range(2):
            done = director.post("/new", form_fields(preview.text))
        night = Tournament.objects.get()
        assert (night.name, night.buy_in, names(night)) == ("Friday", 35_00, ["Al", "Bo"])
        assert done.url.endswith("/design")

    def test_the_host_can_go_back_to_the_list(self, director):
        fields = form_fields(create(director, CHAT, name="Friday").text)
        again = form_fields(director.post("/new", fields | {"edit": "1"}).text)
        assert (again["names"], again["name"], Tournament.objects.count()) == (CHAT, "Friday", 0)

    def test_a_mistake_in_the_preview_loses_nothing(self, director):
        fields = form_fields(create(director, CHAT).text)
        refused = director.post("/new", fields | {"form-2-name": "al"})
        assert "Al is ticked twice" in words(refused)
        director.post("/new", form_fields(refused.text) | {"form-2-name": "Cy"})
        assert names(Tournament.objects.get()) == ["Al", "Cy"]

    def test_ticked_regulars_and_addresses_are_kept(self, director, night):
        ticked = [night.entry("Ann").player_id, night.entry("Bo").player_id]
        preview = create(director, '"Eve" <e@example.com>\nbo <b@example.com>', players=ticked)
        director.post("/new", form_fields(preview.text))
        assert names(newest()) == ["Ann", "Bo", "Eve"]
        assert Player.objects.get(name="Eve").email == "e@example.com"

    def test_a_table_is_corrected_in_the_grid(self, director):
        fields = form_fields(create(director, "Team,Who\nReds,Al\nBlues,Bo").text)
        grid = {name: value for name, value in fields.items() if not name.startswith("form-")}
        again = director.post("/new", grid | {"column-0-0": "name", "column-0-1": ""})
        director.post("/new", form_fields(again.text))
        assert names(newest()) == ["Blues", "Reds"]

    def test_a_name_that_looks_like_a_title_is_no_dead_end(self, director):
        preview = create(director, "Poker Pete")
        director.post("/new", form_fields(preview.text))
        assert names(newest()) == ["Poker Pete"]


class TestRegulars:
    @pytest.fixture(autouse=True)
    def last_week(self, make_night):
        make_night("Zoë José", start=False).do("enter", name="Mary Ann")

    def test_case_and_accents_need_no_question(self, director):
        assert create(director, "ZOE\njose\nmary  ann").status_code == 302
        assert (names(newest()), Player.objects.count()) == (["José", "Mary Ann", "Zoë"], 3)

    def test_other_spacing_is_shown_as_a_match(self, director):
        preview = create(director, "MaryAnn\nAl")
        assert "This is Mary Ann" in words(preview)
        director.post("/new", form_fields(preview.text))
        assert names(newest()) == ["Al", "Mary Ann"]

    def test_a_regular_is_not_taken_for_a_heading(self, director):
        assert create(director, "Al\nBo\n\nJosé\nCy").status_code == 302

    def test_those_under_a_regular_stay_ticked(self, director):
        preview = create(director, "Al (paid)\nBo\n\nJose\nCy")
        director.post("/new", form_fields(preview.text))
        assert names(newest()) == ["Al", "Bo", "Cy", "José"]

    def test_a_regular_under_a_heading_is_asked_about(self, director):
        preview = create(director, "Al\nBo\n\nInjured\nJosé")
        assert 'José is under "Injured", which may be a heading' in words(preview)

    def test_two_regulars_on_a_line_are_two_players(self, director):
        preview = create(director, "Zoë, José\nAnn, Mary")
        assert "is read as 2 regulars" in words(preview)
        director.post("/new", form_fields(preview.text))
        assert names(newest()) == ["José", "Mary Ann", "Zoë"]

    @pytest.mark.parametrize("text", ["1. Al 2. Bo", "Al Bo Cy Di", "Al\nBo\nDealer Sam"])
    def test_a_line_that_may_be_more_than_a_name_is_previewed(self, director, text):
        assert "Check the players" in words(create(director, text))

    def test_both_spellings_in_one_list_are_two_people(self, director):
        create(director, "Zoe\nZoë")
        assert names(newest()) == ["Zoe", "Zoë"]


class TestAddPlayers:
    def test_a_clean_list_is_seated_at_once(self, director, night):
        tap(director, night, "console/do/enter_many", names="Eve\nFay", ask=1)
        assert names(night.tournament)[4:] == ["Eve", "Fay"]

    def test_a_chat_goes_to_the_preview(self, director, night):
        chat = "[18:02, 26/12/2026] Eve: in\n[18:03, 26/12/2026] Fay: can't come"
        reply = tap(director, night, "console/do/enter_many", names=chat, ask=1)
        assert len(names(night.tournament)) == 4
        url = json.loads(reply["HX-Trigger"])["preview"]["url"]
        preview = director.post(url, {"pasted": chat})
        assert "Left out: Fay is not coming" in words(preview)
        director.post(url, form_fields(preview.text))
        assert names(night.tournament)[4:] == ["Eve"]

    def test_earlier_messages_take_no_room(self, director, night):
        chat = "[18:02] Eve: what time?\n[18:03] Eve: in"
        preview = director.post(f"/t/{night.code}/console/roster", {"pasted": chat})
        fields = form_fields(preview.text)
        assert (fields["form-TOTAL_FORMS"], fields["form-0-name"]) == ("1", "Eve")

    def test_the_console_offers_to_undo_what_the_preview_entered(self, director, night):
        url = f"/t/{night.code}/console/roster"
        preview = director.post(url, {"pasted": "Eve (paid)\nFay"})
        console = director.post(url, form_fields(preview.text), follow=True)
        toast = unescape(console.text.partition('id="toast"')[2].partition("</div>")[0])
        values = re.search('data-command="do/undo" data-values="({.*})"', toast)[1]
        tap(director, night, "console/do/undo", **json.loads(values))
        assert len(names(night.tournament)) == 4

    def test_no_other_console_offers_that_undo(self, director, night):
        other = create(director, "Al\nBo").url
        url = f"/t/{night.code}/console/roster"
        director.post(url, form_fields(director.post(url, {"pasted": "Eve (paid)"}).text))
        toast = director.get(other).text.partition('id="toast"')[2].partition("</div>")[0]
        assert "Eve" in toast
        assert "Undo" not in toast

    def test_the_json_command_takes_each_line_as_it_is(self, night):
        night.do("enter_many", names="Keith - maybe\nReserves:")
        assert names(night.tournament)[4:] == ["Keith - maybe", "Reserves:"]

    def test_a_damaged_grid_is_explained(self, director, night):
        page = director.post(f"/t/{night.code}/console/roster", {"grid": "x"})
        assert "did not arrive whole" in words(page)


def test_a_leagues_past_night_is_not_named_after_the_last_tournament(director):
    create(director, "Al\nBo", name="Stag do")
    league = League.objects.create(name="Fridays")
    for chosen, name in (("", "Stag do"), (league.pk, "Poker night")):
        preview = director.post("/move-in", {"pasted": "Al\nBo", "league": chosen})
        assert form_fields(preview.text)["name"] == name
