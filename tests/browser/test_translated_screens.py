"""The TV and the table screen in other languages: they follow a change, and their words fit."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, expect_scene, tap, until
from tests.browser.test_narrow_phones import BROKEN_WORDS
from tests.browser.test_table_screens import NAMES, table_screen

CLIPPED = """() => [...document.querySelectorAll('body *')]
  .filter((box) => box.checkVisibility() && box.innerText && box.clientWidth > 1)
  .filter((box) => box.scrollWidth > box.clientWidth + 1 && !box.querySelector('*'))
  .map((box) => box.innerText)"""
DIGITS = "getComputedStyle(document.querySelector('[role=timer]')).fontSize"
VOICES = """(tags) => {
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () => tags.map((lang) => ({ lang, localService: true }));
  speechSynthesis.speak = ({ text, lang, voice }) => (window.said = [text, lang, voice?.lang]);
  window.said = null;
}"""


def test_open_screens_follow_the_language_and_the_tv_speaks_it(empty_room):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="\n".join(NAMES[:4]), buy_in="25", currency="EUR")
    server.set_levels(*[(20, 500 * level, 1000 * level) for level in range(1, 6)])
    server.do("start")
    tv, table = room.tv(), table_screen(room, 1, PHONE)
    phone = room.open(f"/t/{server.code}/", PHONE)
    for page in (tv, table):
        page.evaluate("window.wasNotReloaded = true")

    server.do("set_language", language="pt")
    expect(tv.locator("#heading")).to_have_text("Nível 1")
    expect(tv.locator(".left")).to_contain_text("Jogadores")
    expect(tv.locator("#blinds")).to_have_text("500 / 1.000")
    expect(table.locator("#sound")).to_have_text("Com som")
    expect(phone.locator("html")).to_have_attribute("lang", "pt-br")
    for voices, said in (
        (["pt-PT", "pt_BR"], ["Nível 2. Os blinds são 1000 e 2000.", "pt-br", "pt_BR"]),
        (["en-GB"], ["Level 3. The blinds are 1500 and 3000.", "en", "en-GB"]),
        ([], ["Nível 4. Os blinds são 2000 e 4000.", "pt-br", None]),
    ):
        tv.evaluate(VOICES, voices)
        server.do("next_level")
        until(tv, "said")
        assert tv.evaluate("said") == said

    tap(table, "Mais", "Acompanhar as mãos")
    expect(table.locator("#dealer-screen")).to_contain_text("Level 4")
    tap(table, "More", "Stop following the hands")
    expect(table.locator("#big-clock")).to_contain_text("Nível 4")
    table.context.set_offline(True)
    tap(table, "Chamar o diretor")
    expect(table.locator("#toast")).to_contain_text("Não foi salvo")
    server.do("set_language", language="en")
    expect(tv.locator(".left")).to_contain_text("Players")
    assert all(page.evaluate("wasNotReloaded") for page in (tv, table))


def look_at_the_tv(tv):
    assert_readable(tv)
    assert tv.evaluate(CLIPPED) == []


def look_at_the_table(table):
    for width, height in ((320, 640), (844, 390), PHONE):
        table.set_viewport_size({"width": width, "height": height})
        assert table.evaluate(BROKEN_WORDS) + table.evaluate(CLIPPED) == [], width
        assert table.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("language", ["de", "fr"])
def test_nothing_is_cut_off(empty_room, language):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="\n".join(NAMES), buy_in="250", currency="EUR", rebuys="always")
    server.submit("/t/CODE/console/terms", bounty="50", rebuy_limit="1", rebuy_until="10")
    huge = (20, 150_000, 300_000, 300_000)
    server.set_levels((20, 25, 50), huge, (10,), *[huge] * 10)
    tv, table = room.tv(), table_screen(room, 1, PHONE)
    server.do("start")
    expect_scene(tv, "clock")
    in_english = [page.evaluate(DIGITS) for page in (tv, table)]
    server.do("set_language", language=language)

    for page in (tv, table):
        expect(page.locator("html")).to_have_attribute("lang", language)
    assert [page.evaluate(DIGITS) for page in (tv, table)] == in_english

    def look(state):
        expect(tv.locator(state)).to_be_visible()
        look_at_the_tv(tv)
        look_at_the_table(table)

    here = [entry["id"] for entry in room.seated(1)]
    server.do("pause")
    look(".paused #time")
    server.do("resume")
    server.do("next_level")
    server.do("bust", entry=here[0], by=[here[1]], offer=True)
    look(".long-blinds #bust")
    for entry in here[1:4]:
        server.do("penalise", entry=entry, rule=1)
    server.do("next_level")
    look(".on-break #time")
    server.do("next_level")
    server.do("start_hand_for_hand")
    look(".paused #time")
    for scene in ("welcome", "seats", "break", "moves", "bubble", "results"):
        server.do("show_scene", scene=scene)
        expect_scene(tv, scene)
        look_at_the_tv(tv)
    for opener in ("#players button", "#table-tools [hx-get]"):
        table.locator(opener).last.click()
        expect(table.locator("dialog[open] h2")).to_be_visible()
        look_at_the_table(table)
        table.keyboard.press("Escape")


def test_the_headings_of_a_deal_fit_in_every_language(empty_room):
    room, server = empty_room, empty_room.server
    server.submit("/new", names="\n".join(NAMES[:3]), buy_in="250")
    server.do("start")
    console, tv = room.console(), room.tv()
    tap(console, "Money", "Make a deal")
    third = server.state()["chips_in_play"] // 3
    for box in console.locator("dialog[open] [name^=stacks-]").all():
        box.fill(str(third))
    tap(console, "Show these on the TV")
    expect_scene(tv, "deal")
    for language, even in (
        ("de", "Gleiche"),
        ("fr", "égales"),
        ("es", "iguales"),
        ("pt", "iguais"),
    ):
        server.do("set_language", language=language)
        expect(tv.locator(".deal .caption")).to_contain_text(even)
        look_at_the_tv(tv)
