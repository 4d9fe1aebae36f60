"""A night that is planned on a phone, and counted down on the TV."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, expect_scene, tap
from tests.browser.test_tv_scenes import LONG, showing


def test_from_the_plan_to_the_start(empty_room):
    server = empty_room.server
    start = (datetime.now(UTC) + timedelta(days=3)).replace(hour=19, minute=30, second=0)
    server.sign_in()
    phone = empty_room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players", exact=True).fill("Ann\nBo")
    phone.get_by_text("Plan ahead").click()
    phone.get_by_label("Date").fill(f"{start:%Y-%m-%d}")
    phone.get_by_label("Time", exact=True).fill("19:30")
    phone.get_by_label("The people above").select_option("yes")
    tap(phone, "Plan the night", "More", "Invitation", "Copy for a chat")
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()

    server.code = phone.url.split("/")[4]
    tv = empty_room.tv()
    expect(showing(tv)).to_contain_text(f"{start:%A} at 19:30")
    expect(showing(tv)).to_contain_text("2 expected")
    assert_readable(tv)
    server.skip((start - datetime.now(UTC)).total_seconds() - 2 * 60 * 60)
    server.do("enter_many", names="\n".join(f"{n:02} {LONG}" for n in range(60)))
    tv = empty_room.tv()
    expect(showing(tv)).to_contain_text("Starts in")
    expect(showing(tv)).to_contain_text("1:59:")
    expect(showing(tv)).to_contain_text("60 of 62 are here")
    assert_readable(tv)
    server.skip(2 * 60 * 60)
    tv = empty_room.tv()
    expect(showing(tv)).to_contain_text("soon")
    server.do("start")
    expect_scene(tv, "clock")
    expect(tv.locator("#outlook")).not_to_contain_text("Start")
