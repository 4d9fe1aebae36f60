"""The house's settings, from a phone in another time zone."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap
from tests.servers import SKIPPING


def test_the_offer_to_switch_keeps_what_was_typed_and_is_made_once(open_room):
    room = open_room("serve", program=SKIPPING, TZ="Europe/Berlin")
    phone = room.open("Director", PHONE)  # It is on UTC.
    offer = phone.get_by_role("form", name="Time zone")
    expect(offer).to_contain_text("the house is on Europe/Berlin")
    tap(phone, "New tournament")
    expect(phone.locator("#locality summary")).to_contain_text("Europe/Berlin time · EUR")
    phone.get_by_label("Players").fill("Ann\nBo")
    tap(phone, "Switch to UTC")
    expect(phone.locator("#locality summary")).to_contain_text("UTC time · EUR")
    expect(phone.get_by_label("Players")).to_have_value("Ann\nBo")
    phone.locator("#locality summary").click()
    phone.get_by_label("Currency").select_option("GBP")
    expect(phone.locator("#locality summary")).to_contain_text("UTC time · GBP")
    tap(phone, "Create and draw seats", "More")
    with phone.expect_response("**/settings/zone*") as asked:
        tap(phone, "All tournaments")
    assert asked.value.headers["content-length"] == "0"


def test_a_head_count_is_repeated_by_typing_the_number(empty_room):
    empty_room.server.submit("/new", names="8")
    phone = empty_room.open("Director", PHONE)
    tap(phone, "Same as last time", "Add players")
    phone.get_by_label("Who is joining?").fill("12")
    tap(phone, "Enter and seat")
    expect(phone.locator("#head-count")).to_contain_text("12 of 12")
