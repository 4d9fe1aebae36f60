"""Somebody whose link has been withdrawn is told so."""

from tests.pages import words
from tests.screens.access.routes import following

TOLD = "Your link has been withdrawn"


def test_a_helper_is_told_on_the_console_and_at_a_table(night, client):
    helper = following(link := f"/helper/{night.tournament.helper_secret}")
    night.do("renew_helper_link")
    for page in ("console/", "console/money", "print/", "table/1/"):
        assert TOLD in words(helper.get(f"/t/{night.code}/{page}")), page
    assert "It has been withdrawn, or" in words(client.get(link))
    helper.get(f"/helper/{night.tournament.helper_secret}")
    assert helper.get(f"/t/{night.code}/console/").status_code == 200


def test_their_taps_and_streams_reload_the_page_that_tells_them(night):
    helper = following(f"/helper/{night.tournament.helper_secret}")
    night.do("renew_helper_link")
    console = f"/t/{night.code}/console"
    assert helper.post(f"{console}/do/pause", headers={"HX-Request": "true"})["HX-Refresh"]
    stream = helper.get(f"{console}/live/floor", headers={"Accept": "text/event-stream"})
    assert stream.text.startswith("event: withdrawn")


def test_a_dealer_is_told_at_their_own_table(make_night, client):
    night = make_night(table_size=2)
    dealer = following(link := f"/deal/{night.table(1).dealer_secret}")
    night.do("renew_dealer_link", table=1)
    assert TOLD in words(dealer.get(f"/t/{night.code}/table/1/"))
    assert TOLD not in words(dealer.get(f"/t/{night.code}/table/2/"))
    assert "It has been withdrawn, or" in words(client.get(link))


def test_one_who_never_had_that_link_is_asked_to_sign_in(night, make_night):
    helper = following(f"/helper/{make_night(seed=1).tournament.helper_secret}")
    assert helper.get(f"/t/{night.code}/console/").url.startswith("/sign-in")
