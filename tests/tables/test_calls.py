import pytest
from django.test import Client
from django.utils import timezone

from poker.refusal import Refusal
from screens.phone import page_data
from tables.models import Call, Note
from tests.pages import form_fields, tap, words


@pytest.fixture
def helper(night):
    client = Client()
    client.get(f"/helper/{night.tournament.helper_secret}")
    return client


def test_a_call_stays_on_every_console_until_somebody_takes_it(night, director, helper):
    night.tap("deal")
    night.play("Di raise 150")
    call = night.tap("call_director").details["call"]
    night.wait(15)
    expected = "Table 1 calls the director Hand 1, preflop: 4 in, pot 225, bet 150, seat 1 to act"
    for client, tab in ((director, ""), (director, "money"), (helper, "room")):
        assert expected in words(client.get(f"/t/{night.code}/console/{tab}"))

    tap(helper, night, "console/do/take_call", call=call)
    with pytest.raises(Refusal, match="The helper has already taken"):
        night.do("take_call", call=call)
    assert "calls the director" not in director.get(f"/t/{night.code}/console/").text
    night.do("note_ruling", call=call, ruling="It stands.")
    assert "taken by the helper" in (log := words(director.get(f"/t/{night.code}/console/conduct")))
    assert "It stands." in log


def test_a_helper_runs_the_floor_under_their_own_name(night, helper):
    tap(helper, night, "console/do/penalise", entry=night.entry("Bo").pk, rule=1)
    assert night.entry("Bo").penalties.get().given_by == "helper"
    assert "saved" in tap(helper, night, "table/1/do/deal", revision=0)["HX-Trigger"]


def test_a_helper_has_no_say_in_settings_links_or_other_tournaments(
    night, helper, director, make_night
):
    for page in (
        "levels",
        "rules",
        "console/settings",
        "console/seating",
        "console/link/1",
        "console/link/helper",
    ):
        assert helper.get(f"/t/{night.code}/{page}").status_code == 403
    assert "Only the director" in tap(helper, night, "console/do/renew_helper_link").text
    director.post(f"/t/{night.code}/console/seating", {"key": "k", "most_tables": 3})
    assert (
        "Only the director"
        in tap(helper, night, "console/do/undo", command=night.tournament.sequence).text
    )
    assert helper.get(f"/t/{make_night(seed=1).code}/console/").status_code == 302
    assert helper.get("/new").status_code == 302


def test_a_withdrawn_link_shuts_the_helper_out(night, helper):
    night.do("renew_helper_link")
    assert helper.get(f"/t/{night.code}/console/").status_code == 403


class TestNotes:
    @pytest.fixture
    def call(self, night):
        return night.tap("call_director").details["call"]

    def test_two_peoples_notes_are_both_kept(self, night, call, director, helper):
        tap(helper, night, "console/do/note_ruling", call=call, ruling="The raise stands.")
        night.do("note_ruling", call=call, ruling="Bo is warned.")
        for page in ("console/conduct", "print/penalties"):
            log = words(director.get(f"/t/{night.code}/{page}"))
            assert log.index("The raise stands.") < log.index("Bo is warned.")

    def test_one_is_corrected_unless_somebody_has_just_done_so(self, night, call, director):
        night.do("note_ruling", call=call, ruling="It stnads.")
        page = f"/t/{night.code}/console/conduct"
        form = form_fields(director.get(page).text) | {"ruling": "It stands."}
        assert director.post(page, form).status_code == 302
        again = director.post(page, form | {"ruling": "It falls."})
        assert "just corrected that note, to “It stands.”" in words(again)
        assert form_fields(again.text)["was"] == "It stands."
        assert ">It falls.</textarea>" in again.text
        assert [note.text for note in Note.objects.all()] == ["It stands."]


class TestACallFromAPhone:
    @pytest.fixture
    def night(self, make_night):
        night = make_night("Ann Bo Cy Di Ed", table_size=3)
        tap(Client(), night, "call", entry=night.entry("Ann").pk)
        return night

    def test_the_console_follows_a_caller_who_is_moved(self, night, director):
        night.do("move", "Ann", table=2)
        assert "Ann at table 2 calls" in words(director.get(f"/t/{night.code}/console/"))
        night.tap("call_director", table=1)
        console = words(director.get(f"/t/{night.code}/console/"))
        assert "Ann at table 2 calls" in console
        assert "Table 1 calls" in console

    def test_so_do_the_dealers_screens(self, night, director):
        night.do("move", "Ann", table=2)
        screens = [words(director.get(f"/t/{night.code}/table/{n}/")) for n in (1, 2)]
        assert ["has been called" in screen for screen in screens] == [False, True]

    def test_it_follows_a_re_entry(self, night):
        night.do("bust", "Ann")
        night.do("re_enter", "Ann", override=True)
        call = Call.objects.get()
        assert (call.caller, call.table.number) == (night.entry("Ann"), night.chairs()["Ann"].table)

    def test_the_caller_is_told_when_it_is_taken(self, night, client):
        before = page_data.checksums(night.tournament, timezone.now())
        night.do("take_call", call=Call.objects.get().pk)
        card = client.get(f"/t/{night.code}/me/{night.entry('Ann').player_id}")
        assert "The director has the call, and is on the way" in words(card)
        assert page_data.checksums(night.tournament, timezone.now()) != before
