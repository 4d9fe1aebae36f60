"""Setting house rules and giving chips, on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap


def test_a_charity_night_with_a_bonus_and_a_short_stack(empty_room):
    phone = empty_room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players", exact=True).fill("Ann\nBo\nCy")
    tap(phone, "Create and draw seats", "Money", "Rebuys, bounties")
    expect(phone.get_by_label("Bonus chips")).to_be_hidden()
    phone.get_by_label("House fee").fill("5")
    phone.get_by_text("Charity, the season’s pot").click()
    phone.get_by_label("The fees go to a charity").check()
    phone.get_by_label("Bonus chips").fill("1k")
    phone.get_by_label("For arriving before").fill("19:30")
    tap(phone, "Save")
    tap(phone, "Floor", "Ann", "Change the chips", "Give 1,000 for being early")
    tap(phone, "Ann")
    tap(phone, "Change the chips")
    phone.get_by_text("A different starting stack").click()
    phone.get_by_label("Starting stack").fill("8k")
    tap(phone, "Set the starting stack")
    tap(phone, "Start the clock", "Bo", "More actions", "Give bonus chips")
    phone.get_by_label("Bonus chips").fill("500")
    phone.get_by_label("The reason").fill("Brought the pizza")
    tap(phone, "Give the bonus", "Money")
    expect(phone.get_by_text("29,500 in play")).to_be_visible()
