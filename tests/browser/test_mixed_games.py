"""A night of hold'em and Omaha in turn, from the level editor to the TV."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, assert_readable, tap, until


def test_the_editor_lets_games_take_turns_and_every_screen_follows(demo):
    console, tv, table = demo.console(), demo.tv(), demo.open("Dealer", PHONE)
    home = console.url
    console.goto(home.replace("console/", "levels"))
    levels = console.locator("#levels > li:not(.is-break)")
    expect(levels.first.get_by_label("Label")).to_be_hidden()
    console.get_by_text("Omaha and mixed games").click()
    tap(console, "Omaha every other level")
    console.get_by_role("button", name="Add a level", exact=True).click()
    games = [row.get_by_label("Game").input_value() for row in levels.all()[-4:]]
    assert games in (["", "omaha"] * 2, ["omaha", ""] * 2)
    levels.last.get_by_label("Small blind").fill("900000")
    console.keyboard.press("Tab")
    tap(console, "Save the levels")
    expect(console.get_by_text("The levels are saved")).to_be_visible()

    expect(tv.locator("#terms")).to_contain_text("No-limit Hold'em")
    expect(tv.locator("#next")).to_contain_text("Pot-limit Omaha")
    for screen in (console, table):
        expect(screen.get_by_text("Next game: Pot-limit Omaha")).to_be_visible()
    assert_readable(tv)
    while (
        demo.server.state()["game"]["variant"] != "omaha"
        or demo.server.state()["clock"]["is_break"]
    ):
        demo.server.skip(demo.server.state()["clock"]["remaining_ms"] // 1000 + 1)
    expect(tv.locator("#terms")).to_contain_text("Pot-limit Omaha")
    until(tv, "spoken.join().includes('Pot-limit Omaha.')")

    tap(table, "How much is the pot?", "After the flop")
    table.get_by_label("In the middle").fill("3000")
    table.get_by_label("Bet 1", exact=True).fill("1000")
    expect(table.locator("#pot-answer")).to_contain_text("6,000")
