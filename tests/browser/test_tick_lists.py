"""Selling add-ons and marking payments from a list, on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import COUNT_TAPS, tap

NAMES = "Rafe Orla Gus Milo Wren Priya Hollis Tansy Davo Ann Bo Cy Di Ed Flo"


def test_add_ons_for_all_but_two_of_fifteen_take_five_taps(empty_room):
    server = empty_room.server
    server.submit("/new", names=NAMES.replace(" ", "\n"), currency="USD")
    terms = {"add_on_offered": "on", "add_on_price": "12.50", "add_on_chips": "5000"}
    server.submit(f"/t/{server.code}/console/terms", **terms)
    ids = {entry["name"]: entry["id"] for entry in server.state()["entries"]}
    server.do("start")
    server.do("owe", entry=ids["Gus"])
    server.do("pause")
    phone = empty_room.console(script=COUNT_TAPS)

    tap(phone, "Sell add-ons", "Everyone")
    phone.get_by_label("Milo").click()
    server.do("resume")
    expect(phone.locator("body.paused")).to_have_count(0)
    phone.get_by_label("Flo", exact=True).click()
    tap(phone, "Sell 13 add-ons · $150 cash")
    expect(phone.locator("#toast")).to_contain_text("13 players take an add-on. $150 is paid")
    assert phone.evaluate("sessionStorage.taps") == "5"

    # After a refusal the list opens with the same ticks, but for the player whose debt has changed.
    server.do("add_on", entry=ids["Milo"])
    tap(phone, "Money", "The cash box", "Tick who has paid", "Everyone")
    server.do("pay", entry=ids["Gus"], amount="5")
    tap(phone, "Mark 2 paid · $45 by transfer")
    expect(phone.locator("dialog .refusal")).to_contain_text("What Gus owes has just changed")
    tap(phone, "Close", "Tick who has paid", "Mark 1 paid · $12.50 cash")
    expect(phone.locator("#toast")).to_contain_text("$12.50 is paid in cash, by Milo")
