"""A whole night with a host, two table screens and a TV. The usual tests include it."""

import re

from playwright.sync_api import expect

from tests.browser.screens import COUNT_TAPS, PHONE, TABLET, tap, until
from tests.browser.tables import NAMES, knock_out, names, places, table_screen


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
