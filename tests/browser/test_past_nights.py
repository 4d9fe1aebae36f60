"""A host adds a past night on a phone, from a list that starts with the first player out."""

from playwright.sync_api import expect

from tests.browser.screens import tap


def test_a_list_is_reversed_and_its_prizes_are_confirmed(empty_room):
    empty_room.server.submit("/new", names="Al\nBo")
    phone = empty_room.console()
    phone.goto(phone.url.split("/t/")[0] + "/move-in")
    phone.get_by_label("Paste the results").fill("Knocked out:\nEd\nDi\nCy\nAnn $100")
    tap(phone, "Preview")
    expect(phone.locator("#winner")).to_contain_text("Ed as the winner")
    phone.get_by_label("Date").fill("2024-05-03")
    tap(phone, "Reverse the order")
    expect(phone.locator("#winner")).to_contain_text("Ann as the winner")
    phone.get_by_label("Row 2", exact=True).select_option(label="Drop")
    expect(phone.locator(".candidate")).to_have_count(3)
    expect(phone.locator("#winner")).to_contain_text("Ann as the winner")
    phone.get_by_label("Buy-in").press("Enter")
    expect(phone.get_by_text("The prizes come to $100, and the buy-ins to $60")).to_be_visible()
    tap(phone, "Add it anyway")
    expect(phone.locator("#places .paid")).to_contain_text("Ann")
    expect(phone.locator("body")).to_contain_text("3 May 2024")
    tap(phone, "Correct the results")
    tap(phone, "Date, knockouts and players")
    phone.get_by_label("Name").fill("Ed")
    tap(phone, "Save as a new version")
    expect(phone.locator("#places")).to_contain_text("Ed")
