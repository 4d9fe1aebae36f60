"""Two consoles at once, and screens that have to follow what somebody else does."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import tap


@pytest.fixture
def room(empty_room):
    """Three tables of five, with the clock running."""
    names = "\n".join(f"Player {number}" for number in range(15))
    empty_room.server.submit("/new", names=names, table_size=5, rebuys="always")
    empty_room.server.set_levels((20, 25, 50), (10,), (20, 50, 100), (20, 100, 200))
    empty_room.server.do("start")
    return empty_room


def test_the_second_to_change_the_level_is_asked_and_may_go_ahead(room):
    first, second = room.console(), room.console()
    for console in (first, second):
        tap(console, "More clock controls")
    tap(first, "Next level")
    tap(second, "Next level")
    expect(second.locator("dialog .refusal")).to_contain_text("The clock is set to the break")
    assert room.server.state()["clock"]["is_break"]
    tap(second, "Do it anyway", "More clock controls", "Next level")
    assert room.server.state()["clock"]["level"] == 3


def test_the_sheet_that_asks_who_moves_follows_the_short_table(room):
    server, console = room.server, room.console()
    out = room.seated(2)[:2]
    for entry in out:
        server.do("bust", entry=entry["id"])
    tap(console, "Who?")
    expect(console.locator("dialog")).to_contain_text("the seat at table 2")
    server.do("rebuy", entry=out[0]["id"])
    for entry in room.seated(3)[:2]:
        server.do("bust", entry=entry["id"])
    expect(console.locator("dialog")).to_contain_text("the seat at table 3")
    mover = room.seated(1)[0]["name"]
    tap(console, mover)
    expect(console.locator("#toast")).to_contain_text(f"{mover} moves to table 3")


def test_hand_for_hand_goes_on_after_a_break_on_a_tv_that_hears_nothing(room):
    server = room.server
    server.do("start_hand_for_hand")
    server.do("add_time", seconds=-19 * 60)
    server.do("next_hand")
    console, tv = room.console(), room.tv()
    tap(console, "Pause", "Resume")
    expect(tv.locator("#heading")).to_have_text("Break")
    server.stop()
    tv.evaluate("() => { const before = Date.now; Date.now = () => before() + 900000; }")
    expect(tv.locator("#heading")).to_have_text("Hand for hand")
    expect(tv.locator("#time")).to_have_text("20:00")
