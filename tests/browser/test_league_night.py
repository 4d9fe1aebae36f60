"""The provisional standings on a player's phone follow the night."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap


def test_the_sheet_follows_a_bust_and_stays_where_it_was_scrolled(empty_room):
    server = empty_room.server
    server.submit("/leagues/new", name="Fridays")
    server.submit("/new", league=1, name="Night", names="\n".join(f"Player {n}" for n in range(20)))
    server.do("start")
    page = empty_room.open(f"/t/{server.code}/", PHONE)
    tap(page, "See the league standings")
    expect(page.locator("#worth")).to_contain_text("The next place, 20th, scores 1,")
    page.evaluate("document.getElementById('sheet').scrollTop = 200")
    server.do("bust", entry=server.state()["entries"][0]["id"])
    expect(page.locator("#worth")).to_contain_text("The next place, 19th, scores 2,")
    expect(page.locator("#sheet")).to_have_js_property("scrollTop", 200)
