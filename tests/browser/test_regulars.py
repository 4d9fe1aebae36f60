"""Last time's players join those who are typed or ticked, and nobody enters twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import tap


@pytest.fixture
def phone(empty_room):
    """Old played two nights ago, and Ann, Bo and Zoë last time. Tonight's list is empty."""
    server = empty_room.server
    for names in ("Old\nAnn", "Ann\nBo\nZoë"):
        server.submit("/new", name="Earlier", names=names)
        server.do("start")
    server.submit("/new", name="Tonight")
    return empty_room.console()


def entered(server):
    return sorted(entry["name"] for entry in server.state()["entries"])


def test_on_add_players(empty_room, phone):
    tap(phone, "Add players")
    phone.get_by_label("Who is joining?").fill("Nina\nzoe")
    phone.get_by_label("Old", exact=True).check()
    tap(phone, "The 3 from last time")
    expect(phone.locator("#toast")).to_contain_text("Zoë was both ticked and typed")
    assert entered(empty_room.server) == ["Ann", "Bo", "Nina", "Old", "Zoë"]

    tap(phone, "Add players")
    phone.get_by_label("Who is joining?").fill("Zoe")
    tap(phone, "Enter and seat")
    expect(phone.get_by_role("alert")).to_contain_text("Zoë has already entered, and you typed Zoe")
    tap(phone, "This is somebody else")
    assert "Zoe" in entered(empty_room.server)


def test_on_new_tournament(empty_room, phone):
    phone.goto(phone.url.split("/t/")[0] + "/new")
    phone.get_by_label("Players", exact=True).fill("Nina\nZOË")
    tap(phone, "The 3 from last time", "Create and draw seats")
    phone.wait_for_url("**/console/")
    empty_room.server.code = phone.url.split("/")[4]
    assert entered(empty_room.server) == ["Ann", "Bo", "Nina", "Zoë"]
