import re

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, tap
from tests.servers import SKIPPING


def test_a_double_tap_acts_once(demo):
    phone = demo.open("Director", PHONE)
    box = phone.get_by_role("button", name="Pause").bounding_box()
    phone.mouse.dblclick(box["x"] + 20, box["y"] + 20, delay=40)
    expect(phone.get_by_role("button", name="Resume")).to_be_visible()
    tap(phone, "Log")
    expect(phone.locator("#live li").first).to_contain_text("paused")
    expect(phone.locator("#live li")).to_have_count(4)  # The demo begins with three.


def test_a_tap_whose_answer_is_lost_says_so_and_is_not_doubled(demo):
    server, phone = demo.server, demo.open("Director", PHONE)
    attempts = []

    def lose_the_answer(route):
        request = route.request
        url = request.url.replace("poker.test", "127.0.0.1")
        headers = request.all_headers() | {"host": url.split("/")[2], "origin": server.url}
        attempts.append(
            server.http.post(url, content=request.post_data, headers=headers).status_code
        )
        route.abort()

    phone.route("**/do/rebuy", lose_the_answer)
    tap(phone, "Alba", "Rebuy")
    expect(phone.locator("dialog")).to_contain_text("Not saved")
    phone.unroute("**/do/rebuy")
    tap(phone, "Try again")
    expect(phone.locator("#toast")).to_contain_text("Alba rebuys")
    assert (attempts, server.state()["prize_pool"]) == ([200] * 3, 380_00)


def test_typing_survives_a_live_update_and_a_refusal(demo):
    phone = demo.open("Director", PHONE)
    tap(phone, "Late entry")
    names = phone.get_by_label("Who is joining?")
    names.fill("Sam\nalba")
    demo.server.do("bust", entry=demo.seated(1)[0]["id"])
    expect(phone.locator(".topline")).to_contain_text("17 of 18")
    tap(phone, "Enter and seat")
    expect(phone.locator("dialog form .refusal")).to_contain_text("Alba has already entered")
    expect(names).to_have_value("Sam\nalba")


def test_a_live_update_waits_for_the_thumb_to_lift(demo):
    phone = demo.open("Director", PHONE)
    first, second, *_ = demo.seated(1)
    phone.locator(f"#entry-{second['id']}").hover()
    phone.mouse.down()
    demo.server.do("bust", entry=first["id"])
    phone.wait_for_timeout(500)
    phone.mouse.up()
    expect(phone.locator("dialog h2")).to_have_text(second["name"])
    expect(phone.locator(".topline")).to_contain_text("17 of 18")


def test_the_keyboard_and_the_level_editor_on_a_laptop(demo):
    laptop = demo.open("Director", LAPTOP)
    laptop.keyboard.press("p")
    expect(laptop.get_by_role("button", name="Resume")).to_be_visible()
    tv, before = demo.open("TV", LAPTOP), demo.server.state()["clock"]

    tap(laptop, "Clock", "Edit levels")
    laptop.locator(".level.current summary").click()
    tap(laptop, "Add a level below")
    laptop.keyboard.type("175\t")
    laptop.locator("#levels summary").first.click()
    tap(laptop, "Remove", "Save the levels")
    expect(tv.locator("#next")).to_have_text("Next 175 / 350")
    assert demo.server.state()["clock"] == before | {"level": 3}


def test_on_a_laptop_no_click_is_lost_to_the_first_redraw_or_to_a_new_line_in_the_log(demo):
    watch = """
    window.wasDeaf = false;
    new MutationObserver(() => {
      wasDeaf ||= document.documentElement.classList.contains('just-tapped');
    }).observe(document, { attributes: true, subtree: true });"""
    laptop = demo.console(LAPTOP, watch)
    expect(laptop.locator("#latest")).to_be_visible()
    assert 'id="latest"' in laptop.reload().text()
    demo.server.do("pause")
    expect(laptop.locator("#latest li").first).to_contain_text("paused")
    assert not laptop.evaluate("wasDeaf")


def test_withdrawing_a_link_ends_the_dealers_screen(demo):
    phone, dealer = demo.open("Director", PHONE), demo.open("Dealer", PHONE)
    tap(phone, "Room", "Screen for table 1", "Withdraw this link")
    expect(dealer.get_by_role("heading")).to_have_text("Your link has been withdrawn")


def test_a_hidden_tab_keeps_no_stream_open_when_the_wifi_comes_back(demo):
    count_streams = """
    window.streams = [];
    window.EventSource = class extends EventSource {
      constructor(url) { super(url); streams.push(this); }
    };"""
    phone = demo.open("Director", PHONE, count_streams)
    open_streams = """(hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      dispatchEvent(new Event('online'));
      return streams.filter((stream) => stream.readyState !== stream.CLOSED).length;
    }"""
    assert [phone.evaluate(open_streams, hidden) for hidden in (True, False)] == [0, 1]


def test_a_tab_that_cannot_open_leaves_the_clock_and_the_unsaved_tap_on_the_screen(demo):
    phone = demo.open("Director", PHONE)
    phone.context.set_offline(True)
    tap(phone, "Money")
    expect(phone.locator("#toast")).to_contain_text("That did not open")
    tap(phone, "Pause", "Money")
    expect(phone.locator("#toast")).to_contain_text("Not saved")
    phone.context.set_offline(False)
    tap(phone, "Try again", "Money")
    expect(phone.get_by_role("heading", name="Prize pool")).to_be_visible()
    assert not demo.server.state()["clock"]["running"]


def test_times_in_the_log_are_written_as_the_clock_writes_them(open_room):
    demo = open_room("demo", program=SKIPPING, TZ="America/Chicago")
    phone = demo.open("Director", PHONE, locale="de-DE")  # The device has no say.
    in_hours_of_twelve = re.compile(r"\s[ap]m$")
    expect(phone.locator("#expected-end b")).to_have_text(in_hours_of_twelve)
    tap(phone, "Log")
    demo.server.do("pause")
    expect(phone.locator("#live time")).to_have_text([in_hours_of_twelve] * 4)
