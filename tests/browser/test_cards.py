"""Entering cards: the taps it takes, the size of the targets, and what is in view afterwards."""

import pytest
from playwright.sync_api import expect

from poker.hand.cards import DECK, write_cards
from tests.browser.screens import COUNT_TAPS, PHONE, TABLET, pick, tap

SMALL_PHONE = (360, 640)
PHONES = pytest.mark.parametrize("size", [PHONE, SMALL_PHONE], ids=["phone", "small phone"])
BOARD = "Ah 9c 9d 5s 2h"
_BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


def assert_whole_deck_is_in_reach(page, smallest=44):
    expect(page.locator(".deck:visible [data-card]")).to_have_count(52)
    screen = page.viewport_size
    for box in page.locator(".deck:visible [data-card]").evaluate_all(_BOXES):
        assert min(box["width"], box["height"]) >= smallest
        assert 0 <= box["left"] < box["right"] <= screen["width"]
        assert 0 <= box["top"] < box["bottom"] <= screen["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def expect_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        for part in page.locator(selector).all():
            expect(part).to_be_in_viewport(ratio=0.99)


@PHONES
def test_who_wins_takes_a_tap_a_card_and_two_to_correct_one(empty_room, size):
    phone = empty_room.open("/help/winner", size, COUNT_TAPS)
    assert_whole_deck_is_in_reach(phone)
    pick(phone, f"{BOARD} Ac Kd As Qs")
    expect(phone.locator("#answer h2")).to_have_text("Hand 1 wins")
    assert phone.evaluate("[+sessionStorage.taps, scrollY]") == [9, 0]
    expect_in_view(phone, "#answer")

    phone.get_by_role("button", name="change the nine of clubs").click()
    expect(phone.locator('[data-card="Kd"]')).to_be_disabled()
    pick(phone, "Qc")
    expect(phone.locator("#answer h2")).to_have_text("Hand 2 wins")
    expect(phone.locator("[name=board]")).to_have_value("Ah Qc 9d 5s 2h")

    phone.set_viewport_size({"width": 320, "height": 640})
    phone.get_by_role("button", name="Hand 3, card 1").click()
    assert_whole_deck_is_in_reach(phone)


def test_cards_can_be_dictated_or_entered_by_keyboard(empty_room):
    phone = empty_room.open("/help/winner", PHONE)
    phone.get_by_role("button", name="ace of spades").focus()
    phone.keyboard.press("Enter")
    phone.keyboard.press("Enter")
    expect(phone.locator("[name=board]")).to_have_value("As Ks")

    tap(phone, "Type")
    board = (
        "Queen of diamonds, seven of diamonds, three of diamonds, 10 of club and deuce of spades."
    )
    phone.get_by_role("textbox", name="Board").fill(board)
    phone.get_by_role("textbox", name="Hand 1").fill("The ace of hearts & an A♠!")
    phone.get_by_role("textbox", name="Hand 2").fill("to of hearts 9c")
    expect(phone.locator("#answer")).to_contain_text('Hand 2: "to" is not a card')
    phone.get_by_role("textbox", name="Hand 2").fill("a two of hearts 9c")
    expect(phone.locator("#answer h2")).to_have_text("Hand 1 wins")
    tap(phone, "Type")
    drawn = ["Q♦", "7♦", "3♦", "10♣", "2♠", "A♥", "A♠", "2♥", "9♣"]
    expect(phone.locator("#question .card:not(.blank)")).to_have_text(drawn)


@PHONES
def test_a_split_between_three_shows_its_whole_answer(demo, size):
    phone = demo.dealer(size)
    tap(phone, "Split an all‑in")
    for entry, chips in zip(demo.seated(1), ("1500", "3500", "9000"), strict=False):
        phone.get_by_role("checkbox", name=entry["name"]).check()
        phone.get_by_label(f"{entry['name']} put in").fill(chips)
    expect(phone.locator("#answer .verdict")).to_have_count(2)
    expect_in_view(phone, "#answer .verdict")
    phone.locator("#question .card:visible").first.click()
    assert_whole_deck_is_in_reach(phone)
    pick(phone, f"Ks Kh As Qs Ac Kd {BOARD}")
    for left in (2, 1):  # Both losers have more chips on record.
        expect(phone.get_by_role("button", name="Yes, all in")).to_have_count(left)
        expect_in_view(phone, "#answer h2")
        tap(phone, "Yes, all in")
    expect_in_view(phone, "#answer .primary", "#answer")


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, TABLET], ids=["phone", "small", "tablet"])
def test_the_dealer_sees_every_shown_hand_and_corrects_a_card_by_tapping_it(demo, size):
    dealer = demo.dealer(size, COUNT_TAPS)
    first, second = (entry["name"] for entry in demo.seated(1)[3:5])
    tap(dealer, "Deal hand 1", "All in", "Call", *["Fold"] * 7)
    assert_whole_deck_is_in_reach(dealer)
    dealer.evaluate("sessionStorage.clear()")
    pick(dealer, "Ac Kd As Qs")
    assert_whole_deck_is_in_reach(dealer)
    pick(dealer, BOARD)
    expect(dealer.locator(".verdict h2")).to_have_text(f"{first} wins")
    assert dealer.evaluate("+sessionStorage.taps") == 9
    expect_in_view(dealer, ".shown-hand", ".verdict h2")
    expect(dealer.locator(".shown-hand button")).to_have_text(["A♣", "K♦", "A♠", "Q♠"])
    expect(dealer.locator(".best").first.locator(".card")).to_have_count(5)

    tap(dealer, "Change the king of diamonds")
    assert_whole_deck_is_in_reach(dealer)
    pick(dealer, "3d")
    expect(dealer.locator(".verdict h2")).to_have_text(f"{second} wins")
    expect(dealer.locator(".shown-hand .plays")).to_have_text(["A♣", "A♠", "Q♠"])


