"""The TV's clock through gaps, sleeps, pauses, reloads, outages and upgrades."""

import re
import shutil
import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, TV, seconds, tap, until
from tests.servers import ROOT

THREE_MINUTES_FAST = "window.realNow = Date.now; Date.now = () => realNow() + 180000;"
# To a page whose steady timer stops in a sleep, the wall clock has suddenly jumped.
WAKE = "(ms) => { const before = Date.now; Date.now = () => before() + ms; }"
LEVELS = [(20, 25, 50), (20, 50, 100), (20, 75, 150), (10,), (20, 100, 200, 25)]


@pytest.fixture
def room(empty_room):
    empty_room.server.submit("/new", names="Ann\nBo\nCy", time_zone="Africa/Maputo")  # UTC+2
    empty_room.server.set_levels(*LEVELS)
    return empty_room


def left(server):
    return server.state()["clock"]["remaining_ms"] / 1000


def assert_right_to_a_second(tv, server):
    earliest = left(server)
    tv.wait_for_timeout(250)  # one repaint
    shown = seconds(tv.locator("#time").inner_text())
    assert left(server) - 1 <= shown <= earliest + 1


def expect_time(tv, pattern):
    expect(tv.locator("#time")).to_have_text(re.compile(f"^{pattern}$"))


def sleep(room, tv, *, minutes):
    room.server.skip(minutes * 60)
    tv.evaluate(WAKE, minutes * 60_000)


def test_a_gap_a_reload_a_pause_and_an_edit_on_a_tv_whose_own_clock_is_wrong(room):
    server = room.server
    server.do("start")
    server.skip(5 * 60)
    tv = room.tv(script=THREE_MINUTES_FAST)
    expect_time(tv, r"(15:00|14:[345]\d)")
    assert_right_to_a_second(tv, server)

    server.skip(left(server) + 20 * 60 + 12 * 60 + 30)
    tv.reload()
    expect(tv.locator("#heading")).to_have_text("Level 3")
    expect_time(tv, r"07:(30|[012]\d)")
    assert_right_to_a_second(tv, server)

    server.do("pause")
    expect(tv.locator("#heading")).to_have_text("Paused")
    paused_at = tv.locator("#time").inner_text()
    sleep(room, tv, minutes=10)
    server.submit("/t/CODE/levels", **{"form-4-small_blind": 150, "form-4-big_blind": 300})
    expect(tv.locator("#next")).to_have_text("Next 150 / 300 · ante 25")
    expect_time(tv, paused_at)
    server.do("resume")
    expect(tv.locator("#heading")).to_have_text("Level 3")
    assert 0 <= seconds(paused_at) - left(server) < 15
    assert_right_to_a_second(tv, server)

    sleep(room, tv, minutes=90)
    expect_time(tv, "00:00")
    expect(tv.locator("#blinds")).to_have_text("150 / 300")


def test_after_a_sleep_the_alerts_still_sound_and_a_missed_level_sounds_once(room):
    server = room.server
    server.do("start")
    server.skip(10 * 60)
    tv = room.tv()
    sleep(room, tv, minutes=5)
    expect_time(tv, r"(05:00|04:[345]\d)")
    sleep(room, tv, minutes=(left(server) - 61) / 60)
    until(tv, "rang.length === 1")
    sleep(room, tv, minutes=(left(server) - 1) / 60)
    until(tv, "spoken.length === 1")
    sleep(room, tv, minutes=55)  # through two levels and the break
    until(tv, "spoken.length === 2")
    assert tv.evaluate("rang") == ["minute", "level", "level"]
    assert tv.evaluate("spoken") == [
        "Level 2. The blinds are 50 and 100.",
        "Level 4. The blinds are 100 and 200. Ante 25.",
    ]


def test_a_break_from_19_utc_is_over_at_21_10_in_the_room(room):
    server = room.server
    server.skip(datetime(2040, 6, 1, 18, 0, 5, tzinfo=UTC).timestamp() - time.time())
    server.do("start")
    server.skip(63 * 60)
    tv = room.tv()
    expect(tv.locator("#back")).to_have_text("Back at 21:10")
    expect_time(tv, r"(07:00|06:[345]\d)")
    expect(tv.locator("#notices")).not_to_contain_text("Colour up")  # The ante needs the 25s.


