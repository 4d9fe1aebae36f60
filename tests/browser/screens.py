"""The screens of a room, and a thumb to work them."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.services import eventually

HOST = "poker.test"
PHONE, TABLET, LAPTOP, TV = (390, 844), (1180, 820), (1366, 768), (1920, 1080)

# Count the notes that a page plays, through the real audio interface.
_COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes += 1; start.call(this, when); };
"""
_LISTEN = """() => {
  Object.assign(window, { rang: [], spoken: [] });
  const play = chime.play, speak = speechSynthesis.speak.bind(speechSynthesis);
  chime.play = (name) => { const before = notes; play(name); if (notes > before) rang.push(name); };
  speechSynthesis.speak = (utterance) => { spoken.push(utterance.text); speak(utterance); };
}"""
TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text()
_SHEET_OR_PAGE = "dialog[open], body:not(:has(dialog[open]))"
COUNT_TAPS = """
addEventListener('click', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true);
"""


class Room:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def open(self, link, size, script="", locale="en-GB"):
        """A device of its own, with no cookies, at a link from the banner or at an address."""
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, locale=locale, timezone_id="UTC")
        context.set_default_timeout(15_000)
        context.add_init_script(_COUNT_NOTES + script)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        url = self.server.links.get(link) or (self.server.url + link if link[0] == "/" else link)
        page.goto(url.replace("127.0.0.1", HOST))
        if link == "Director" and "/in/" in page.url:  # One that was made on a page has a button.
            page.get_by_role("button", name="Sign in as").click()
            page.wait_for_url(lambda url: "/in/" not in url)
            page.evaluate("sessionStorage.clear()")  # That tap is not one of the night's.
        return page

    def console(self, size=PHONE, script=""):
        self.server.sign_in()
        page = self.open("Director", size, script)
        page.goto(f"http://{HOST}:{self.server.port}/t/{self.server.code}/console/")
        return page

    def dealer(self, size=PHONE, script=""):
        """The demo's first table, switched to the dealer's screen."""
        page = self.open("Dealer", size, script)
        tap(page, "More", "Follow the hands")
        expect(page.locator("#dealer-screen")).to_be_visible()
        return page

    def tv(self, size=TV, script=""):
        """With OK pressed. `rang` and `spoken` list what it has played and said since."""
        page = self.open(f"/tv/{self.server.code}", size, script)
        page.keyboard.press("Enter")
        until(page, "chime.isOn()")
        page.evaluate(_LISTEN)
        return page

    def seated(self, table):
        rows = [entry for entry in self.server.state()["entries"] if entry["table"] == table]
        return sorted(rows, key=lambda entry: entry["seat"])

    def close(self):
        for context in self.contexts:
            context.close()


def until(page, condition):
    """Playwright's own wait uses eval, which the pages' content policy forbids."""
    eventually(lambda: page.evaluate(f"Boolean({condition})"))


def tap(page, *labels):
    """Press, in turn, the buttons or links whose text has these words, and let each finish."""
    for label in labels:
        within = page.locator(_SHEET_OR_PAGE)
        words = re.compile(rf"(^|\s){re.escape(label)}(\s|,|$)")
        control = (
            within.get_by_role("button", name=words)
            .or_(within.get_by_role("link", name=words))
            .or_(within.locator("summary.row", has_text=words))
        )
        control.first.click()
        expect(page.locator("html.busy, .htmx-request")).to_have_count(0)


def pick(page, cards):
    if page.locator(".deck[hidden]").count():
        page.locator(".picker .blank:visible").first.click()
    within = page.locator(_SHEET_OR_PAGE)
    for card in cards.split():
        within.locator(f'[data-card="{card}"]').click()
        expect(page.locator("html.busy")).to_have_count(0)


def bet(page, amount):
    if not page.locator(".keypad").is_visible():
        page.locator("[data-keypad]").click()
    for digit in str(amount):
        page.locator(f'[data-digits="{digit}"]').click()
    page.locator(".keypad [type=submit]").click()
    expect(page.locator("html.busy")).to_have_count(0)


def seconds(text):
    return sum(int(part) * 60**power for power, part in enumerate(reversed(text.split(":"))))


def expect_scene(tv, name):
    expect(tv.locator("body")).to_have_class(re.compile(rf"\bscene-{name}\b"))


def assert_readable(tv):
    """At 720p, 1080p and 4K, no text is too small, off the screen, or on top of another."""
    tv.evaluate("document.fullscreenElement && document.exitFullscreen()")  # or it cannot resize
    for width in (1280, 3840, 1920):
        tv.set_viewport_size({"width": width, "height": width * 9 // 16})
        tv.evaluate("document.fonts.ready.then(() => page.fit())")
        faults = tv.evaluate(TEXT_FAULTS)
        assert not faults, (width, faults)
