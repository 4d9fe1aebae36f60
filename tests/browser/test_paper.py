"""Every page to print, as a PDF on both sizes of paper; moving in; and copying on plain http."""

import io
import re
import unicodedata
from urllib.parse import urljoin

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import LAPTOP, assert_readable, expect_scene, tap
from tests.saves import REBUY_NIGHT, save

NAMES = [
    "Zoë Ångström",
    "Дмитрий",
    "Ελένη",
    "霧島灯里",
    *(f"Player {letter}" for letter in "ABCDEFGHIJKLMN"),
]
PAPER = {"A4": 595, "Letter": 612}


def printed(page, path):
    """The text of each sheet, which has to be the same number on A4 and on Letter."""
    page.goto(urljoin(page.url, path))
    page.evaluate("document.fonts.ready")
    books = []
    for paper, width in PAPER.items():
        sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert abs(sheets[0].mediabox.width - width) < 2
        # A font may file a character under the radical that looks the same.
        texts = [unicodedata.normalize("NFKC", sheet.extract_text()) for sheet in sheets]
        books.append([" ".join(text.split()) for text in texts])
    assert len(books[0]) == len(books[1]), path
    assert not any("Print" in sheet for sheet in books[1])
    return books[1]


def test_each_page_prints(empty_room):
    server = empty_room.server
    server.submit("/leagues/new", name="Fridays")
    server.submit("/new", names="\n".join(NAMES), currency="USD", rebuys="always", league=1)
    server.submit("/t/CODE/console/terms", bounty="5")
    entries, page, at = (
        [e["id"] for e in server.state()["entries"]],
        empty_room.console(LAPTOP),
        f"/t/{server.code}",
    )

    for name, sheets, texts in (
        (
            "poster",
            1,
            ["Shuffle and cut", "Straight flush", "15 minutes. Good luck", "Rule 13 does not"],
        ),
        ("schedule", 1, ["50 / 100", "Break", "1:20"]),
        ("sign-in", 1, ["SIGNATURE", *NAMES]),
        ("seating", 1, ["Table 2", *NAMES]),
        ("seat-cards", 2, ["Table 2, seat 9", *NAMES]),
    ):
        book = printed(page, f"{at}/print/{name}")
        assert len(book) == sheets, name
        assert [
            text for text in texts if text.replace(" ", "") not in "".join(book).replace(" ", "")
        ] == []

    server.do("start")
    server.do("penalise", entry=entries[5], rule=10, note="Twice in one hand")
    server.do("pay_all")
    server.do("rebuy", entry=entries[4])
    for entry in entries[:1:-1]:
        server.do("bust", entry=entry, by=[entries[0]])
    server.do("make_deal", method="icm", stacks={entries[0]: 150_000, entries[1]: 40_000})
    (results,) = printed(page, f"{at}/results")
    for text in ("KNOCKOUTS", "POINTS", "A deal (ICM)", "18th Player N", "Level 1", "String bet"):
        assert text.replace(" ", "") in results.replace(" ", "")
    assert "Twice in one hand" not in results
    (penalties,) = printed(page, f"{at}/print/penalties")
    assert "Twice in one hand" in penalties
    (cash,) = printed(page, f"{at}/print/cash")
    assert "The box should hold $360" in cash
    page.goto(page.url.replace("print/cash", "results"))
    (league,) = printed(page, page.get_by_role("link", name="Fridays").get_attribute("href"))
    assert "1 Zoë Ångström 18 1 1 16" in league

    server.submit("/new", names="\n".join(f"Player {number:03}" for number in range(70)))
    book = printed(page, f"/t/{server.code}/print/sign-in")
    assert len(book) == 3
    assert all("SIGNATURE" in sheet.replace(" ", "") for sheet in book)


def test_moving_in_with_progress_then_the_standings_on_the_tv_and_a_copy(empty_room):
    server, page = empty_room.server, empty_room.open("Director", LAPTOP)
    tap(page, "Settings", "Import results")
    nights = [save(REBUY_NIGHT, start=-week * 10_080) for week in range(3)]
    files = [
        {"name": f"{i}.tdt", "mimeType": "text/plain", "buffer": data}
        for i, data in enumerate([*nights, b"junk"])
    ]
    page.get_by_label("Saved tournaments").set_input_files(files)
    tap(page, "Import")
    expect(page.locator("#progress")).to_contain_text("Finished. 4 of 4, and 1 could not be done")
    tap(page, "Tournaments", "Leagues", "Club 2023", "Höstspelet", "Share", "Copy for a chat")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    server.code = page.url.split("/")[4]
    tap(page, "Results", "Correct the results")
    page.get_by_label("Reason").press("Control+V")
    expect(page.get_by_label("Reason")).to_have_value(re.compile("1st Di .*2nd Åsa"))

    tv = empty_room.tv()
    server.do("show_scene", scene="league")
    expect_scene(tv, "league")
    expect(tv.locator("#scene li").first).to_have_text("1 Di 12")
    assert_readable(tv)
    tv.evaluate("() => { const now = serverTime.now; serverTime.now = () => now() + 12000; }")
    expect(tv.locator(".chart")).to_be_visible()
