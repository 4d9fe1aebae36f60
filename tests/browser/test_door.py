"""A planned night, from the replies through the door to the start."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.screens import tap

CHAT = """[12/03/2026, 18:01] Gus: I'm in
[12/03/2026, 18:02] Orla: yes
[12/03/2026, 18:03] Wren: maybe"""


def test_guests_reply_arrive_and_start(empty_room):
    today = f"{datetime.now(UTC):%Y-%m-%d}"
    empty_room.server.submit("/new", names="", currency="USD", buy_in="20", planned_date=today)
    phone = empty_room.console()
    toast, turnout = phone.locator("#toast"), phone.locator(".turnout")
    rows = phone.locator("#guests-expected li")

    tap(phone, "Paste replies")
    phone.get_by_label("Paste it").fill(CHAT)
    tap(phone, "Preview", "Update the guest list")
    expect(turnout).to_contain_text("0 of 3 are here")

    below = rows.nth(1).bounding_box()
    tap(phone, "Here, paid: Gus")
    expect(turnout).to_contain_text("1 of 3 is here")
    expect(rows.first).to_contain_text("Gus: table 1, seat")
    assert rows.nth(1).bounding_box() == below

    toast.get_by_role("button", name="Undo").click()
    expect(turnout).to_contain_text("0 of 3 are here")
    tap(phone, "Here, paid: Gus", "Owes: Orla")
    expect(rows).to_have_count(1)
    tap(phone, "Start the clock")
    expect(phone.get_by_role("button", name="Pause")).to_be_visible()
    expect(phone.locator("#late-guests")).to_contain_text("Wren")
