"""Scripts write figures in the night's way, whatever the device's is."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_open_screens_follow_a_change_of_language(demo):
    tv, console = demo.tv(), demo.open("Director", PHONE, locale="en-US")
    expect(tv.locator("#average")).to_have_text("10,000")
    demo.server.do("set_language", language="de")
    expect(tv.locator("#average")).to_have_text("10.000")
    console.wait_for_function("() => clock.chips(1234.5) === '1.234,5'")
    evening = "clock.timeOfDay({ utcOffsets: [[0, 0]] }, 19.5 * 3600000)"
    assert console.evaluate(evening) == "19:30"
