"""From the last bust to a picture for the chat, on a phone over plain http."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import COUNT_TAPS, LAPTOP, PHONE, tap, until

GOLD = "rgb(242, 184, 75)"
_WEB_SHARE = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => { window.sent = files[0].type; };
"""


def test_the_picture_is_saved_two_taps_after_the_last_bust(empty_room):
    server = empty_room.server
    server.submit("/new", name="Week 4", names="Ann\nנועה\n李雷", currency="USD")
    server.do("start")
    server.do("open_cash_box")
    phone = empty_room.console(script=COUNT_TAPS)
    for entry in server.state()["entries"]:
        if entry["name"] != "Ann":
            server.do("bust", entry=entry["id"])

    tap(phone, "Share")
    expect(phone.locator("#save[href]")).to_be_in_viewport(ratio=1)
    with phone.expect_download() as saved:
        tap(phone, "Save the picture")
    assert phone.evaluate("sessionStorage.taps") == "2"
    with Image.open(saved.value.path()) as picture:
        assert (picture.format, picture.size) == ("PNG", (1080, 1350))
        middle = picture.convert("RGB").crop((400, 200, 680, 1000))
        assert (242, 184, 75) in {colour for _, colour in middle.getcolors(2**24)}  # the winner
    assert phone.locator("img#picture").evaluate("image => image.naturalWidth") == 1080
    expect(phone.locator("#send")).to_be_hidden()

    tap(phone, "Results")
    share, paper = phone.get_by_role("link", name="Share"), phone.locator("[data-print]")
    for size, main, other in ((LAPTOP, paper, share), (PHONE, share, paper)):
        phone.set_viewport_size({"width": size[0], "height": size[1]})
        expect(main).to_be_in_viewport(ratio=1)
        expect(main).to_have_css("background-color", GOLD)
        expect(other).not_to_have_css("background-color", GOLD)

    tap(phone, "Floor", "The cash box:", "Copy who pays whom")
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()

    secure = empty_room.open(f"/t/{server.code}/results/share", PHONE, _WEB_SHARE)
    tap(secure, "Send the picture")
    until(secure, "window.sent === 'image/png'")
