"""Invitations, withdrawn links and restores, as their screens show them."""

from playwright.sync_api import expect

from tests.browser.screens import HOST, PHONE
from tests.servers import run


def test_a_colleague_comes_in_by_the_button_after_a_chat_has_previewed_the_link(demo):
    host = demo.console()
    host.goto(f"http://{HOST}:{demo.server.port}/directors")
    host.get_by_label("Their name").fill("Dee")
    host.get_by_role("button", name="Invite a director").click()
    link = host.locator(".address").inner_text()
    host.reload()
    assert host.locator(".address").inner_text() == link
    demo.open(link, PHONE)
    dee = demo.open(link, PHONE)
    dee.get_by_role("button", name="Sign in as Dee").dblclick()
    expect(dee.get_by_role("heading", name="Your password")).to_be_visible()


def test_an_open_console_tells_a_helper_that_the_link_is_withdrawn(demo):
    host = demo.console()
    host.goto(f"{host.url}link/helper")
    helper = demo.open(host.locator(".address").inner_text(), PHONE)
    demo.server.do("renew_helper_link")
    expect(helper.get_by_role("heading", name="Your link has been withdrawn")).to_be_visible()


def test_an_open_page_follows_a_restore_and_forgets_what_it_had(demo, tmp_path):
    server, saved = demo.server, tmp_path / "saved.zip"
    host = demo.console()
    saved.write_bytes(server.http.get(f"{server.url}/backups/new").content)
    server.do("pause")
    expect(host.locator("body.paused")).to_be_visible()
    with host.expect_navigation(timeout=120_000):
        assert run("restore", saved, "--data-dir", server.data_dir).returncode == 0
    expect(host.locator("body:not(.paused)")).to_be_visible()
