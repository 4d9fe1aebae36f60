"""From a chip set and a pasted list to a running clock, and on to an early finish."""

import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap

CHAT = "Poker on Friday! Add your name:\n1. Rafe\n2. Milo K\n3.Tansy\n4) Gus\n5 - Wren\n6. Orla\n7."


def test_a_designed_night(empty_room):
    server, phone = empty_room.server, empty_room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Design the levels").check()
    tap(phone, "Create and draw seats")
    server.code = phone.url.split("/")[4]
    phone.get_by_label("Players").fill("60")
    phone.get_by_label("Hours to play").fill("3:30")
    for row, owned in enumerate((100, 100, 50, 50)):
        phone.get_by_label("How many").nth(row).fill(str(owned))
    tap(phone, "Propose the levels")
    expect(phone.locator("#proposal")).to_contain_text("too small for 60 players")
    phone.get_by_label("Players").fill("6")
    tap(phone, "Propose the levels")
    expect(phone.locator("#breakdown")).to_contain_text("8 green 25s")
    expect(phone.get_by_role("img", name="The big blind")).to_contain_text("to end after 3 h")
    tap(phone, "Use these levels", "Add players", "Import players")
    phone.get_by_label("Paste it").fill(CHAT)
    tap(phone, "Preview")
    expect(phone.locator(".candidate").first).to_contain_text("Left out")
    tap(phone, "Enter and seat")
    expect(phone.locator("#stack")).to_contain_text("8 × 25")
    tap(phone, "Start the clock")
    tv = empty_room.tv()
    expect(tv.locator("#blinds")).to_have_text("50 / 100")
    expect(tv.locator("#entries")).to_have_text("of 6")

    hour, minute = map(int, phone.locator("#expected-end b").inner_text().split(":"))
    sooner = f"{(hour - 1) % 24}:{minute:02}"
    tap(phone, "Expected end")
    phone.get_by_label("Finish by").fill(sooner.zfill(5))
    tap(phone, "Use these levels")
    expect(phone.locator("#toast")).to_contain_text("re-planned")
    expect(phone.locator("#expected-end b")).to_have_text(
        re.compile(rf"^({sooner}|\d+:{(minute - 1) % 60:02})$")
    )

    while not server.state()["clock"]["is_break"]:
        server.do("next_level")
    phone.get_by_role("checkbox", name="Colour up the green 25s").click()
    expect(phone.get_by_role("checkbox", name="Colour up")).to_be_checked()
    tap(phone, "Race the odd chips")
    for seat, spare in enumerate("321103"):
        phone.locator(".racer > input").nth(seat).fill(spare)
    expect(phone.locator("#deal-out")).to_contain_text(
        re.compile(r"Deal 10 cards.*3 of the 100s", re.DOTALL)
    )
    tap(phone, "Record the race", "Money")
    expect(phone.locator("#live")).to_contain_text("60,050 in play")


def test_the_editor_reorders_on_a_phone_and_warns_as_it_goes(demo):
    phone = demo.console()
    tap(phone, "Clock", "Edit levels")
    phone.locator("#levels summary").nth(7).click()
    tap(phone, "Move up", "Move up")
    expect(phone.locator("#warnings")).to_contain_text("Level 5: the big blind more than doubles")
    tap(phone, "Move down", "Move down")
    expect(phone.locator("#warnings")).to_be_empty()
    tap(phone, "Move up", "Save the levels")
    expect(phone.locator(".schedule tbody tr").nth(6)).to_contain_text("400 / 800")
