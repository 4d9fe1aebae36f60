"""Make the manual's pictures from the demo: `python -m tests.browser.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.screens import HOST, LAPTOP, PHONE, TABLET, Room, pick, tap
from tests.servers import ROOT, Server

FOLDER = ROOT / "docs" / "pictures"
_GAP, _BORDER = 24, "#26372e"


def shot(page):
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready.then(() => document.activeElement.blur())")
    return Image.open(io.BytesIO(page.screenshot()))


def save(name, *shots):
    """Side by side, at the height of the lowest."""
    height = min(each.height for each in shots)
    scaled = [s.resize((s.width * height // s.height, height), Image.LANCZOS) for s in shots]
    width = sum(each.width + _GAP for each in scaled)
    sheet, left = Image.new("RGB", (width + _GAP, height + 2 * _GAP), _BORDER), _GAP
    for each in scaled:
        sheet.paste(each, (left, _GAP))
        left += each.width + _GAP
    sheet.save(FOLDER / f"{name}.webp", quality=88, method=6)


def the_floor(room, phone, tv):
    names = [entry["name"] for entry in room.seated(2)]
    room.server.do("rebuy", entry=room.seated(1)[2]["id"])
    for entry in room.seated(2)[-2:]:
        room.server.do("bust", entry=entry["id"])
    tap(phone, names[1], "Penalty")
    phone.evaluate("scrollTo(0, 0)")
    penalty = shot(phone)
    tap(phone, "Phone at the table")
    expect(tv.locator("#notices")).to_contain_text(names[1])
    phone.evaluate("scrollTo(0, 0)")
    floor = shot(phone)
    save("night", shot(tv), floor)
    tap(phone, room.seated(1)[0]["name"])
    save("floor", floor, shot(phone), penalty)
    tap(phone, "Close")


def the_table(room):
    """Table 2 has lost two players by now, so table 1 is asked for its big blind."""
    screens = [room.open("Dealer", size) for size in (PHONE, TABLET)]
    for screen in screens:
        screen.locator("#sound").click()
        expect(screen.locator("#sound")).to_have_text("Sound on")
        expect(screen.locator("#move")).to_be_visible()
    save("table", *map(shot, screens))


def a_hand(room):
    dealer = room.dealer(TABLET)
    for entry, chips in zip(room.seated(1)[3:5], ("3,000", "7,000"), strict=True):
        tap(dealer, entry["name"])
        dealer.get_by_label("Chips").fill(chips)
        tap(dealer, "Correct the stack")
    tap(dealer, "Deal hand 1", "All in", "All in")
    expect(dealer.locator("#toast")).to_be_empty()
    betting = shot(dealer)
    tap(dealer, "Call", *["Fold"] * 6)
    pick(dealer, "As Qs Ac Kd 5h 5d Ah 9c 9d 5s 2h")
    expect(dealer.locator(".verdict")).to_have_count(2)
    dealer.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    save("dealing", betting, shot(dealer))


def the_end(room, phone):
    server = room.server
    server.do("owe", entry=room.seated(1)[2]["id"])
    live = [entry["id"] for entry in server.state()["entries"] if not entry["place"]]
    for entry in live[3:]:
        server.do("bust", entry=entry)
    tap(phone, "Money", "Make a deal")
    for row, chips in enumerate(("95,000", "60,000", "35,000")):
        phone.get_by_placeholder("Chips").nth(row).fill(chips)
    phone.get_by_label("Round to").fill("5")
    expect(phone.locator("#comparison tbody")).not_to_contain_text("–")
    expect(phone.locator("#comparison tbody")).not_to_contain_text(".")
    deal = shot(phone)
    tap(phone, "Agree ICM", "The cash box")
    box = shot(phone)
    tap(phone, "Floor", "Results")
    save("money", deal, box, shot(phone))


def a_first_night(room):
    phone = room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players").fill("Alba\nBruno\nCleo\nDmitri\nEsme\nFarid")
    form = shot(phone)
    tap(phone, "Create and draw seats")
    room.server.code = phone.url.split("/")[4]
    tv = room.tv()
    expect(tv.locator("#scene")).to_contain_text("Farid")
    expect(phone.locator(".tv-status.on")).to_be_visible()
    save("first-night", form, shot(tv), shot(phone))
    tap(phone, "Start the clock", "Bruno")
    expect(phone.locator("dialog h2")).to_have_text("Bruno")
    bust = shot(phone)
    tap(phone, "Bust out")
    for name in ("Dmitri", "Alba", "Farid", "Esme"):
        tap(phone, name, "Bust out")
    expect(tv.locator("#winner")).to_have_text("Cleo")
    expect(tv.locator("#bust")).to_contain_text("Esme", timeout=30_000)
    winner = shot(tv)
    tap(phone, "Results")
    save("first-results", bust, winner, shot(phone))


def on_a_laptop(room):
    laptop = room.console(LAPTOP)
    expect(laptop.locator(".columns.wide")).to_be_visible()
    save("laptop", shot(laptop))
    laptop.close()


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser, options = launch(playwright), {"SHUFFLEUP_ALLOWED_HOSTS": HOST}
        with Server(Path(data, "first"), **options) as server:
            a_first_night(Room(browser, server))
        with Server(Path(data, "demo"), "demo", **options) as server:
            room = Room(browser, server)
            the_floor(room, phone := room.console(), room.tv())
            on_a_laptop(room)
            the_table(room)
            a_hand(room)
            the_end(room, phone)


if __name__ == "__main__":
    main()
