"""On paper every line of a league's chart is black, so only its dashes tell it from the others."""

from playwright.sync_api import expect

from tests.browser.screens import tap

NAMES = ["Christopher Papadopoulos", "Christopher Papadopoulou", "Cy", "Di", "Ed"]
DASHES = "(lines) => lines.map((line) => getComputedStyle(line).strokeDasharray)"


def test_each_player_has_a_line_and_a_name_of_their_own(empty_room):
    server = empty_room.server
    server.submit("/leagues/new", name="Fridays")
    for _ in range(2):
        server.submit("/new", league=1, name="Night", names="\n".join(NAMES))
        server.do("start")
        for entry in server.state()["entries"][1:]:
            server.do("bust", entry=entry["id"])
    page = empty_room.console()
    tap(page, "More", "League standings")
    page.emulate_media(media="print")
    lines = page.locator(".chart > svg polyline")
    expect(lines).to_have_count(5)
    assert len(set(lines.evaluate_all(DASHES))) == 5
    assert page.locator(".legend polyline").evaluate_all(DASHES) == lines.evaluate_all(DASHES)
    assert len(set(page.locator(".legend > span").all_inner_texts())) == 5
