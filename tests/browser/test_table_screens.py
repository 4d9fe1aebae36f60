"""A host, two table screens and a TV, where the players deal for themselves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TABLET, tap, until
from tests.browser.tables import NAMES, places, table_screen

DIGIT_HEIGHT = """(element) => {
  const pen = document.createElement('canvas').getContext('2d');
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const { actualBoundingBoxAscent, actualBoundingBoxDescent } = pen.measureText('8');
  return actualBoundingBoxAscent + actualBoundingBoxDescent;
}"""


def test_the_host_and_a_table_record_the_same_bust(empty_room):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="Ann\nBo\nCy\nDi", buy_in="20", currency="USD", rebuys="always")
    server.do("start")
    host, table = room.console(), table_screen(room, 1, PHONE)

    tap(host, "Ann")
    tap(table, "Ann", "Out")
    tap(host, "Bust out")
    expect(host.locator("dialog")).to_contain_text("Ann is already out")
    tap(host, "Close", "No, out 4th")

    # This time the host is first, and has sold the rebuy too.
    tap(table, "Bo")
    tap(host, "Bo", "Bust out", "Rebuy $20")
    tap(table, "Out")
    expect(table.locator("dialog")).to_contain_text("The director has just done this: “Bo rebuys”")
    tap(table, "Rebuy $20")
    expect(table.locator("dialog")).to_contain_text("“Bo rebuys”")
    assert places(server) == {"Ann": 4}
    expect(room.tv().locator("#pool")).to_have_text("$100")


@pytest.mark.parametrize(
    "size", [PHONE, PHONE[::-1], TABLET], ids=["upright", "sideways", "tablet"]
)
def test_the_clock_is_large_and_nine_players_fit_without_scrolling(empty_room, size):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="\n".join(NAMES[:9]))
    server.set_levels((20, 100, 200, 25), (10,), (120, 1_500_000, 3_000_000, 0))
    server.do("start")
    server.do("penalise", entry=room.seated(1)[3]["id"], rule=1, penalty="15 minutes")
    table = table_screen(room, 1, size)
    time = table.locator("[role=timer]")

    def assert_it_fits():
        assert table.evaluate("document.documentElement.scrollHeight <= innerHeight")
        for text in (time, table.locator(".blinds")):
            assert text.evaluate("(text) => text.scrollWidth <= text.clientWidth")

    def background():
        return table.evaluate("getComputedStyle(document.documentElement).backgroundColor")

    expect(table.locator(".away")).to_contain_text(re.compile(r"1[45]:\d\d"))
    expect(table.locator(".outlook")).to_have_text("Ante 25 · break next")
    table.evaluate("document.fonts.ready")
    assert time.evaluate(DIGIT_HEIGHT) >= 110
    assert_it_fits()
    server.do("pause")
    expect(table.locator(".level")).to_contain_text("Paused")
    assert background() == "rgb(51, 36, 11)"
    server.do("resume")
    server.do("next_level")
    expect(table.locator(".outlook")).to_contain_text("From ")
    assert background() == "rgb(12, 32, 54)"
    until(table, "rang.includes('break')")
    table.locator("#sound").click()
    server.do("next_level")
    expect(time).to_contain_text("1:59")
    assert_it_fits()
    assert "level" not in table.evaluate("rang")


def test_a_table_follows_the_hands_and_remembers_it(empty_room):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="Ann\nBo\nCy")
    server.do("start")
    table, second = table_screen(room, 1, PHONE), table_screen(room, 1, TABLET)
    until(table, "!document.getElementById('awake').paused")
    tap(table, "More", "Follow the hands")
    expect(second.locator("#dealer-screen")).to_be_visible()
    table.reload()
    tap(table, "More", "Stop following the hands")
    expect(second.locator("#table-screen")).to_be_visible()