def test_the_dealer_can_dictate_cards(demo):
    dealer = demo.dealer(PHONE)
    tap(dealer, "Deal hand 1", "All in", "Call", *["Fold"] * 7, "Type")
    dealer.keyboard.type("ace of hearts king of dimes")
    tap(dealer, "Enter")
    expect(dealer.locator(".picker")).to_contain_text('"dimes" is not a card')
    dealer.get_by_role("textbox").fill("Ace of hearts, king of diamonds.")
    tap(dealer, "Enter")
    expect(dealer.locator(".spot .card")).to_have_text(["A♥", "K♦"])
    expect(dealer.locator('[data-card="Kd"]')).to_be_disabled()


def test_a_sideways_phone_shows_the_whole_deck_and_a_verdict_between_five(demo):
    hands, board = "2c 2d 3c 3d 4c 4d 6c 6d Ac Ad", "Kh 9s Qs 7h Jh"
    phone = demo.open("/help/winner", PHONE[::-1])
    assert_whole_deck_is_in_reach(phone)
    pick(phone, f"{board} {hands[:11]}")
    for number, hand in enumerate(("4c 4d", "6c 6d", "Ac Ad"), 3):
        phone.get_by_role("button", name=f"Hand {number}, card 1").click()
        assert_whole_deck_is_in_reach(phone)
        pick(phone, hand)
    expect(phone.locator("#answer h2")).to_have_text("Hand 5 wins")
    expect_in_view(phone, "#answer h2", "#answer .shown")

    dealer = demo.dealer(PHONE[::-1])
    tap(dealer, "Deal hand 1", "All in", *["Call"] * 4, *["Fold"] * 4)
    assert_whole_deck_is_in_reach(dealer)
    pick(dealer, hands)
    assert_whole_deck_is_in_reach(dealer)
    pick(dealer, board)
    expect(dealer.locator(".shown-hand")).to_have_count(5)
    expect_in_view(dealer, ".verdict h2", ".shown-hand")
    tap(dealer, "Change the ace of diamonds")
    assert_whole_deck_is_in_reach(dealer)


def test_ten_omaha_hands_fit_a_phone_and_the_game_can_be_changed(empty_room):
    phone = empty_room.open("/help/winner", SMALL_PHONE)
    phone.get_by_role("radio", name="Omaha").check()
    pick(phone, "Kh 9h 4h 2h 7s Ah Qc Jd 3s Kc 9d 6s 6c")
    expect(phone.locator("#answer h2")).to_have_text("Hand 2 wins")
    expect(phone.locator(".shown").first.locator(".plays")).to_have_text(
        ["K♣", "9♦", "K♥", "9♥", "7♠"]
    )
    phone.get_by_role("radio", name="Hold'em").check()
    expect(phone.locator("[data-hole]:visible .blank")).to_have_count(4)
    expect(phone.locator("#answer")).to_contain_text("Tap each card")

    hands = "&".join(f"hand{i + 1}={write_cards(DECK[i:40:10])}" for i in range(10))
    address = f"/help/winner?variant=omaha&board={write_cards(DECK[-5:])}&{hands}"
    phone = empty_room.open(address, SMALL_PHONE)
    expect(phone.locator("#question .card:not(.blank)")).to_have_count(45)
    expect(phone.locator(".sources")).to_have_count(10)
    assert phone.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
