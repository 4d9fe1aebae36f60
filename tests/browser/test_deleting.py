"""A tournament is deleted while its screens are open. The room fails on anything in the log."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap


def test_its_screens_end(demo):
    tv, dealer, phone = demo.tv(), demo.open("Dealer", PHONE), demo.console()
    phone.goto(f"{phone.url}settings")
    tap(phone, "Delete this tournament…", "Back up and delete")
    expect(phone.get_by_role("status")).to_contain_text("A backup was saved first")
    for screen in (tv, dealer):
        expect(screen.locator("body")).to_contain_text("The director may have deleted it")
