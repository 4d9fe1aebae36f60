"""Two players whose long names begin alike can be told apart wherever there is little room."""

from playwright.sync_api import expect

from tests.browser.screens import assert_readable, expect_scene, tap

ALIKE = [
    "Christopher Papadopoulos",
    "Christopher Papageorgiou",
    "Maria Fernanda Rodriguez Garcia",
    "Maria Fernanda Rodriguez Lopez",
]
# The text of each element, as far as its box shows it.
SHOWN = """(boxes) => boxes.map((box) => {
  const text = box.firstChild, range = new Range(), edge = box.getBoundingClientRect().right;
  const dots = parseFloat(getComputedStyle(box).fontSize);
  const room = box.scrollWidth > box.clientWidth ? edge - dots : edge + 1;
  return [...text.data].filter((_, at) => {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().right <= room || text.data[at] === ' ';
  }).join('').trim();
})"""


def shown(page, selector):
    return page.locator(selector).evaluate_all(SHOWN)


def test_on_the_tv(empty_room):
    server = empty_room.server
    server.submit("/new", name="Fridays", names="\n".join([*ALIKE, *(f"P{n}" for n in range(28))]))
    tv = empty_room.tv()
    expect_scene(tv, "opening")
    expect(tv.locator(".page:not([hidden]) ul")).to_have_count(4)
    assert_readable(tv)
    assert set(ALIKE) <= set(shown(tv, ".page:not([hidden]) .who"))

    server.do("start")
    for entry in server.state()["entries"]:
        if entry["name"] in ALIKE:
            server.do("penalise", entry=entry["id"], rule=1)
    expect(tv.locator("#notices .penalty")).to_have_count(4)
    assert_readable(tv)
    names = shown(tv, "#notices .penalty .who")
    assert len(set(names)) == 4
    assert "C. Papadopoulos" in names


def test_among_the_regulars_on_a_phone(empty_room):
    server = empty_room.server
    server.submit("/new", name="Last week", names="\n".join(ALIKE))
    server.do("start")
    server.submit("/new", name="Tonight")
    phone = empty_room.console()
    tap(phone, "Add players")
    expect(phone.locator("#regulars span")).to_have_count(4)
    assert shown(phone, "#regulars span") == ALIKE
