import re

from playwright.sync_api import expect

from tests.browser.screens import COUNT_TAPS, PHONE, TV, tap, until


def taps_since_last_asked(page):
    return page.evaluate("[+sessionStorage.taps, (sessionStorage.taps = 0)][0]")


def test_the_tap_counts(empty_room):
    phone, server = empty_room.open("Director", PHONE, COUNT_TAPS), empty_room.server
    tap(phone, "New tournament")
    phone.get_by_label("Players").click()
    phone.keyboard.insert_text("\n".join(f"P{number}" for number in range(16)))
    phone.get_by_label("Rebuys").select_option("always")
    tap(phone, "Create and draw seats", "Start the clock")
    server.code = phone.url.split("/")[4]
    assert taps_since_last_asked(phone) <= 5
    assert server.state()["clock"]["running"]

    dealer = empty_room.open(f"/t/{server.code}/", PHONE)
    dealer.context.add_cookies(phone.context.cookies())
    dealer.goto(f"{dealer.url}table/1/")
    tap(dealer, "More", "Follow the hands", "Deal hand 1", *["Fold"] * 7)
    first, second, third = (entry["name"] for entry in empty_room.seated(2)[:3])
    mover = empty_room.seated(1)[3]["name"]
    for labels, most, toast in (
        (["Pause"], 1, "paused"),
        (["Undo"], 1, "Undone"),
        ([first, "Rebuy"], 2, "rebuys"),
        ([first, "Penalty", "String bet"], 3, "15 minutes for rule 10"),
        ([second, "Bust out"], 2, "16th"),
        (["No"], 1, "stays out"),
        ([third, "Bust out"], 2, "15th"),
        (["No"], 1, "stays out"),
        (["Move"], 1, f"{mover} moves to table 2"),
    ):
        tap(phone, *labels)
        expect(phone.locator("#toast")).to_contain_text(toast)
        assert taps_since_last_asked(phone) <= most
    expect(dealer.locator("#alerts")).to_contain_text(f"{mover} moves to table 2")


def test_a_helper_takes_a_call_lifts_a_penalty_and_is_then_shut_out(demo):
    host, dealer, tv = demo.open("Director", PHONE), demo.dealer(), demo.open("TV", TV)
    tv.mouse.click(5, 5)
    tap(host, "More", "Phones and helpers", "A helper")
    helper = demo.open(host.locator(".address").inner_text(), PHONE)
    name = demo.seated(1)[0]["name"]
    tap(helper, "Room", name, "Penalty")
    helper.locator("dialog summary").click()
    tap(helper, "1 round", "Discourtesy")
    expect(tv.locator("#notices")).to_contain_text("9 hands")

    tap(dealer, "Call the director")
    expect(host.locator(".call")).to_contain_text("Table 1 calls the director")
    until(helper, "notes > 0")
    tap(helper, "Answer", "Note the ruling")
    expect(dealer.locator("#alerts")).to_contain_text("The helper is on the way")
    helper.get_by_label("The ruling for").fill("A misunderstanding.")
    tap(helper, "Save the note", "Floor", "Count a missed hand", "8 hands")
    helper.get_by_label("The reason").fill("See the ruling")
    tap(helper, "Lift the penalty")
    for screen, place in ((tv, "#notices"), (dealer, "#alerts")):
        expect(screen.locator(place)).to_contain_text(re.compile("penalty (is )?over"))
        until(screen, "notes > 0")

    tap(host, "Withdraw this link")
    expect(helper.get_by_role("heading", level=1)).to_have_text("Your link has been withdrawn")


def test_in_a_crowd_players_are_found_by_searching(empty_room):
    server = empty_room.server
    server.submit("/new", names="\n".join(f"Player {number:03}" for number in range(120)))
    server.do("start")
    console, phone = empty_room.console(), empty_room.open(f"/t/{server.code}/", PHONE)
    expect(console.get_by_text("Player 077")).to_have_count(0)
    console.get_by_label("Find a player").fill("077")
    tap(console, "Player 077", "Bust out")
    expect(console.locator("#found")).to_contain_text("120th")
    tap(phone, "Players")
    phone.get_by_label("Find a player").fill("077")
    expect(phone.locator("#found")).to_contain_text("120th")
