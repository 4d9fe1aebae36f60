"""A rebuy night with bounties, through a deal, to a cash box that is settled."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, expect_scene, tap


def test_from_regulars_through_a_deal_to_a_settled_box(empty_room):
    server = empty_room.server
    server.submit("/new", names="Ann\nBo\nCy", currency="USD")
    phone = empty_room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players", exact=True).fill("Dave\nDave")
    for regular in ("Ann", "Bo"):
        phone.get_by_label(regular, exact=True).check()
    phone.get_by_label("Rebuys").select_option("break")
    tap(phone, "Create and draw seats")
    phone.locator(".candidate", has_text="Listed twice").get_by_role("checkbox").check()
    tap(phone, "Create and draw seats")
    server.code = phone.url.split("/")[4]
    phone.locator(".row", has_text="Dave (2)").click()
    tap(phone, "Rename")
    phone.get_by_label("A new name").fill("Davo")
    tap(phone, "Rename", "Money", "Rebuys, bounties")
    phone.get_by_label("Bounty").fill("$5")
    tap(phone, "Save", "The cash box", "Start: everyone has paid", "Floor", "Start the clock")
    tv = empty_room.tv()

    tap(phone, "Late entry")
    phone.get_by_label("Cy", exact=True).check()
    tap(phone, "Enter and seat")
    expect(phone.locator(".row", has_text="Cy")).to_contain_text("owes $20")
    tap(phone, "Cy", "Mark paid", "Paid by transfer", "Davo", "by Ann", "Rebuy $20")
    expect(tv.locator(".rebuys.figure")).to_have_text("1 (to level 4)")

    # The wrong Dave is busted, and put back from the log after a look at what that would do.
    tap(phone, "Dave", "by Bo", "No", "Log")
    phone.locator("li", has_text="Dave is out").get_by_role("button").click()
    expect(phone.locator("#changes")).to_contain_text("Dave: 5th → table 1")
    tap(phone, "Undo it", "Floor", "Davo", "Shared…")
    for name in ("Ann", "Bo"):
        phone.locator("#rivals").get_by_label(name).check()
    tap(phone, "Bust out", "No")

    server.skip(95 * 60)
    tap(phone, "Cy", "by Bo")
    phone.locator("#out .row", has_text="Cy").click()
    tap(phone, "More actions", "Rebuy $20")
    expect(phone.locator("dialog .refusal")).to_contain_text("Rebuys closed after level 4")
    tap(phone, "Allow it anyway")
    expect(phone.locator("#toast")).to_contain_text("by override")
    tap(phone, "Undo", "Money", "Make a deal")
    for name, chips in (("Ann", "30k"), ("Bo", "20,000"), ("Dave", "10000")):
        phone.get_by_label(name, exact=True).fill(chips)
    expect(phone.locator("#comparison tbody tr").first).to_have_text("Ann $40.95 $45 $30")
    tap(phone, "Show these on the TV")
    expect_scene(tv, "deal")
    expect(tv.locator("#scene")).to_contain_text("Chip chop")
    assert_readable(tv)
    tap(phone, "Agree Chip chop")
    expect(tv.locator("#winner")).to_have_text("Ann")

    # Ann: 45 and 12.50 in bounties. Bo: 30 and 12.50. Dave: 15 and his own 5. Davo owes a rebuy.
    tap(phone, "The cash box")
    expect(phone.locator("#box .headline")).to_have_text("$80")
    expect(phone.locator("#accounts b")).to_have_text(
        ["gets $57.50", "gets $42.50", "gets $20", "owes $20"]
    )
    for _ in range(phone.locator("#settlement li").count()):
        tap(phone, "Done")
    expect(phone.locator("#settled")).to_be_visible()
    expect(phone.locator("#box .headline")).to_have_text("$0")
