"""Three whole nights, from an empty home page, as a new host would play them."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import COUNT_TAPS, LAPTOP, PHONE, TABLET, pick, tap
from tests.poker.files.examples import workbook

pytestmark = pytest.mark.tour

FRIENDS = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
OTHERS = ["Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max", "Nia", "Oz"]
_FOCUSED = """() => {
  const control = document.activeElement;
  const isShown = control.matches(':focus-visible') && control !== document.body;
  return isShown ? control.innerText.replace(/\\s+/g, ' ') || control.labels[0].innerText : '';
}"""


def press(page, *labels, key="Enter"):
    """Tab to each in turn, and press it."""
    for label in labels:
        for _ in range(80):
            page.keyboard.press("Tab")
            if re.search(rf"(^|\s){re.escape(label)}(\s|$)", page.evaluate(_FOCUSED)):
                break
        else:
            pytest.fail(f"Tab never reaches {label}")
        page.keyboard.press(key)
        page.wait_for_load_state()
        expect(page.locator("html.busy, .htmx-request")).to_have_count(0)


def player(phone, name):
    phone.locator("#room .row .main").get_by_text(name, exact=True).last.click()
    expect(phone.locator("dialog h2")).to_have_text(name)


def places(server):
    return {row["name"]: row["place"] for row in server.state()["entries"] if row["place"]}


def test_six_friends_by_keyboard_alone(empty_room):
    server, laptop = empty_room.server, empty_room.open("Director", LAPTOP, COUNT_TAPS)
    with laptop.expect_navigation():
        press(laptop, "New tournament")
    press(laptop, "Players", key="Home")
    laptop.keyboard.type("\n".join(FRIENDS))
    with laptop.expect_navigation():
        press(laptop, "Create and draw seats")
    server.code = laptop.url.split("/")[4]
    expect(laptop.locator("#stack")).to_contain_text("10,000 chips each")
    press(laptop, "Start the clock")
    assert (laptop.evaluate("+sessionStorage.taps"), server.state()["status"]) == (3, "running")

    for name in FRIENDS[:0:-1]:
        press(laptop, name)
        expect(laptop.locator("dialog")).not_to_contain_text(re.compile("Rebuy|paid|owes"))
        press(laptop, "Bust out")
    expect(laptop.locator("#winner")).to_contain_text("Ann")
    with laptop.expect_navigation():
        press(laptop, "The cash box:")
    press(laptop, "Start: everyone has paid")
    expect(laptop.locator("#settlement li")).to_have_text(
        [re.compile(r"box pays Ann \D*84"), re.compile(r"box pays Bo \D*36")]
    )


def test_nineteen_players_from_a_phone(empty_room):
    server, phone = empty_room.server, empty_room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players").fill("\n".join([*FRIENDS, "Dave", "Dave", *OTHERS]))
    phone.get_by_label("Rebuys").select_option("break")
    phone.get_by_text("Stack, table size").click()
    phone.get_by_label("Seats per table").fill("8")
    tap(phone, "Create and draw seats")
    phone.locator(".candidate", has_text="Listed twice").get_by_role("checkbox").check()
    tap(phone, "Create and draw seats", "Start the clock", "Late entry")
    server.code = phone.url.split("/")[4]
    phone.get_by_label("Who is joining?").fill("Pia\nQuin")
    tap(phone, "Enter and seat")
    assert [len(empty_room.seated(table)) for table in (1, 2, 3)] in (
        [7, 6, 6],
        [6, 7, 6],
        [6, 6, 7],
    )

    # The wrong Dave, noticed after a rebuy on credit, one in cash, and another bust.
    player(phone, "Dave")
    tap(phone, "Bust out", "No", "Ann", "Rebuy", "On credit", "Bo", "Rebuy", "Paid $20 cash")
    tap(phone, "Quin", "Bust out", "No")
    player(phone, "Dave")
    tap(phone, "Wrong player…")
    phone.locator("#others button").first.click()
    expect(phone.locator("#toast")).to_contain_text("Dave (2) is out in 19th, and Dave is still in")

    # A string bet, five minutes before the break.
    server.skip(75 * 60)
    phone.reload()
    tap(phone, "Cy", "Penalty", "String bet")
    left = []
    for minutes in (6, 3, 8):
        server.skip(minutes * 60)
        left.append(server.state()["penalties"][0]["remaining_ms"])
    assert 600_000 <= left[0] == left[1] > left[2] > 0
    phone.reload()
    expect(phone.locator(".penalty")).to_contain_text("Cy · string bet")

    # The Wi-Fi drops under the bust that breaks a table.
    player(phone, "Pia")
    phone.context.set_offline(True)
    tap(phone, "Bust out")
    phone.context.set_offline(False)
    tap(phone, "Try again", "Break it")
    expect(phone.locator("#moves p")).not_to_have_count(0)
    assert len({row["table"] for row in server.state()["entries"] if row["table"]}) == 2

    # Three all in, and two go out. The bigger stack places higher, with the worse hand.
    table = next(row["table"] for row in server.state()["entries"] if row["name"] == "Ann")
    spare = [row["name"] for row in empty_room.seated(table) if row["name"] not in FRIENDS[:3]]
    short, middle, winner = spare[:3]
    tap(phone, "Room", f"Split an all-in at table {table}")
    for name, chips in ((short, "2000"), (middle, "5000"), (winner, "9000")):
        phone.get_by_role("checkbox", name=name, exact=True).check()
        phone.get_by_label(f"{name} put in").fill(chips)
        phone.get_by_label(f"{name} is").select_option("All in")
    pick(phone, "Ks Kh Qs Qh As Ah 2c 7d 9c Jd 3s")
    with phone.expect_navigation():
        tap(phone, "Record")
    assert (places(server)[short], places(server)[middle]) == (16, 15)

    for row in server.state()["entries"]:
        if not row["place"] and row["name"] not in FRIENDS[:3]:
            server.do("bust", entry=row["id"])
    tap(phone, "Money", "Make a deal")
    for name, chips in (("Ann", "100k"), ("Bo", "70k"), ("Cy", "40k")):
        phone.get_by_label(name, exact=True).fill(chips)
    phone.get_by_label("Round to").fill("5")
    expect(phone.locator("#comparison tbody")).not_to_contain_text(re.compile(r"[.–]"))
    tap(phone, "Agree ICM", "The cash box")
    expect(phone.locator("#box .headline")).to_have_text("$400")  # 21 paid for, less Ann's credit
    for _ in range(phone.locator("#settlement li").count()):
        tap(phone, "Done")
    expect(phone.locator("#settled")).to_be_visible()
    expect(phone.locator("#box .headline")).to_have_text("$0")

    server.stop()
    server.skip(20 * 60 * 60)
    server.start()
    by_place = {place: name for name, place in places(server).items()}
    fourth, fifth = by_place[4], by_place[5]
    tap(phone, "Floor", "Results", "Correct the results")
    phone.get_by_label("Swap the place of").select_option(label=f"4th {fourth}")
    phone.get_by_label("With that of").select_option(label=f"5th {fifth}")
    phone.get_by_label("Reason").fill("Mixed up")
    tap(phone, "Save as a new version")
    expect(phone.locator("#places")).to_be_visible()
    (sheet,) = PdfReader(io.BytesIO(phone.pdf(format="A4"))).pages
    printed = " ".join(sheet.extract_text().split())
    assert f"4th {fifth} $42" in printed
    assert "Prize pool $420" in printed
    assert "Cy 10. String bet 15 minutes" in printed
    tap(phone, "Floor", "The cash box:")
    expect(phone.locator("#settlement")).to_contain_text(f"{fourth} pays {fifth} $42")


def upload(page, **sheets):
    file = {"name": "club.xlsx", "mimeType": "application/zip", "buffer": workbook(**sheets)}
    page.get_by_label("Or choose a file").set_input_files(file)
    tap(page, "Preview")


def test_a_fixed_limit_league_night_with_dealers_from_spreadsheets(empty_room):
    server, laptop = empty_room.server, empty_room.open("Director", LAPTOP)
    tap(laptop, "Leagues", "Start a league")
    laptop.get_by_label("Name").fill("Riverside")
    laptop.get_by_label("For a knockout").fill("1")
    tap(laptop, "Save the league", "Start the first night")
    laptop.get_by_label("Name", exact=True).fill("Week 1")
    laptop.get_by_text("Other levels").click()
    laptop.get_by_label("Import levels").check()
    tap(laptop, "Create and draw seats")
    server.code = laptop.url.split("/")[4]
    header = ["Level", "Small blind", "Big blind", "Small bet", "Big bet", "Minutes"]
    upload(laptop, Levels=[header, [1, 25, 50, 50, 100, 20], [2, 50, 100, 100, 200, 20]])
    tap(laptop, "Save the levels", "Floor", "Add players", "Import players")
    members = [[number, name, "Roy"] for number, name in enumerate([*FRIENDS, *OTHERS[:4]], 101)]
    upload(laptop, Members=[["Member #", "First Name", "Last Name"], *members])
    tap(laptop, "Enter and seat", "Start the clock", "Room")

    dealers = {}
    for table, size in ((1, TABLET), (2, PHONE)):
        tap(laptop, f"Screen for table {table}")
        dealers[table] = empty_room.open(laptop.locator(".address").inner_text(), size)
        tap(dealers[table], "More", "Follow the hands")
        tap(laptop, "Close")
    for table, dealer in dealers.items():
        short, winner = (row["name"] for row in empty_room.seated(table)[3:])
        tap(dealer, short)
        dealer.get_by_label("Chips").fill("100")
        tap(dealer, "Correct the stack", "Deal hand 1", "All in", "Raise to 150", "Raise to 200")
        expect(dealer.locator(".sizes button")).to_have_count(0)  # Four bets are the cap.
        tap(dealer, "Undo", "Fold", "Fold", "Fold")
        if dealer.locator(".panel h2").inner_text() == f"{short} shows":
            pick(dealer, "Ks Kh As Ah")
        else:
            pick(dealer, "As Ah Ks Kh")
        pick(dealer, "2c 7d 9c Jd 3s")
        expect(dealer.locator(".verdict")).to_contain_text(re.compile(rf"275\s+{winner} wins"))
        tap(dealer, f"Record {short} out")

    tap(laptop, "Floor", "Draw")
    champion, *others = (row["name"] for row in server.state()["entries"] if not row["place"])
    ids = {row["name"]: row["id"] for row in server.state()["entries"]}
    for name in others:
        laptop.locator(f"#room .felt #entry-{ids[name]}").click()
        tap(laptop, f"by {champion}")
    tap(laptop, "Results", "Riverside")
    rows = laptop.locator("#standings tbody tr")
    expect(rows.first).to_contain_text(champion)
    assert sum(map(int, rows.locator("td:last-child").all_inner_texts())) == 9
    tap(laptop, "Start the next night")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Week 2")
    expect(laptop.locator("#dial")).to_contain_text("imit 50/100")
