"""Every page and sheet, empty, full and with errors, on a phone, a tablet and a laptop."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, bet, pick, tap
from tests.browser.tour import Tour

pytestmark = pytest.mark.tour

NAMES = [
    *("Alba", "Bruno", "Cleo", "Dave", "Davo", "Esme", "Farid", "Greta", "Hiro", "Imani", "Jonas"),
    *("Keiko", "Luca", "Maren", "Nico", "Odette", "Paolo", "Zoë", "Maximilian Featherstonehaugh"),
]


@pytest.fixture
def tour(empty_room, request):
    empty_room.server.sign_in()
    if pictures := request.config.getoption("pictures"):
        (pictures := pictures / request.node.name).mkdir(parents=True, exist_ok=True)
    return Tour(empty_room.open("Director", PHONE), empty_room.server, pictures)


def assert_no_faults(tour, *, at_least):
    assert not tour.faults, "\n".join(tour.faults)
    assert len(tour.seen) >= at_least


def play_a_league_night(server):
    server.submit("/leagues/new", name="Fridays")
    server.submit(
        "/new", names="\n".join(NAMES), currency="USD", rebuys="always", league=1, table_size=8
    )
    server.submit("/t/CODE/console/terms", bounty="5")
    server.do("start")
    server.do("pay_all")
    entries = [entry["id"] for entry in server.state()["entries"]]
    server.do("rebuy", entry=entries[4])
    server.do("penalise", entry=entries[5], rule=10, note="Twice in one hand")
    return entries


def test_empty(tour):
    tour.follow("/", "/players", "/templates", "/tv", "/sign-in")
    tour.server.submit("/leagues/new", name="Fridays")
    tour.server.submit("/new", league=1)
    tour.follow("/t/CODE/console/")
    assert_no_faults(tour, at_least=60)


def test_in_full_swing_and_with_errors(empty_room, tour):
    server, page = tour.server, tour.page
    play_a_league_night(server)
    server.submit("/t/CODE/console/template", name="The usual")
    page.goto(tour.address("/t/CODE/table/1/"))
    tap(page, "More", "Follow the hands", "Deal hand 1")
    while not page.get_by_role("button", name="Deal hand 2").count():
        tap(page, "Fold")
    tap(page, "Deal hand 2", "Call the director")
    for entry in empty_room.seated(3)[:2]:
        server.do("bust", entry=entry["id"])
    server.do("bust", entry=empty_room.seated(2)[0]["id"], offer=True)
    tour.follow("/", "/tv/CODE", "/sign-in", spoil=True)
    assert_no_faults(tour, at_least=100)


def test_finished(tour):
    first, second, *others = play_a_league_night(tour.server)
    for entry in others:
        tour.server.do("bust", entry=entry, by=[first])
    tour.follow("/t/CODE/console/money", within=f"t/{tour.server.code}/console/money")
    tour.server.do("make_deal", method="icm", stacks={first: 150_000, second: 50_000})
    tour.seen.clear()
    tour.follow("/t/CODE/console/", "/t/CODE/results/correct")
    assert_no_faults(tour, at_least=70)


def test_the_table_screen(empty_room, tour):
    server, page = tour.server, tour.page
    play_a_league_night(server)
    page.goto(tour.address("/t/CODE/table/1/"))
    steps = {
        "a rebuy offered": lambda: (
            page.locator(".players button", has_not_text="Davo").first.click(),  # He just rebought.
            expect(page.locator("#sheet")).to_be_visible(),
            tap(page, "Out, to"),
        ),
        "a move": lambda: (
            tap(page, "Rebuy"),
            server.do("bust_many", out=[entry["id"] for entry in empty_room.seated(3)[:2]]),
            expect(page.locator("#move")).to_be_visible(),
        ),
        "hand for hand": lambda: (
            server.do("start_hand_for_hand"),
            expect(page.locator("#hand-for-hand")).to_be_visible(),
        ),
    }
    for name, step in steps.items():
        step()
        tour.look(name)
        tour.open_sheets(name)
    assert_no_faults(tour, at_least=6)


def test_a_hand_from_the_deal_to_a_knockout(empty_room, tour):
    server, page = tour.server, tour.page
    server.submit("/new", names="\n".join(f"{n} Longname" for n in NAMES[-9:]), rebuys="always")
    server.do("start")
    page.goto(tour.address("/t/CODE/table/1/"))
    tap(page, "More", "Follow the hands")
    odds = page.locator(".odds")
    steps = {
        "before the deal": lambda: None,
        "a bet refused": lambda: (tap(page, "Deal hand 1"), bet(page, 150)),
        "showing": lambda: tap(page, "Undo", "Deal hand 1", "All in", "Call", *["Fold"] * 7),
        "the odds": lambda: (pick(page, "Ac Kd As Qs"), expect(odds).to_contain_text("%")),
        "the verdict": lambda: pick(page, "Ah 9c 9d 5s 2h"),
    }
    for name, step in steps.items():
        step()
        tour.look(name)
        tour.open_sheets(name)
    assert_no_faults(tour, at_least=12)


def test_the_previews_of_a_list_and_of_results(empty_room, tour):
    page = tour.page
    page.goto(tour.address("/new"))
    page.get_by_label("Players").fill("Name,RSVP\nAl,yes\nBo,maybe")
    tap(page, "Create and draw seats")
    expect(page.get_by_role("heading", name="Check the players")).to_be_visible()
    tour.look("a list")
    page.goto(tour.address("/move-in"))
    page.get_by_label("Paste the results").fill("1st Al 40 €\n3rd Bo")
    tap(page, "Preview")
    expect(page.get_by_role("heading", name="Check the results")).to_be_visible()
    tour.look("results")
    tap(page, "Add this night")
    expect(page.get_by_text("Choose the day")).to_be_visible()
    tour.look("results with no date")
    assert not tour.faults, "\n".join(tour.faults)


def test_the_pages_of_trouble_and_of_a_visitor(empty_room, tour):
    tour.server.submit("/new", names="Ann\nBo")
    tour.follow("/t/CODE/console/settings", within=f"t/{tour.server.code}/console/settings")
    tour.page.context.clear_cookies()
    with tour.page.expect_navigation():
        tap(tour.page, "Save")
    tour.look("out of date")
    for path in ("/nowhere", "/helper/wrong", "/deal/wrong", "/in/wrong", "/watch?code=WRONG"):
        tour.page.goto(tour.address(path))
        tour.look(path)
    tour.follow("/", "/t/CODE/")
    assert_no_faults(tour, at_least=12)
