"""An all-in's odds and outs, put on the TV from a table's Split."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, tap

WRAP = "QsJd8c7h AsAd3c4d"
NINE = "AsAdAcKs KhQhQcQd JcTcJdJs 9s9dTsTd 8d7d8c8s 6c6s7c7s 5h4h5c5d 3c3d4c4d Kd2s3h2d"
# The game, the hands, the board, and how many outs are drawn as cards.
ALL_INS = [
    ("holdem", "Ah3d Qs2c 4s4d", "KsKd9c9h", 13),
    ("omaha", WRAP, "Th9h2c", 20),
    ("omaha", f"{WRAP} KhKd5h5s QdJc6s6d 9s9d4c4s", "Th9h2c", 22),
    ("omaha", NINE, "Th9h2c", 8),
]


def test_outs_fit_on_the_tv_and_on_a_phone(demo):
    tv, phone = demo.tv(), demo.open("Dealer", PHONE)
    split = f"{phone.url.rstrip('/')}/help/split"
    for variant, hands, board, outs in ALL_INS:
        query = {"variant": variant, "board": board}
        for entry, hole in zip(demo.seated(1), hands.split(), strict=False):
            row = {"playing": "on", "chips": 1_000, "cards": hole, "state": "covers"}
            query |= {f"p{entry['id']}-{name}": value for name, value in row.items()}
        phone.goto(f"{split}?{urlencode(query)}")
        tap(phone, "Put it on the TV")
        for screen in (tv, phone):
            expect(screen.locator("[data-outs] .out:visible")).to_have_count(outs)
        expect(tv.locator(".hole .card:visible")).to_have_count(len(hands.replace(" ", "")) // 2)
        assert_readable(tv)
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
