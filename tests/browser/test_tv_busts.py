"""The TV announces busts beside the clock, and shows the bounty."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, expect_scene
from tests.browser.test_tv_scenes import extreme_night

LATER = "(ms) => { const now = serverTime.now; serverTime.now = () => now() + ms; }"
# This runs before the page's own scripts, and so has to wait for them to define `serverTime`.
TEN_SECONDS_AHEAD = """
let time;
Object.defineProperty(window, 'serverTime', {
  get: () => time,
  set: (real) => { time = { ...real, now: () => real.now() + 10000 }; },
});
"""
STOP_THE_TIME = "() => { const now = serverTime.now(); serverTime.now = () => now; }"


def test_busts_take_turns_and_an_undo_withdraws_one(empty_room):
    server = empty_room.server
    names = "Ann\nBo\nCy\nDi\nEd\nFlo"
    server.submit("/new", name="Fridays", names=names, buy_in="25", currency="USD")
    server.submit("/t/CODE/console/terms", bounty="5")
    entry = {row["name"]: row["id"] for row in server.state()["entries"]}
    server.do("start")
    tv = empty_room.tv()
    expect(tv.locator("#pool")).to_have_text("$120")
    expect(tv.locator("#bounty")).to_have_text("Bounty $5 $30 in all")

    mistake = server.do("bust", entry=entry["Ann"])
    expect(tv.locator("#bust")).to_have_text("Ann is out in 6th")
    server.do("undo", command=mistake["command"])
    expect(tv.locator("#bust")).to_be_hidden(timeout=3000)

    phone = empty_room.open(f"/t/{server.code}/", PHONE)
    expect(phone.locator("#bounty b")).to_have_text(["$5", "$30"])

    tv.evaluate(STOP_THE_TIME)
    server.do("bust_many", out=[entry["Ed"], entry["Di"]], by=[entry["Ann"]])
    shown = tv.locator("#bust-headline")
    expect(shown).to_have_text("Di is out, tied for 5th")
    expect(tv.locator("#bust-detail")).to_have_text("Knocked out by Ann, who takes the bounty")
    expect(tv.locator("#time")).to_be_visible()
    assert_readable(tv)
    tv.evaluate(LATER, 4000)
    expect(shown).to_have_text("Ed is out, tied for 5th")
    tv.evaluate(LATER, 8000)
    expect(tv.locator("#bust")).to_be_hidden()
    expect(tv.locator("#name")).to_be_visible()

    server.do("bust_many", out=[entry["Cy"], entry["Flo"]])
    server.do("bust", entry=entry["Bo"])
    expect_scene(tv, "results")
    for name in ("Cy", "Flo"):
        expect(shown).to_have_text(f"{name} is out, tied for 3rd")
        tv.evaluate(LATER, 4000)
    expect(shown).to_have_text("Bo is out in 2nd")
    expect(tv.locator("#bust-prize")).to_have_text("Wins $36")
    assert_readable(tv)


def test_a_tv_that_is_opened_later_skips_what_the_room_has_seen(empty_room):
    server = empty_room.server
    server.submit("/new", name="Fridays", names="Ann\nBo\nCy\nDi")
    server.do("start")
    ann, bo, *_ = sorted(server.state()["entries"], key=lambda row: row["name"])
    server.do("bust", entry=ann["id"])
    tv = empty_room.tv(script=TEN_SECONDS_AHEAD)
    expect(tv.locator("#live")).to_have_text("3")
    assert tv.locator("#bust").is_hidden()
    server.do("bust", entry=bo["id"])
    expect(tv.locator("#bust")).to_have_text("Bo is out in 3rd")


def test_a_bust_and_a_bounty_fit_with_long_names_huge_blinds_and_four_penalties(empty_room):
    server = empty_room.server
    entries = extreme_night(server, 20)
    server.submit("/t/CODE/console/terms", bounty="1234.50")
    server.do("show_scene", scene="welcome")
    tv = empty_room.tv()
    expect(tv.locator(".stakes dd:visible")).to_have_text(
        ["$12,345.50", "$1,234.50", "500,000,000"]
    )
    assert_readable(tv)

    for kind in ("start", "next_level", "next_level"):
        server.do(kind)
    for entry in entries[:4]:
        server.do("penalise", entry=entry, rule=1)
    tv.evaluate(STOP_THE_TIME)
    server.do("bust_many", out=entries[4:6], by=entries[:2])
    expect(tv.locator("#bust")).to_contain_text("tied for 19th")
    expect(tv.locator("#notices .penalty")).to_have_count(4)
    expect_scene(tv, "clock")
    assert_readable(tv)

    server.do("bust_many", out=entries[6:], by=entries[:2])
    server.do("show_scene", scene="seats")
    expect_scene(tv, "seats")
    expect(tv.locator("#bust-prize")).to_contain_text("Wins $793.5")
    expect(tv.locator("#outlook")).to_contain_text("1,500,000 / 3,000,000")
    assert_readable(tv)
