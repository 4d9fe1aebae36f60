"""Visit every page and sheet that can be reached from a few, and list what is wrong with each."""

import re
from urllib.parse import urljoin, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.screens import HOST, LAPTOP, PHONE, TABLET

SIZES = {"laptop": LAPTOP, "tablet": TABLET[::-1], "phone": PHONE}  # The tablet is upright.
_AXE = Axe().axe_script
_FAULTS = """async () => {
  await document.fonts.ready;
  const { violations } = await axe.run({ resultTypes: ['violations'] });
  const faults = violations.map((v) => `${v.impact} ${v.id}: ${v.nodes[0].html.slice(0, 120)}`);
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push('scrolls sideways');
  const isAStart = ['/', '/watch'].includes(location.pathname) || !document.querySelector('.brand');
  if (!isAStart && !document.querySelector('.back, a.primary')) faults.push('has no way back');
  return faults;
}"""
_LINKS = """() => [...document.querySelectorAll('a[href]:not([download])')]
  .map((link) => link.href.split('#')[0])"""
_OPENER = "button:is([hx-get], [hx-post], [data-sheet]):enabled"
_OPENERS = """(buttons) => buttons.filter((button) => button.checkVisibility()).map((button) => {
  const name = ['hx-get', 'hx-post', 'data-sheet'].find((each) => button.hasAttribute(each));
  return [`[${name}="${button.getAttribute(name)}"]`, button.id];
})"""
_SPOIL = """(form) => {
  form.noValidate = true;
  form.closest('details')?.setAttribute('open', '');
  [...form.elements].forEach((field, i) => {
    if (field.type === 'number') field.value = -1;
    else if (/^(text|email|password)/.test(field.type))
      field.value = '?'.repeat(Math.max(400, field.maxLength + 1) + i);
  });
}"""
_FILES_AND_LINKS = re.compile(r"\.phhs?$|^(helper|deal)/")


def shape(address):
    """Pages that differ only in an id, a card or the way back are alike."""
    address = re.sub(r"/card/\w+", "/card/N", address)
    return re.sub(r"(?<=[/=-])\d+\b", "N", re.sub(r"\?(back|code)=.*", "", address))


class Tour:
    def __init__(self, page, server, pictures=None):
        self.page, self.server, self.pictures = page, server, pictures
        self.faults, self.seen = [], set()
        page.on("console", self._heard)
        page.on("request", self._asked)

    def _heard(self, message):
        # The browser itself logs the status of an error page.
        is_the_page = "status of 4" in message.text and message.location["url"] == self.page.url
        if message.type in ("error", "warning") and not is_the_page:
            self.faults.append(f"{self.page.url}: console: {message.text}")

    def _asked(self, request):
        if urlsplit(request.url).hostname != HOST:
            self.faults.append(f"{self.page.url}: asks for {request.url}")

    def look(self, name):
        """At each size. It ends at a phone's."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE)
        for device, (width, height) in SIZES.items():
            self.page.set_viewport_size({"width": width, "height": height})
            if self.page.locator("body[data-wide-from]").count():  # Its stream redraws it.
                expect(self.page.locator(".columns.wide")).to_have_count(int(device == "laptop"))
            self.faults += [f"{name}, {device}: {fault}" for fault in self.page.evaluate(_FAULTS)]
            if self.pictures:
                file = re.sub(r"\W+", "-", f"{device} {name}").strip("-")
                self.page.screenshot(path=self.pictures / f"{file}.png")

    def address(self, path):
        return urljoin(self.page.url, path.replace("CODE", getattr(self.server, "code", "")))

    def follow(self, *paths, spoil=False, within=""):
        """With `spoil`, each form is also sent full of nonsense."""
        queue = list(map(self.address, paths))
        for address in queue:
            path = address.partition(HOST)[2].partition("/")[2]
            if not path.startswith(within) or _FILES_AND_LINKS.search(path):
                continue
            if not self._is_new(path):
                continue
            response = self.page.goto(address)
            if not response.ok:
                self.faults.append(f"/{path}: status {response.status}")
            self._settle()
            self.look(f"/{path}")
            queue += self.page.evaluate(_LINKS)
            if self.page.locator("#sheet").count():
                queue += self.open_sheets(re.sub(r"(console|watch|table)/.*", r"\1", path))
            if spoil:
                self._spoil(f"/{path}")

    def _is_new(self, name):
        is_new = shape(name) not in self.seen
        self.seen.add(shape(name))
        return is_new

    def _settle(self):
        expect(self.page.locator(".htmx-request")).to_have_count(0)

    def open_sheets(self, screen):
        """By keyboard alone. A sheet may lead to another. Gives the links in them."""
        routes, links = [[]], []
        for route in routes:
            for step, opener in enumerate(route):
                screen_or_sheet = self.page.locator("#sheet" if step else "#live")
                screen_or_sheet.locator(opener).first.press("Enter")
                self._settle()
                expect(self.page.locator("#sheet")).to_be_visible()
            if route:
                self.look(f"/{screen} {' '.join(route)}")
                links += self.page.evaluate(_LINKS)
            within = self.page.locator("#sheet" if route else "#live")
            for opener, id_ in within.locator(_OPENER).evaluate_all(_OPENERS):
                if self._is_new(f"{screen} {opener} {id_.startswith('placed')}"):
                    routes.append([*route, opener])
            if route:
                self.page.keyboard.press("Escape")
                expect(self.page.locator("#live").locator(route[0]).first).to_be_focused()
        return links

    def _spoil(self, name):
        typed_in = self.page.locator("input:not([type=hidden]), textarea:not([readonly])")
        form = self.page.locator("form[method=post]", has=typed_in).first
        if form.count():
            form.evaluate(_SPOIL)
            with self.page.expect_navigation():
                form.locator("[type=submit]").last.click()
            self._settle()
            if not self.page.locator(".errorlist, [role=alert]").count():
                self.faults.append(f"{name}: takes nonsense without a word")
            self.look(f"{name} with errors")
