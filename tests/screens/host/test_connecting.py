"""The laptop's address as it changes, and the page that helps to connect to it."""

import ifaddr
import pytest
from django.test import Client

from common import network
from screens import visitors
from tests.pages import words

WIFI, HOTSPOT = "192.168.1.20", "172.20.10.2"
IPHONE = {"REMOTE_ADDR": "192.168.1.31", "HTTP_USER_AGENT": "Mozilla/5.0 (iPhone; CPU iPhone OS)"}


@pytest.fixture
def join(monkeypatch, settings):
    """Put the laptop on a network, or on none."""
    settings.OPEN_PORT = 8001
    monkeypatch.setattr(network, "_last", None)
    monkeypatch.setattr(visitors, "_visitors", {})

    def join_(*addresses):
        ips = [ifaddr.IP(address, 24, "wlan0") for address in ("127.0.0.1", *addresses)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wlan0", "wlan0", ips)])
        network.look_again()

    join_(WIFI)
    return join_


def on_the_laptop(director, path="/connect"):
    return director.get(path, HTTP_HOST="localhost:8001")


def status_at(host):
    return Client().get("/time", HTTP_HOST=f"{host}:8001").status_code


def test_only_this_machines_present_addresses_are_accepted(db, join):
    others = (HOTSPOT, "192.168.1.21", "poker.example", f"{WIFI}.example")
    assert [status_at(host) for host in (WIFI, "localhost", *others)] == [200] * 2 + [400] * 4
    join(HOTSPOT)
    assert [status_at(WIFI), status_at(HOTSPOT)] == [400, 200]


def test_links_and_codes_follow_the_address(night, director, join):
    code = night.code
    pages = ["/connect", "/account/device", f"/t/{code}/scene/opening", f"/tv/{code}"]
    pages += [f"/t/{code}/console/link/{screen}" for screen in ("tv", "players", "helper", "1")]
    join(HOTSPOT)
    for page in pages:
        text = on_the_laptop(director, page).text
        assert (f"{HOTSPOT}:8001" in text, WIFI in text) == (True, False), page


@pytest.mark.parametrize(
    ("system", "advice"),
    [("win32", "Windows Security"), ("darwin", "System Settings"), ("linux", "allow 8001/tcp")],
)
def test_until_a_device_connects_it_gives_this_systems_causes(
    director, join, monkeypatch, system, advice
):
    on_the_laptop(director, "/tv")  # A TV on a cable proves nothing about the network.
    monkeypatch.setattr("screens.host.views.connecting.SYSTEM", system)
    page = on_the_laptop(director)
    assert f"{WIFI}:8001/tv" in words(page)
    assert "This computer The TV’s page" in words(page)
    assert "No other device has connected yet." in words(page)
    assert (advice in words(page), 'id="causes" open' in page.text) == (True, True)


def test_it_lists_a_phone_once_and_forgets_it_on_another_network(night, director, join):
    for path in ("/", f"/t/{night.code}/"):
        Client().get(path, HTTP_HOST=f"{WIFI}:8001", **IPHONE)
    page = on_the_laptop(director)
    assert words(page).count("iPhone") == 1
    assert "iPhone at 192.168.1.31 The players’ page" in words(page)
    assert 'id="causes" open' not in page.text
    join(HOTSPOT)
    assert "No other device has connected yet." in words(on_the_laptop(director))


def test_on_no_network_it_shows_no_address(director, join):
    join()
    page = on_the_laptop(director)
    assert ("on no network" in words(page), 'class="qr"' in page.text) == (True, False)


def test_on_a_phone_it_shows_the_address_that_the_phone_used(director, join):
    join(WIFI, HOTSPOT)
    page = words(director.get("/connect", HTTP_HOST=f"{HOTSPOT}:8001", **IPHONE))
    assert f"type {HOTSPOT}:8001/tv With a phone, scan QR code http://{HOTSPOT}:8001 Sign" in page
    assert f"This computer is also at http://{WIFI}:8001." in page
