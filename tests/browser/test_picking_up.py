"""Picking up the dealer's screen, and its buttons beside a long verdict."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, TABLET, pick, tap

SIZES = {
    "phone": PHONE,
    "small": (360, 640),
    "sideways": (844, 390),
    "tablet": TABLET,
    "upright": (820, 1180),
}
# The buttons that are off the screen, or whose edges lie under something else.
_COVERED = """(buttons) => buttons.filter((button) => {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return !button.contains(at(top + 2)) || !button.contains(at(bottom - 2));
}).map((button) => button.innerText)"""


def test_a_bust_elsewhere_asks_for_a_pick_up_and_an_uncounted_all_in_for_its_chips(demo):
    dealer = demo.dealer(PHONE)
    seated = demo.seated(1)
    names = [entry["name"] for entry in seated]
    demo.server.do("bust", entry=seated[1]["id"])
    expect(dealer.locator(".panel h2")).to_have_text("Hands were missed")
    expect(dealer.locator("#felt")).not_to_contain_text("10,000")

    tap(dealer, "Pick up…")
    dealer.get_by_role("radio", name=names[2]).check()
    dealer.get_by_label("Dead small blind").check()
    dealer.get_by_label(f"{names[0]}’s stack").fill("200k")
    tap(dealer, "Pick up from here")
    expect(dealer.locator(".refusal")).to_contain_text("20,000 more than the 180,000 in play")
    dealer.get_by_label(f"{names[0]}’s stack").fill("20k")
    tap(dealer, "Pick up from here")
    expect(dealer.locator("#between")).to_contain_text("The small blind is dead")
    expect(dealer.locator(".spot", has_text="not counted")).to_have_count(7)

    tap(dealer, "Deal hand 1")
    tap(dealer, "All in…")
    dealer.get_by_label("Chips behind").fill("4000")
    tap(dealer, "All in")
    expect(dealer.locator(".spot", has_text=names[3])).to_contain_text("all in")
    expect(dealer.locator(".turn .primary")).to_have_text("Call 4,000")


def test_a_long_verdict_can_be_read_and_covers_no_button(demo):
    dealer = demo.dealer(PHONE)
    tap(dealer, "More", "Pick up:")
    for entry, chips in zip(demo.seated(1)[3:], ("1k", "2k", "3k", "4k", "5k"), strict=False):
        dealer.get_by_label(f"{entry['name']}’s stack").fill(chips)
    tap(dealer, "Pick up from here", "Deal hand 1", *["All in"] * 5, *["Fold"] * 4)
    pick(dealer, "2c 2d 3c 3d 4c 4d 6c 6d Ac Ad Kh 9s Qs 7h Jh")
    expect(dealer.locator(".verdict")).to_have_count(4)
    for name, (width, height) in SIZES.items():
        dealer.set_viewport_size({"width": width, "height": height})
        expect(dealer.locator("html.just-tapped")).to_have_count(0)  # Taps pass through meanwhile.
        assert dealer.locator(".way-on button, .tools > *").evaluate_all(_COVERED) == [], name
        for line in dealer.locator(".verdict p, .last-hand .notice p").all():
            line.scroll_into_view_if_needed()
            expect(line).to_be_in_viewport(ratio=0.95)
