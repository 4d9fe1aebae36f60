"""The table of points follows the formula as the host types it."""

from playwright.sync_api import expect

from tests.browser.screens import HOST, PHONE, tap


def test_the_preview_follows_the_typing(empty_room):
    page = empty_room.open("Director", PHONE)
    page.goto(f"http://{HOST}:{empty_room.server.port}/leagues/new")
    expect(page.get_by_label("Your formula")).to_be_hidden()
    page.get_by_label("Name", exact=True).fill("Fridays")
    page.get_by_label("A formula of my own").check()
    page.get_by_label("Your formula").fill("10 * plaers")
    expect(page.locator("#points-preview")).to_contain_text('unknown name, "plaers"')
    page.get_by_label("Your formula").fill("IF(place=1, buy_in, players - place)")
    page.get_by_label("Players to try").fill("3")
    expect(page.locator("#points-preview td")).to_have_text(["1st", "20", "2nd", "1", "3rd", "0"])
    long = "IF(place <= players * 15%, 10 * sqrt(players / place), 1) + knockouts"
    page.get_by_label("Your formula").fill(long)
    tap(page, "Save the league")
    expect(page.locator("code")).to_have_text(long)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.set_content(page.evaluate("fetch(location.pathname + '.html').then((r) => r.text())"))
    expect(page.locator("code")).to_have_text(long)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