def test_with_the_server_gone_it_runs_through_a_level_penalties_and_a_break(room):
    server = room.server
    server.do("start")
    server.do("next_level")
    ann = server.state()["entries"][0]["id"]
    for length in ("25 minutes", "5 minutes"):
        server.do("penalise", entry=ann, rule=1, penalty=length)
    tv = room.tv()
    server.do("add_time", seconds=5 - int(left(server)))
    expect_time(tv, r"00:0\d")
    server.kill()
    expect(tv.locator("#blinds")).to_have_text("75 / 150")
    expect(tv.locator(".offline-notice")).to_be_visible()
    sleep(room, tv, minutes=25)
    expect(tv.locator("#heading")).to_have_text("Break")
    expect(tv.locator("#notices .penalty")).to_contain_text("on hold")
    sleep(room, tv, minutes=11)
    expect(tv.locator("#notices .penalty .value")).to_have_text(re.compile("^03:"))
    sleep(room, tv, minutes=(seconds(tv.locator(".penalty .value").inner_text()) - 1) / 60)
    expect(tv.locator("#notices .back")).to_contain_text("Ann")
    rung = ["minute", "level", "break", "level", "penalty"]
    assert tv.evaluate("rang") == rung

    tv.evaluate("""() => {
      const drift = () => serverTime.now() - performance.now(), first = drift();
      window.jump = 0;
      setInterval(() => (jump = Math.max(jump, Math.abs(drift() - first))), 50);
    }""")
    server.start()
    expect(tv.locator(".offline-notice")).to_be_hidden()
    assert_right_to_a_second(tv, server)
    assert tv.evaluate("jump") < 1000
    assert tv.evaluate("rang") == rung


def test_it_reloads_itself_after_an_upgrade(open_room, tmp_path):
    for folder in ("static", "templates", "shuffleup"):
        shutil.copytree(ROOT / folder, tmp_path / "product" / folder)
    room = open_room("demo", cwd=tmp_path / "product", PYTHONPATH=str(ROOT))
    tv = room.open("TV", TV)
    room.server.stop()
    with (tmp_path / "product/static/css/tv/clock.css").open("a") as sheet:
        sheet.write("#heading { color: rgb(1, 2, 3); }")
    room.server.start()
    expect(tv.locator("#heading")).to_have_css("color", "rgb(1, 2, 3)")


def test_one_press_and_the_console_knows_and_can_test_the_sound(demo):
    phone = demo.open("Director", PHONE)
    tv = demo.open("/TV", TV)
    expect(phone.locator(".tv-status")).to_have_text("TV, sound off")
    assert tv.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]
    tv.keyboard.press("Enter")
    expect(phone.locator(".tv-status")).to_have_text("TV, sound on")
    until(tv, "document.fullscreenElement && awake.currentTime > 0 && !awake.paused")
    tap(phone, "TV", "Test the sound")
    expect(phone.locator("#televisions")).to_contain_text("It played the test")
    assert tv.evaluate("notes") == 3
    tv.goto("about:blank")
    expect(phone.locator("#televisions")).to_contain_text("No TV")


def test_a_muted_sound_stays_silent(demo):
    phone, tv = demo.open("Director", PHONE), demo.tv()
    tap(phone, "TV")
    for name in ("A break", "Spoken blinds"):
        phone.get_by_role("switch", name=name).click()
        expect(phone.get_by_role("switch", name=name)).not_to_be_checked()
    demo.server.do("next_level")
    expect(tv.locator("#heading")).to_have_text("Break")
    demo.server.do("next_level")
    tv.wait_for_timeout(1500)  # Speech follows the chime.
    assert tv.evaluate("[rang, spoken]") == [["level"], []]


def test_the_page_is_light(demo):
    demo.server.do("enter", name="Łukasz")  # This needs the second half of the font.
    demo.server.do("show_scene", scene="seats")
    tv = demo.tv()
    expect(tv.locator("#scene")).to_contain_text("Łukasz")
    sizes = tv.evaluate("""document.fonts.ready.then(() => performance.getEntries()
      .filter((entry) => entry.transferSize && !entry.name.includes('/video/'))
      .map((entry) => entry.transferSize))""")
    assert len(sizes) > 15
    assert sum(sizes) < 150_000
