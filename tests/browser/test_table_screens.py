"""A host, two table screens and a TV, where the players deal for themselves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import COUNT_TAPS, PHONE, TABLET, tap, until

NAMES = [
    *("Alba", "Bruno", "Cleo", "Dmitri", "Esme", "Farid", "Greta", "Hiro"),
    *("Imani", "Jonas", "Keiko", "Luca", "Maren", "Nico", "Odette", "Paolo"),
]
LISTEN = """() => {
  window.rang = [];
  const play = chime.play;
  chime.play = (name) => { const before = notes; play(name); if (notes > before) rang.push(name); };
}"""
DIGIT_HEIGHT = """(element) => {
  const pen = document.createElement('canvas').getContext('2d');
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const { actualBoundingBoxAscent, actualBoundingBoxDescent } = pen.measureText('8');
  return actualBoundingBoxAscent + actualBoundingBoxDescent;
}"""


def table_screen(room, number, size):
    """Opened from the table's link on a device of its own, and tapped once for sound."""
    server = room.server
    server.sign_in()
    sheet = server.http.get(f"{server.url}/t/{server.code}/console/link/{number}").text
    page = room.open(re.search(r'href="(/deal/.+?)"', sheet)[1], size)
    page.locator("#sound").click()
    expect(page.locator("#sound")).to_have_text("Sound on")
    page.evaluate(LISTEN)
    return page


def names(room, table):
    return [entry["name"] for entry in room.seated(table)]


def places(server):
    return {row["name"]: row["place"] for row in server.state()["entries"] if row["place"]}


def knock_out(screen, name, by):
    tap(screen, name, f"Out, to {by}")
    expect(screen.locator("#toast")).to_contain_text(f"{name} is out in")


def test_sixteen_players_whose_host_only_starts_the_clock_and_confirms_the_final_table(empty_room):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="\n".join(NAMES), buy_in="25", currency="USD", rebuys="always")
    server.submit("/t/CODE/console/terms", bounty="5", rebuy_limit="1", rebuy_until="1")
    host, tv = room.console(script=COUNT_TAPS), room.tv()
    one, two = table_screen(room, 1, PHONE), table_screen(room, 2, TABLET)
    expect(host.locator(".screen-on")).to_have_count(2)
    tap(host, "Start the clock")
    a, b = names(room, 1), names(room, 2)

    # A mistake is taken back at the table, and then a player rebuys on credit.
    knock_out(one, a[1], by=a[0])
    tap(one, "Undo")
    knock_out(one, a[2], by=a[0])
    tap(one, "Rebuy $25")
    expect(host.locator("#table-news")).to_contain_text("Recorded by table 1")
    expect(host.locator("#table-news")).to_contain_text(f"{a[2]} owes $25")
    expect(tv.locator("#pool")).to_have_text("$340")
    assert not re.search("owe|credit|10,000", one.locator("body").inner_text())

    # Table 2 is out of reach while the level ends, and for the rest of a minute.
    knock_out(one, a[1], by=a[0])
    tap(two, b[7])
    server.do("add_time", seconds=6 - server.state()["clock"]["remaining_ms"] // 1000)
    expect(two.locator("body")).to_have_class(re.compile("last-minute"))
    two.context.set_offline(True)
    expect(two.locator(".level")).to_have_text("Level 2")
    until(two, "rang.includes('level')")
    tap(two, f"Out, to {b[0]}")
    expect(two.locator("dialog")).to_contain_text("Not saved")
    server.skip(60)
    tap(one, "No, out 16th")
    two.context.set_offline(False)
    tap(two, "Try again")
    expect(two.locator("#toast")).to_contain_text(f"{b[7]} is out in 15th, to {b[0]}")
    expect(two.locator("header")).to_contain_text("14 of 16 left")

    # Two go out in one hand, which leaves table 1 short. Table 2 says who moves.
    tap(one, a[3], "Several out")
    one.get_by_role("checkbox", name=a[4]).first.check()
    one.get_by_label(f"{a[3]}’s starting stack").fill("4,000")
    one.get_by_label(f"{a[4]}’s starting stack").fill("2.5k")
    one.locator("#rivals").get_by_label(a[0]).check()
    tap(one, "Bust out")
    expect(two.locator("#move")).to_contain_text("Table 1 is short")
    tap(two, "Who?", b[6])
    seat = next(row["seat"] for row in room.seated(1) if row["name"] == b[6])
    for screen in (one, two):
        expect(screen.locator(".moved")).to_have_text(f"{b[6]} moves to table 1, seat {seat}.")
        until(screen, "rang.includes('move')")

    knock_out(one, a[5], by=b[6])
    knock_out(two, b[5], by=b[0])
    knock_out(two, b[4], by=b[0])
    tap(host, "Draw")
    expect(two.locator("#notices")).to_contain_text("This table is closed")
    expect(two.locator(".moved")).to_have_count(4)

    rest = [name for name in names(room, 1) if name != a[0]]
    for name in rest:
        knock_out(one, name, by=a[0])
    expect(one.locator(".winner")).to_have_text(a[0])
    expect(two.locator(".winner")).to_have_text(a[0])
    order = [a[1], b[7], a[4], a[3], a[5], b[5], b[4], *rest, a[0]]
    assert places(server) == {name: 16 - at for at, name in enumerate(order)}
    assert host.evaluate("sessionStorage.taps") == "2"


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
