import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import COUNT_TAPS, LAPTOP, PHONE, TABLET, TV, bet, pick, tap


@pytest.mark.parametrize(
    ("betting", "on_tv", "opening", "river", "too_much", "pot"),
    [
        ("no_limit", "", "Min 200", "Min 100", "Ann is all in for 10,000", "600"),
        ("pot_limit", "Pot limit", "Pot 300", "Pot 600", "the largest raise is to 300", "1,800"),
        ("fixed_limit_3", "Limit 100/200/400", "Raise to 200", "Bet 400", None, "1,200"),
        (
            "spread_limit_3",
            "Spread 100-500-1,000",
            "Max 600",
            "Max 1,000",
            "The limit is 500",
            "3,200",
        ),
    ],
)
def test_a_hand_in_each_structure(empty_room, betting, on_tv, opening, river, too_much, pot):
    laptop = empty_room.open("Director", TABLET)
    tap(laptop, "New tournament")
    laptop.get_by_label("Players").fill("Ann\nBo")
    laptop.get_by_text("Stack, table size").click()
    laptop.get_by_label("Betting").select_option(betting)
    tap(laptop, "Create and draw seats", "Start the clock")
    expect(empty_room.open("/tv", LAPTOP).locator("#terms")).to_have_text(on_tv)

    laptop.goto(laptop.url.replace("console", "table/1"))
    tap(laptop, "More", "Follow the hands", "Ann", "Deal with the button here")
    if too_much:
        bet(laptop, 20_000)
        expect(laptop.locator(".refusal")).to_contain_text(too_much)
    else:
        expect(laptop.locator(".sizes button, .keypad")).to_have_text([opening])
    tap(laptop, opening, "Call", *["Dealt;", "Check", "Check"] * 2, "Dealt;", river, "Call")
    pick(laptop, "Ah Kc Qd Js Th 2c 2d 3c 4d")
    expect(laptop.locator(".verdict")).to_contain_text(re.compile(rf"{pot}\s+Split pot"))
    expect(laptop.locator(".verdict")).to_contain_text("The board plays")


def test_a_string_bet_and_a_three_way_all_in_on_a_phone(demo):
    dealer, console, tv = (
        demo.dealer((360, 640)),
        demo.open("Director", PHONE),
        demo.open("TV", TV),
    )
    *_, first, second, third = (entry["name"] for entry in demo.seated(1)[:6])
    for name, chips in ((first, "2000"), (second, "5000")):
        tap(dealer, name)
        dealer.get_by_label("Chips").fill(chips)
        tap(dealer, "Correct the stack")
    tap(dealer, "Deal hand 1")
    fold = dealer.get_by_role("button", name="Fold", exact=True)
    place = fold.bounding_box()

    tap(dealer, "Rule on a bet…", "100", "100", "100")
    dealer.get_by_label("Then went back for more").check()
    expect(dealer.locator("#ruling")).to_contain_text("only the first motion counts")
    tap(dealer, "Call 300", "Call the clock")
    expect(dealer.locator(".shot-clock")).to_have_text(re.compile("^2"))
    assert fold.bounding_box() == place
    tap(dealer, "Tell the director")
    tap(console, "Penalise: 15 minutes")
    expect(tv.locator("#notices .penalty")).to_contain_text(first)

    tap(dealer, "All in", "Call", *["Fold"] * 6, "Call")
    expect(dealer.get_by_role("button", name="Muck")).to_have_count(0)
    pick(dealer, "Ac Kd")
    expect(dealer.locator('[data-card="Ac"]')).to_be_disabled()
    pick(dealer, "As Ad 7h 2s")
    tap(dealer, "On the TV")
    for screen in (dealer, tv):
        expect(screen.locator("[data-basis]")).to_have_text("Exact odds, for the main pot")
        expect(screen.locator("[data-share]").nth(2)).to_have_text(re.compile(r"^\d+\.\d%$"))
    pick(dealer, "Qh 9c 4d 3s")
    for screen in (dealer, tv):
        expect(screen.locator("[data-outs]", has_text="Drawing dead")).to_have_count(2)
    pick(dealer, "Jh")
    expect(tv.locator("#reason")).to_have_text("Main pot: A pair of aces beats ace high.")
    expect(dealer.locator(".verdict h2")).to_have_text([f"{third} wins"] * 2)
    tap(dealer, "Record")
    places = {entry["name"]: entry["place"] for entry in demo.server.state()["entries"]}
    assert (places[first], places[second]) == (18, 17)


def test_a_button_that_is_redrawn_as_another_does_only_its_new_job(demo):
    dealer, asked = demo.dealer(PHONE), []
    dealer.on("request", lambda sent: sent.resource_type == "xhr" and asked.append(sent.url))
    tap(dealer, "Deal hand 1", "Call the clock", "Undo", "Undo", "Call the director")
    assert [url.rpartition("/")[2] for url in asked] == [
        *("deal", "call_clock", "undo", "undo", "call_director")
    ]


def test_who_wins_takes_eleven_taps_from_the_console_and_cards_can_be_typed(demo):
    phone = demo.open("Director", PHONE, COUNT_TAPS)
    tap(phone, "More", "Who wins?")
    pick(phone, "Ah 9c 9d 5s 2h Ac Kd As Qs")
    expect(phone.locator("#answer")).to_contain_text("The king kicker beats Hand 2's queen")
    assert phone.evaluate("+sessionStorage.taps") <= 11

    tap(phone, "Type")
    phone.get_by_role("textbox", name="Hand 3").fill("5♥ 5D")
    expect(phone.locator("#answer h2")).to_have_text("Hand 3 wins")
    phone.reload()
    expect(phone.locator("#answer h2")).to_have_text("Hand 3 wins")


def test_an_all_in_that_nobody_tracked_is_split_and_recorded(demo):
    phone = demo.dealer(PHONE)
    short, middle, long = (entry["name"] for entry in demo.seated(1)[:3])
    tap(phone, "Split an all‑in")
    for name, chips in ((short, "1500"), (middle, "3,500"), (long, "9000")):
        phone.get_by_role("checkbox", name=name).check()
        phone.get_by_label(f"{name} put in").fill(chips)
    expect(phone.locator("#answer")).to_contain_text(f"For {middle} and {long}")
    pick(phone, "5h 5d As Qs Ac Kd Ah 9c 9d 5s 2h")
    for name in (short, middle):
        phone.get_by_label(f"{name} is").select_option("All in")
    expect(phone.locator("#answer")).to_contain_text(f"18th place. Knocked out by {long}.")
    tap(phone, f"Record {middle} out")
    expect(phone.get_by_role("button", name=f"{middle} rebuys")).to_be_visible()
    tap(phone, f"{middle} does not rebuy")
    expect(phone.locator(".spot")).to_have_count(8)
