"""Fixed prizes and prizes in words, from the editor on a phone to the TV."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, expect_scene
from tests.plays import field

LONG = "A weekend for two at the Grand Hotel, with breakfast & WIFI"


def test_long_words_fit_on_the_tv(empty_room):
    server = empty_room.server
    names = "\n".join([*field(5).split(), "Maximiliana Wolfeschlegelsteinhausenberger"])
    server.submit("/new", names=names, buy_in="20", currency="USD")
    server.do("start")
    phone = empty_room.console()
    phone.get_by_role("link", name="Money").click()
    phone.get_by_role("link", name="Change the prizes").click()
    expect(phone.get_by_label("What else 1st wins")).to_be_hidden()
    phone.get_by_text("Fixed prizes, trophies").click()
    phone.get_by_label("The fixed amount for 3rd", exact=True).fill("20")
    for place, prize in {"1st": "the trophy", "2nd": LONG, "4th": "£25 bar tab"}.items():
        phone.get_by_label(f"What else {place} wins").fill(prize)
    phone.get_by_role("button", name="Save the prizes").click()
    expect(phone.locator("#prizes")).to_contain_text("3rd $20 4th £25 bar tab")

    tv = empty_room.tv()
    expect(tv.locator("#prizes")).to_contain_text("1st $63+ the trophy")
    assert_readable(tv)
    for entry in server.state()["entries"][1:]:
        server.do("bust", entry=entry["id"])
    expect_scene(tv, "results")
    expect(tv.locator("#scene")).to_contain_text(LONG)
    assert_readable(tv)
    results = empty_room.open(f"/t/{server.code}/results", PHONE)
    assert (
        results.get_by_text("£25 bar tab").evaluate("(words) => words.getClientRects().length") == 1
    )
    assert results.locator("#places").bounding_box()["width"] <= 390 - 32
