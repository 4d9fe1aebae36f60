"""A guest replies and arrives on their own phone, and the host lets them in."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap


def test_from_a_reply_to_a_seat(empty_room):
    server = empty_room.server
    server.submit("/new", currency="USD")
    server.submit("/t/CODE/console/plan", guests_may_reply="on")
    for name in ("Orla", "Gus", "Wren"):
        server.do("invite", name=name)
    host, guest = empty_room.console(), empty_room.open(f"/t/{server.code}/", PHONE)

    tap(guest, "I’m coming", "Orla")
    expect(guest.locator("#toast")).to_have_text("Thank you, Orla. You have a place.")
    expect(host.locator("#guests-expected li")).to_be_visible()
    tap(guest, "I’m here", "Orla", "I’m here")
    guest.get_by_label("Not listed?").fill("Bartholomew Featherstone")
    tap(guest, "Tell the host")

    waiting = host.locator("#guest-messages")
    waiting.get_by_role("button", name="Dismiss").nth(1).click()
    expect(waiting).not_to_contain_text("Bartholomew")
    waiting.get_by_role("button", name="Here, paid").click()
    expect(host.locator("#toast")).to_contain_text("Orla: table 1, seat")
    assert [entry["name"] for entry in server.state()["entries"]] == ["Orla"]
