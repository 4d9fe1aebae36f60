"""A table's screen on a device of its own."""

import re

from playwright.sync_api import expect

from tests.browser.screens import tap

NAMES = [
    *("Alba", "Bruno", "Cleo", "Dmitri", "Esme", "Farid", "Greta", "Hiro"),
    *("Imani", "Jonas", "Keiko", "Luca", "Maren", "Nico", "Odette", "Paolo"),
]
LISTEN = """() => {
  window.rang = [];
  const play = chime.play;
  chime.play = (name) => { const before = notes; play(name); if (notes > before) rang.push(name); };
}"""


def table_screen(room, number, size):
    """Opened from the table's link on a device of its own, and tapped once for sound."""
    server = room.server
    server.sign_in()
    sheet = server.http.get(f"{server.url}/t/{server.code}/console/link/{number}").text
    page = room.open(re.search(r'href="(/deal/.+?)"', sheet)[1], size)
    page.locator("#sound").click()
    expect(page.locator("#sound")).to_have_text("Sound on")
    page.evaluate(LISTEN)
    return page


def names(room, table):
    return [entry["name"] for entry in room.seated(table)]


def places(server):
    return {row["name"]: row["place"] for row in server.state()["entries"] if row["place"]}


def knock_out(screen, name, by):
    tap(screen, name, f"Out, to {by}")
    expect(screen.locator("#toast")).to_contain_text(f"{name} is out in")
