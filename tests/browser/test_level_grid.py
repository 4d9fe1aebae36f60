"""A host corrects the reading of a structure in its grid, on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import tap

SHEET = """Friday game
Level,Small blind,Big blind,Ante,Minutes
1,25,50,,20
2,50,100,,20
Pizza,,,,15
3,100,200,25,20
4,150,300,25,20
5,200,400,50,20"""


def paste(room, text):
    room.server.submit("/new", name="Tonight")
    phone = room.console()
    phone.goto(phone.url.split("/console/")[0] + "/levels/import")
    phone.get_by_label("Paste it").fill(text)
    tap(phone, "Preview")
    expect(phone.locator("#grid")).to_be_visible()
    return phone


def test_the_result_follows_each_choice(empty_room):
    phone = paste(empty_room, SHEET)
    levels = phone.locator("#levels > li")
    expect(levels).to_have_count(6)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.get_by_label("Row 8", exact=True).select_option("Drop")
    expect(levels).to_have_count(5)
    phone.get_by_label("Column 4").select_option("Ignore")
    expect(levels.last.get_by_label("Ante")).to_have_value("")
    tap(phone, "Add a level")
    expect(levels).to_have_count(6)
    levels.last.get_by_label("Small blind").fill("300")
    levels.last.get_by_label("Small blind").blur()
    expect(levels.last.get_by_label("Big blind")).to_have_value("600")
    tap(phone, "Save the levels")
    expect(phone.locator("body")).to_contain_text("The levels are saved")


def test_a_choice_does_not_hide_a_change_from_another_phone(empty_room):
    phone = paste(empty_room, SHEET)
    other = phone.context.new_page()
    other.goto(phone.url.removesuffix("/import"))
    other.locator("#levels > li").first.get_by_label("Minutes").fill("33")
    tap(other, "Save the levels")
    expect(other.locator("body")).to_contain_text("The levels are saved")
    other.close()
    phone.get_by_label("Row 8", exact=True).select_option("Drop")
    expect(phone.locator("#levels > li")).to_have_count(5)
    tap(phone, "Save the levels")
    expect(phone.locator("body")).to_contain_text("The levels were changed elsewhere")


def test_an_unread_table_is_corrected_and_a_lost_choice_is_sent_again(empty_room):
    phone = paste(empty_room, "Poziom;Ciemne;Czas\n1;50;20\n2;100;20\n3;200;20")
    expect(phone.locator("#grid-result")).to_contain_text("No blinds were found")
    phone.route("**/levels/import", lambda route: route.abort())
    phone.get_by_label("Column 2").select_option("Big blind")
    expect(phone.locator("#grid-failure")).to_be_visible()
    expect(phone.locator("#grid-result")).to_have_attribute("inert", "")
    phone.unroute("**/levels/import")
    tap(phone, "Try again")
    expect(phone.locator("#levels > li").last.get_by_label("Big blind")).to_have_value("200")
    expect(phone.locator("#grid-failure")).to_be_hidden()
