"""A host pastes a chat and a night's results on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import tap

CHAT = """[18:02, 26/12/2026] Rob: I'm in
[18:05, 26/12/2026] Kate Lee: can't make it
[18:31, 26/12/2026] Uma: maybe"""


def test_a_chat_in_add_players_is_checked_first(empty_room):
    empty_room.server.submit("/new", names="Al\nBo")
    phone = empty_room.console()
    tap(phone, "Add players")
    phone.get_by_label("Who is joining?").fill(CHAT)
    tap(phone, "Enter and seat")
    expect(phone.get_by_role("heading", name="Check the players")).to_be_visible()
    expect(phone.get_by_label("Enter Row 3")).not_to_be_checked()
    tap(phone, "Enter and seat")
    expect(phone.locator("#live")).to_contain_text("Rob")
    expect(phone.locator("#live")).not_to_contain_text("Uma")


def test_a_table_in_new_tournament_and_then_a_past_night(empty_room):
    empty_room.server.submit("/new", names="Al\nBo")
    phone = empty_room.console()
    home = phone.url.split("/t/")[0]
    phone.goto(f"{home}/new")
    phone.get_by_label("Players", exact=True).fill("Name,Guest of\nAnn Lee,Cy\nEd Roy,Di")
    tap(phone, "Create and draw seats")
    phone.get_by_label("Column 2").select_option(label="Name")
    expect(phone.locator(".candidate")).to_have_count(5)
    tap(phone, "Create and draw seats")
    expect(phone.locator("#live")).to_contain_text("Di")

    phone.goto(home)
    tap(phone, "Import results, or type in a past night")
    phone.get_by_label("Paste the results").fill("1,Ann Lee,2,60\n2,Cy,0,0\n3,Flo,0,0")
    tap(phone, "Preview")
    phone.get_by_label("Date").fill("2024-05-03")
    phone.get_by_label("Column 3").select_option(label="Knockouts")
    phone.get_by_label("Column 4").select_option(label="Prize")
    expect(phone.locator("[name=form-0-prize]")).to_have_value("60")
    tap(phone, "Add this night")
    expect(phone.locator("#places")).to_contain_text("$60")
    expect(phone.locator("body")).to_contain_text("3 May 2024")
