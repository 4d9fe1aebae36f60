"""A short night on a console, a table screen, a TV and a player's phone, in other browsers."""

import re
from urllib.parse import urlsplit

import pytest

from tests.browser.screens import PHONE, TEXT_FAULTS
from tests.servers import ROOT

pytestmark = [pytest.mark.platform, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


@pytest.fixture(params=["webkit", "firefox"])
def device(request, proxy, display, tmp_path):
    browsers = pytest.importorskip("tests.platforms.browsers", exc_type=ImportError)
    devices, pictures = {}, request.config.getoption("pictures")
    with getattr(browsers, request.param)(proxy, display, tmp_path) as driver:

        def open_(name, link, size):
            devices[name] = browsers.Device(driver, name, urlsplit(link).path, size)
            return devices[name]

        def check(moment):
            for name, each in devices.items():
                if pictures:
                    each.driver.save_screenshot(pictures / f"{request.param}-{moment}-{name}.png")
                assert each.faults() == [], name

        open_.check = check
        yield open_


def test_a_whole_night(server, device):
    host = device("host", server.links["Director"], PHONE)
    # The TV's scripts share global names. One that the browser has too may be impossible to set.
    scripts = "".join(path.read_text() for path in (ROOT / "static/js/es5").rglob("*.js"))
    names = re.findall(r"^(?:var|function) (\w+)", scripts, re.MULTILINE)
    assert host.run("return arguments[0].filter((name) => name in window)", names) == []
    assert host.run("return isSecureContext") is False
    host.tap("New tournament")
    host.type("[name=names]", "Ann\nBo\nCy\nZoë")
    host.choose("rebuys", "always")
    host.tap("Create and draw seats")
    host.shows("body", "Start the clock")
    server.code = host.driver.current_url.split("/")[4]
    tv = device("tv", "/tv", (1280, 720))
    tv.shows("#scene", "Zoë")
    host.tap("Start the clock", "Room", "Screen for table 1")
    host.shows(".address", "/deal/")
    table = device("table", host.text(".address"), PHONE)
    host.tap("Close", "Floor")
    player = device("player", f"/t/{server.code}/", PHONE)
    player.tap("Find my seat", "Cy")
    player.shows("body", r"Cy.*seat \d")

    # The clock ticks on each screen, and stops on each.
    for screen, clock in ((tv, "#time"), (host, "body"), (table, "body"), (player, "body")):
        screen.shows(clock, r"\b1\d:\d\d\b")
    host.tap("Pause")
    for screen in (tv, table, player):
        screen.shows("body", "Paused")
    host.tap("Resume", "Cy", "Penalty", "Phone at the table")
    tv.shows("#notices .penalty", r"Cy.*14:\d\d")
    player.shows(".penalty", r"14:\d\d")
    assert tv.run(f"return ({TEXT_FAULTS}\n)()") == []
    device.check("playing")

    # A bust is taken back, and the screens find the server again after it is killed.
    table.tap("Bo", "Out")
    tv.shows("#live", "^3$")
    table.tap("Undo")
    tv.shows("#live", "^4$")
    server.kill()
    server.start()
    host.tap("Bo", "Bust out", "Rebuy $20")
    tv.shows("#pool", r"^\$100$")

    server.skip(5 * 60)  # Otherwise the table is asked whether Bo has really lost the rebuy too.
    for name in ("Bo", "Cy", "Zoë"):
        table.tap(name, "Out", "No")
    tv.shows("#winner", "^Ann$")
    table.shows(".winner", "Ann")
    player.shows("main", "You finished 3rd.*Winner Ann")
    host.tap("Results")
    host.shows("main", r"1st Ann.*\$100")
    device.check("finished")
