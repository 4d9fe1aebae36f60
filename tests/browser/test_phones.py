import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE, tap


def test_a_player_finds_their_seat_is_told_of_a_move_and_calls_the_director(demo):
    server, me = demo.server, demo.seated(1)[0]
    console, phone = demo.console(), demo.open(f"/t/{server.code}/", PHONE)
    expect(phone.locator("#dial")).to_contain_text(re.compile(r"1[23]:\d\d.*Level 4", re.DOTALL))
    tap(phone, "Find my seat")
    phone.get_by_label("Search the names").fill(me["name"][:4].lower())
    expect(phone.locator("#who button:visible")).to_have_count(1)
    tap(phone, me["name"])
    expect(phone.locator(".where")).to_have_text(f"Table 1, seat {me['seat']}")

    # The move is made while the phone is in a pocket.
    phone.goto("about:blank")
    server.do("move", entry=me["id"], table=2)
    phone.go_back()
    expect(phone.locator(".mine")).to_contain_text("you have moved", use_inner_text=True)
    expect(phone.locator(".where")).to_contain_text("Table 2")
    tap(phone, "Got it")
    phone.reload()
    expect(phone.get_by_role("button", name="Not you?")).to_be_visible()

    server.do("penalise", entry=me["id"], rule=12)
    expect(phone.locator("#my-penalty")).to_contain_text(
        re.compile(r"Rule 12.*1[45]:\d\d", re.DOTALL)
    )
    tap(phone, "Call the director")
    expect(console.locator(".call")).to_contain_text(f"{me['name']} at table 2 calls the director")
    tap(console, "Answer")
    tap(phone, "Call the director")
    expect(phone.locator("#toast")).to_contain_text("The director has your call")
    server.submit("/t/CODE/console/club", players_may_call="")
    expect(phone.get_by_role("button", name="Call the director")).to_have_count(0)

    server.do("bust", entry=me["id"])
    expect(phone.locator(".where")).to_have_text("You finished 18th")
    for tab, text in (
        ("Players", f"18th {me['name']}"),
        ("Levels", "150 / 300"),
        ("Rules", "Shuffle and cut"),
        ("Guide", "Straight flush"),
    ):
        tap(phone, tab)
        expect(phone.locator("body")).to_contain_text(text)
