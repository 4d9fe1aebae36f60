"""Last week's debt is taken at this week's night, and handed on."""

from playwright.sync_api import expect

from tests.browser.screens import tap


def test_a_debt_is_paid_at_the_next_night(empty_room):
    server = empty_room.server
    server.submit("/new", name="Week 3", names="Ann\nBo\nCy\nGus", currency="USD")
    ids = {entry["name"]: entry["id"] for entry in server.state()["entries"]}
    server.do("start")
    for name in ("Ann", "Bo", "Cy"):
        server.do("pay", entry=ids[name])
    for name in ("Gus", "Cy", "Bo"):
        server.do("bust", entry=ids[name])
    old = empty_room.console()
    tap(old, "The cash box:")
    server.submit("/new", name="Week 4", names="Ann\nBo\nCy\nGus", currency="USD")
    phone = empty_room.console()

    tap(phone, "Gus")
    tap(phone, "Owes $20 from Week 3")
    tap(phone, "Gus paid cash")
    expect(phone.locator(".row", has_text="Gus")).not_to_contain_text("Week 3")
    expect(old.locator("#settlement")).to_contain_text("Paid later, at Week 4")
    tap(phone, "Money", "The cash box")
    tap(phone, "Start: everyone has paid")
    expect(phone.locator("#box .headline")).to_have_text("$100")
    tap(phone, "$20 may be waiting for Ann")
    tap(phone, "Paid from the box")
    expect(phone.locator("#box .headline")).to_have_text("$80")
