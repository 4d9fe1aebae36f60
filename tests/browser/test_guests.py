"""Keeping a guest list on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import tap

CHAT = """[12/03/2026, 18:01] Rafe: I'm in
[12/03/2026, 18:02] Orla: maybe
[12/03/2026, 18:03] Gus: put me on the reserve list
[12/03/2026, 18:04] Wren: what time do we start?
[12/03/2026, 18:05] Priya: can't make it"""


def test_guests_are_added_pasted_and_changed(empty_room):
    empty_room.server.submit("/new", names="", currency="USD")
    phone = empty_room.console()
    toast = phone.locator("#toast")

    tap(phone, "Add players", "Add guests")
    expect(phone.get_by_role("heading", name="Add guests")).to_be_visible()
    phone.locator("#names").fill("Orla\nPriya")
    tap(phone, "Add as coming")
    expect(toast).to_contain_text("Orla is coming. Priya is coming")

    tap(phone, "Paste replies")
    phone.get_by_label("Paste it").fill(CHAT)
    tap(phone, "Preview")
    phone.get_by_label("The reply of Wren").select_option("reserve")
    tap(phone, "Update the guest list")
    expect(phone.get_by_text("1 yes, 1 maybe, 1 no and 2 in reserve")).to_be_visible()

    phone.get_by_text("Reserves · 2").click()
    phone.get_by_role("button", name="Wren", exact=True).click()
    tap(phone, "Put first")
    expect(toast).to_contain_text("Wren is now the 1st reserve")
    phone.get_by_role("button", name="Rafe", exact=True).click()
    phone.get_by_role("button", name="No", exact=True).click()
    expect(toast).to_contain_text("Rafe is not coming. Wren moves up from the reserves")
