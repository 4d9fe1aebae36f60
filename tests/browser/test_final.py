"""The final's list follows the host's choices on a phone, and the door hands out its stacks."""

import re

from playwright.sync_api import expect

from tests.browser.screens import tap


def test_from_the_standings_to_the_door(empty_room):
    server = empty_room.server
    server.submit("/leagues/new", name="Fridays")
    server.submit("/new", league=1, name="Night", names="Ann\nBo\nCy\nDi\nEd\nFlo")
    server.submit("/t/CODE/console/terms", season_amount="5")
    server.do("start")
    for entry in sorted(server.state()["entries"], key=lambda entry: entry["name"])[:0:-1]:
        server.do("bust", entry=entry["id"])
    page = empty_room.console()
    tap(page, "More", "League standings", "Start the final")
    page.get_by_label("Players", exact=True).fill("3")
    page.get_by_label("Reserves", exact=True).fill("2")
    page.get_by_label("By rank").check()
    expect(page.get_by_label("Bo: starting stack")).to_have_value("6,250")
    expect(page.get_by_label("Di: invitation")).to_have_value("1")
    page.get_by_label("Bo: starting stack").fill("7k")
    tap(page, "Create the final")
    page.get_by_role("button", name="Here: Bo").click()
    expect(page.locator("#toast")).to_contain_text(
        re.compile(r"Bo: table 1, seat \d+\s+7,000 chips")
    )
    expect(page.get_by_role("button", name="Here: Bo")).to_have_count(0)
