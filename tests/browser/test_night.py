"""One whole night, with a phone, a TV and a dealer's tablet open together."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import PHONE, TABLET, TV, bet, pick, tap

NAMES = [
    *("Alba", "Bruno", "Cleo", "Dmitri", "Esme", "Farid", "Greta", "Hiro", "Imani"),
    *("Jonas", "Keiko", "Luca", "Maren", "Nico", "Odette", "Paolo", "Zoë"),
]
PAPER_WIDTHS = {"A4": 595, "Letter": 612}


@pytest.mark.tour
def test_eighteen_players_from_pasted_names_to_printed_results(empty_room):
    room, server = empty_room, empty_room.server

    phone = room.open("Director", PHONE)
    tap(phone, "New tournament")
    phone.get_by_label("Players").fill("\n".join(NAMES))
    phone.get_by_label("Rebuys").select_option("always")
    phone.get_by_text("Other levels").click()
    phone.get_by_label("2004 World Series").check()
    tap(phone, "Create and draw seats")
    server.code = phone.url.split("/")[4]
    tv = room.open("/tv", TV)
    tv.mouse.click(5, 5)
    expect(tv.locator("#scene")).to_contain_text("Zoë")
    tap(phone, "Start the clock")
    expect(tv.locator("#blinds")).to_have_text("25 / 50")
    expect(tv.locator("#time")).to_have_text(re.compile(r"^1:59:\d\d$"))

    tap(phone, "Late entry")
    phone.get_by_label("Who is joining?").fill("Rosa")
    tap(phone, "Enter and seat")
    expect(tv.locator("#entries")).to_have_text("of 18")
    table_1, table_2 = ([entry["name"] for entry in room.seated(number)] for number in (1, 2))
    assert (len(table_1), len(table_2)) == (9, 9)

    tap(phone, "Room", "Screen for table 1")
    dealer = room.open(phone.locator(".address").inner_text(), TABLET)
    tap(dealer, "More", "Follow the hands")
    tap(phone, "Close", "Floor", "Pause")
    expect(tv.locator("#heading")).to_have_text("Paused")
    tap(phone, "Resume", "More clock controls", "Next level")
    expect(tv.locator("#blinds")).to_have_text("50 / 100")

    # Level 3 runs out by itself, with a sound, and level 4 brings the ante.
    server.do("next_level")
    expect(tv.locator("#heading")).to_have_text("Level 3")
    notes = tv.evaluate("notes")
    server.do("add_time", seconds=1 - server.state()["clock"]["remaining_ms"] // 1000)
    expect(tv.locator("#terms")).to_have_text("Ante 25")
    assert tv.evaluate("notes") > notes

    button, small, big, first, second, third, *_ = table_1
    tap(phone, big, "Penalty", "Phone at the table")
    for screen, place in ((phone, ".penalty"), (tv, "#notices .penalty"), (dealer, ".spot.away")):
        expect(screen.locator(place)).to_contain_text(re.compile(rf"{big}.*14:5\d", re.DOTALL))

    # A three-way all-in with a side pot. The big blind is away, posts, and is never asked to act.
    tap(dealer, third)
    dealer.get_by_label("Chips").fill("3,000")
    tap(dealer, "Correct the stack", "Deal hand 1")
    expect(dealer.locator(".middle")).to_have_text("Pot 525")
    bet(dealer, 300)
    expect(dealer.locator(".refusal")).to_contain_text("the smallest raise is to 400")
    tap(dealer, "All in", "Call", "Call", "Fold", "Fold", "Fold", "Fold", "Fold")
    expect(dealer.locator(".panel h2")).to_have_text(f"{first} shows")
    pick(dealer, "Ac Kd As Qs 5h 5d Ah 9c 9d 5s 2h")
    side, main = dealer.locator(".verdict").nth(0), dealer.locator(".verdict").nth(1)
    expect(side).to_contain_text(re.compile(rf"14,000\s+{first} wins"))
    expect(side).to_contain_text(f"The king kicker beats {second}'s queen.")
    expect(main).to_contain_text(re.compile(rf"9,450\s+{third} wins"))
    expect(main.locator(".card")).to_have_text(["5♠", "5♥", "5♦", "9♦", "9♣"])
    tap(dealer, f"Record {second} out")
    expect(tv.locator("#live")).to_have_text("17")
    expect(dealer.locator(".spot", has=dealer.get_by_text("D", exact=True))).to_contain_text(small)

    # The wrong player is busted and put back; another busts and rebuys; one moves.
    tap(phone, table_2[0], "Bust out")
    expect(phone.locator("#toast")).to_contain_text(f"{table_2[0]} is out in 17th")
    tap(phone, "Undo", table_2[1], "Bust out", "Rebuy")
    expect(tv.locator("#pool")).to_have_text("$380")
    tap(phone, table_2[2], "Move or lock", "Table 1")
    expect(tv.locator("#notices .move")).to_contain_text(table_2[2])
    expect(dealer.locator(".felt")).to_contain_text(table_2[2])

    order = [name for name in table_2 + table_1 if name not in (second, button, first)]
    for name in order:
        phone.locator("#room .row", has_text=name).click()
        expect(phone.locator("dialog h2")).to_have_text(name)
        tap(phone, "Bust out", "No")
        if phone.get_by_role("button", name="Draw", exact=True).count():
            tap(phone, "Draw")
    assert len({entry["table"] for entry in server.state()["entries"] if entry["table"]}) == 1
    tap(phone, button, "Bust out", "No")
    expect(tv.locator("#winner")).to_have_text(first)
    state = server.state()
    assert (state["status"], state["clock"]["running"]) == ("finished", False)
    assert state["prizes"] == [171_00, 103_00, 68_00, 38_00]

    tap(phone, "Results")
    for paper, width in PAPER_WIDTHS.items():
        (page,) = PdfReader(io.BytesIO(phone.pdf(format=paper))).pages
        text = " ".join(page.extract_text().split())
        assert abs(page.mediabox.width - width) < 2
        assert f"1st {first} $171" in text
        assert f"2nd {button} $103" in text
        assert f"18th {second}" in text
        assert "Prize pool $380" in text
        assert f"{big} 13. Phone at the table 15 minutes" in text
        assert "Print" not in text
