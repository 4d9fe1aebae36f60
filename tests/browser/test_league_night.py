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

    # The next bust comes while the answer about this one is still on its way.
    held, url = [], f"http://127.0.0.1:{server.port}/t/{server.code}/league"
    page.route("**/league", lambda route: held.append((route, route.fetch(url=url))), times=1)
    first, second = (e["id"] for e in server.state()["entries"][-2:])
    server.do("bust", entry=first)
    for _ in range(500):
        if not held:
            page.wait_for_timeout(20)
    mark = page.locator("[data-mark-for=league]")
    before = mark.get_attribute("data-mark")
    server.do("bust", entry=second)
    expect(mark).not_to_have_attribute("data-mark", before)
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator("#worth")).to_contain_text("The next place, 17th, scores 4,")
    expect(page.locator("#sheet")).to_have_js_property("scrollTop", 200)
