import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, TV, seconds, tap

THREE_MINUTES_FAST = "window.realNow = Date.now; Date.now = () => realNow() + 180000;"
# What a sleep looks like to a page whose steady timer stops: the timer is suddenly behind.
SLEEP = """() => {
  const real = performance.now.bind(performance);
  performance.now = () => real() - 300000;
}"""
FAULTS = Path(__file__).with_name("text_faults.js").read_text()


def assert_right_to_a_second(tv, server):
    earliest = server.state()["clock"]["remaining_ms"] / 1000
    shown = seconds(tv.locator("#time").inner_text())
    assert server.state()["clock"]["remaining_ms"] / 1000 - 1 <= shown <= earliest + 1.3


def test_the_clock_is_right_on_a_tv_that_is_wrong_after_a_reload_and_after_sleep(demo):
    tv = demo.open("TV", TV, THREE_MINUTES_FAST)
    assert_right_to_a_second(tv, demo.server)
    tv.reload()
    assert_right_to_a_second(tv, demo.server)
    with tv.expect_response("**/time"):
        tv.evaluate(SLEEP)
    expect(tv.locator("#time")).to_have_text(re.compile("^1[0-3]:"))
    tv.wait_for_function("Math.abs(serverTime.now() - realNow()) < 500")
    tv.wait_for_timeout(250)  # one repaint
    assert_right_to_a_second(tv, demo.server)


def test_with_the_server_killed_it_runs_into_the_break_and_then_catches_up(demo):
    server, tv = demo.server, demo.open("TV", TV)
    tv.mouse.click(5, 5)
    server.do("add_time", seconds=6 - server.state()["clock"]["remaining_ms"] // 1000)
    expect(tv.locator("body")).to_have_class(re.compile("last-minute"))
    server.kill()
    expect(tv.locator("#heading")).to_have_text("Break")
    expect(tv.locator("#back")).to_have_text(re.compile(r"Back at \d+:\d\d"))
    expect(tv.locator(".offline-notice")).to_be_visible()
    notes = tv.evaluate("notes")

    server.start()
    expect(tv.locator(".offline-notice")).to_be_hidden()
    assert_right_to_a_second(tv, server)
    assert tv.evaluate("notes") == notes > 0


def test_nothing_overflows_with_huge_blinds_long_names_and_four_penalties(demo):
    server, console = demo.server, demo.open("Director", LAPTOP)
    tap(console, "Clock", "Edit levels")
    for row in (3, 5):
        for field, value in (
            ("small_blind", "1,500,000"),
            ("big_blind", "3,000,000"),
            ("ante", "375000"),
        ):
            console.locator(f"[name=form-{row}-{field}]").fill(value)
    tap(console, "Save the levels", "More", "Settings")
    console.get_by_label("Name").fill("The Very Long Annual Invitational " * 2)
    console.get_by_label("Buy-in").fill("12345.50")
    tap(console, "Save")
    for letter in "WXYZ":
        entry = server.do(
            "enter", name=f"{letter} Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"
        )
        server.do("penalise", entry=entry["entry"], rule=1)
    server.do("rebuy", entry=entry["entry"])
    server.do("add_time", seconds=7_200)

    tv = demo.open("TV", TV)
    for kind, heading in (
        ("resume", "Level 4"),
        ("pause", "Paused"),
        ("next_level", "Paused"),
        ("resume", "Break"),
    ):
        server.post(kind)
        expect(tv.locator("#heading")).to_have_text(heading)
        for width in (1280, 1920, 3840):
            tv.set_viewport_size({"width": width, "height": width * 9 // 16})
            tv.wait_for_timeout(250)  # one repaint
            assert tv.evaluate(FAULTS) == [], (heading, width)
    expect(tv.locator("#notices .penalty")).to_have_count(4)
    expect(tv.locator("#blinds")).to_have_text("1,500,000 / 3,000,000")
