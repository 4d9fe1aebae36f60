from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import HOST
from tests.servers import SKIPPING

BROKEN_WORDS = Path(__file__).with_name("broken_words.js").read_text()


def test_no_tab_of_the_console_breaks_a_word_at_320_pixels(open_room):
    demo = open_room("demo", program=SKIPPING, TZ="America/Chicago")  # whose times are the longest
    page = demo.open("Director", (320, 640))
    console = f"http://{HOST}:{demo.server.port}/t/{demo.server.code}/console/"
    for tab in ("", "room", "money", "cash", "log", "more", "tv", "clock"):
        page.goto(console + tab)
        page.evaluate("document.fonts.ready")
        assert page.evaluate(BROKEN_WORDS) == [], tab
    expect(page.locator("#expected-end")).to_contain_text("Expected end")
