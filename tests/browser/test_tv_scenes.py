"""Each scene, with the longest names and the biggest figures that a night might bring."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, expect_scene, tap, until

LONG = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"
HUGE = (120, 1_500_000, 3_000_000, 375_000)
CHIPS = {25: "green", 100: "black", 500: "purple", 1_000: "yellow", 25_000: "white"}
TURN_THE_PAGE = "() => { const now = serverTime.now; serverTime.now = () => now() + 12000; }"


def extreme_night(server, players):
    server.submit(
        "/new",
        name="The Very Long Annual Invitational " * 2,
        names="\n".join(f"{number:03} {LONG}" for number in range(players)),
        buy_in="12345.50",
        rebuys="break",
        currency="USD",
        starting_stack="500,000,000",
    )
    server.set_levels((20, 25, 50), (10,), HUGE, (15,), HUGE)
    chips = {}
    for row, (value, colour) in enumerate(CHIPS.items()):
        chips |= {f"chip-{row}-value": value, f"chip-{row}-colour": colour}
    server.submit("/t/CODE/console/chips", **chips)
    logo = io.BytesIO()
    Image.new("RGB", (3000, 600), "#c22").save(logo, "JPEG")
    files = {"picture": ("logo.jpg", logo.getvalue())}
    server.submit("/t/CODE/console/club", files, club_name="The Thursday Club")
    return [entry["id"] for entry in server.state()["entries"]]


def showing(tv):
    return tv.locator("#scene .page:not([hidden])")


def see(tv, scene, text):
    expect_scene(tv, scene)
    expect(showing(tv)).to_contain_text(text)
    assert_readable(tv)


def test_the_scenes_follow_the_night(empty_room):
    server = empty_room.server
    entries = extreme_night(server, 20)
    tv = empty_room.tv()
    see(tv, "opening", "table 3")
    expect(tv.locator("#name")).to_contain_text("The Thursday Club")
    until(tv, "logo.naturalWidth === 480")
    tv.evaluate(TURN_THE_PAGE)
    see(tv, "opening", "Keep quiet about your cards")
    expect(showing(tv).locator(".qr")).to_be_visible()
    tv = empty_room.tv()

    server.do("start")
    expect_scene(tv, "clock")
    expect(tv.locator("#chips li:visible")).to_have_text(["25", "100", "500", "1,000", "25K"])
    assert_readable(tv)
    server.do("next_level")
    expect(tv.locator("#notices")).to_contain_text("Colour up the green 25s, black 100s")
    assert_readable(tv)
    server.do("next_level")
    expect(tv.locator("#chips li:visible")).to_have_text(["25K"])

    for entry in entries[:2]:
        server.do("bust", entry=entry)
    server.do("break_table", table=3)
    see(tv, "moves", "seat")
    for entry in entries[2:11]:
        server.do("bust", entry=entry)
    table = next(
        n for n in (1, 2) if server.post("balance", step="final_table", table=n).is_success
    )
    see(tv, "final_table", f"Seats at table {table}")
    for entry in entries[11:14]:
        server.do("bust", entry=entry)
    see(tv, "bubble", "6 left, 5 paid")
    for entry in entries[14:19]:
        server.do("bust", entry=entry)
    see(tv, "results", re.compile(f"Winner\\s+019 {LONG}"))
    expect(tv.locator("#chips li:visible")).to_have_count(0)
    assert tv.evaluate("rang") == ["level", "break", "level", "move", "move"]
    tv.evaluate(TURN_THE_PAGE)
    see(tv, "results", "20th")


def test_the_clock_with_huge_blinds_and_four_penalties_in_each_theme(empty_room):
    server = empty_room.server
    entries = extreme_night(server, 30)
    for kind in ("start", "next_level", "next_level"):
        server.do(kind)
    for entry in entries[:4]:
        server.do("penalise", entry=entry, rule=1)
    server.do("rebuy", entry=entries[0], override=True)
    tv, grounds = empty_room.tv(), set()
    for kind, heading in (
        ("resume", "Level 2"),
        ("pause", "Paused"),
        ("next_level", "Paused"),
        ("resume", "Break"),
    ):
        server.post(kind)
        expect(tv.locator("#heading")).to_have_text(heading)
        assert_readable(tv)
    expect(tv.locator("#notices .penalty")).to_have_count(4)
    expect(tv.locator("#blinds")).to_have_text("1,500,000 / 3,000,000")
    server.do("next_level")
    for theme in ("black", "plum", "light", "felt"):
        server.do("set_theme", theme=theme)
        expect(tv.locator("body")).to_have_class(re.compile(f"theme-{theme}(?!.*on-break)"))
        grounds.add(tv.locator(".backdrop").evaluate("(e) => getComputedStyle(e).background"))
    assert len(grounds) == 4


def test_the_director_calls_scenes_up_and_a_big_field_is_paged(empty_room):
    server = empty_room.server
    extreme_night(server, 100)
    server.submit("/t/CODE/rules", **{"form-0-text": "A very long rule indeed. " * 12})
    server.do("start")
    phone, tv = empty_room.console(), empty_room.tv()
    tap(phone, "TV")
    for button, scene, text in (
        ("Welcome and rules", "welcome", "A very long rule"),
        ("Next break", "break", re.compile(r"After level 1\s+10 minutes, back at \d+:\d\d")),
        ("Table moves", "moves", "Nobody is moving"),
        ("Bubble and prizes", "bubble", "100 left, 13 paid"),
        ("Seats", "seats", "Page 1 of 4"),
    ):
        tap(phone, button)
        see(tv, scene, text)
    expect(tv.locator("#outlook")).to_contain_text("25 / 50")
    tap(phone, "Make an announcement")
    phone.get_by_label("Make an announcement").fill("<b>Pizza</b> " + "WWWWW " * 21)
    tap(phone, "Put it on the screens")
    expect(tv.locator("#announcement")).to_contain_text("<b>Pizza</b>", use_inner_text=True)
    assert_readable(tv)
    tap(phone, "Take it off")
    see(tv, "seats", "Page 1 of 4")
    tv.evaluate(TURN_THE_PAGE)
    see(tv, "seats", re.compile(r"Page 2 of 4.*030 Wolfe", re.DOTALL))
    server.skip(3 * 60)
    expect_scene(tv, "clock")


def test_the_clock_alone_with_a_head_count(empty_room):
    phone = empty_room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players").fill("3")
    phone.get_by_label("Rebuys").select_option("always")
    tap(phone, "Create and draw seats")
    empty_room.server.code = phone.url.split("/")[4]
    tv = empty_room.tv()
    see(tv, "opening", "Scan for the clock")
    tap(phone, "Start the clock", "Rebuy", "One out")
    expect(tv.locator(".left")).to_contain_text(re.compile(r"2 of 3.*20,000", re.DOTALL))
    expect(tv.locator("#pool")).to_have_text("$80")
    tap(phone, "One out")
    see(tv, "results", "$80")
    tap(phone, "Undo")
    expect_scene(tv, "clock")


def test_the_standings_follow_a_change_that_is_no_part_of_this_night(empty_room):
    server = empty_room.server
    server.submit("/leagues/new", name="Fridays")
    server.submit("/new", league=1, names="Ann\nBo")
    server.do("start")
    entries = {entry["name"]: entry["id"] for entry in server.state()["entries"]}
    last_week, bust = server.code, server.do("bust", entry=entries["Ann"])
    server.submit("/new", league=1, names="Cy\nDi")
    server.do("show_scene", scene="league")
    leader = empty_room.tv().locator("#scene li").first
    expect(leader).to_contain_text("Bo")
    server.code = last_week
    server.do("undo", command=bust["command"])
    server.do("bust", entry=entries["Bo"], anyway=True)
    expect(leader).to_contain_text("Ann")
