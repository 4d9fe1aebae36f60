"""The set-up in compose.yaml behind a real Caddy, with a throwaway certificate."""

import contextlib
import json
import ssl

import httpx
import pytest

from tests.drills.clubs import compose_variables, only_on_linux
from tests.drills.waiting import first
from tests.pages import form_fields
from tests.servers import Server
from tests.services import PATIENCE_SECONDS, eventually, free_port

pytestmark = [pytest.mark.drill, only_on_linux]

DOMAIN = "club.example"
SITE = f"https://{DOMAIN}"
PASSWORD = "ace high on the river"


class _ToTheProxy(httpx.HTTPTransport):
    """In place of DNS. The certificate is still checked against the domain."""

    def __init__(self, proxy, address):
        trust = ssl.create_default_context(cafile=proxy.certificate)
        super().__init__(verify=trust, local_address=address)
        self.ports = {"https": proxy.port, "http": proxy.plain_port}

    def handle_request(self, request):
        url = request.url.copy_with(host="127.0.0.1", port=self.ports[request.url.scheme])
        extensions = request.extensions | {"sni_hostname": DOMAIN}
        return super().handle_request(
            httpx.Request(
                request.method,
                url,
                headers=request.headers,
                stream=request.stream,
                extensions=extensions,
            )
        )


@pytest.fixture
def open_club(caddy, database, redis, tmp_path):
    """Gives the server, its proxy, and a way to open a browser at an address on loopback."""

    def open_club(processes):
        def browser(address="127.0.0.1"):
            transport = _ToTheProxy(proxy, address)
            options = {"base_url": SITE, "trust_env": False, "timeout": PATIENCE_SECONDS}
            return stack.enter_context(httpx.Client(transport=transport, **options))

        variables = compose_variables(
            **database, CELERY_BROKER_URL=redis.url, SHUFFLEUP_PROCESSES=str(processes)
        )
        server = stack.enter_context(Server(tmp_path, "demo", port=free_port(), **variables))
        if processes > 1:  # The demo has only ever one.
            server.stop()
            server.start()
        proxy = stack.enter_context(caddy(DOMAIN, server.port))
        return server, proxy, browser

    with contextlib.ExitStack() as stack:
        yield open_club


def submit(browser, path, **typed):
    fields = form_fields(browser.get(path).raise_for_status().text) | typed
    return browser.post(path, data=fields, headers={"Origin": SITE})


def test_a_director_signs_in_and_a_tap_reaches_a_screen(open_club):
    server, proxy, browser = open_club(processes=2)
    owner, phone, tv = browser(), browser(), browser()

    plain = phone.get(f"http://{DOMAIN}/sign-in?next=/backups")
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{SITE}/sign-in?next=/backups")

    assert server.links["Director"].startswith(f"{SITE}/in/")
    home = owner.get(server.links["Director"], follow_redirects=True).raise_for_status()
    assert "max-age=31536000" in home.headers["Strict-Transport-Security"]
    submit(owner, "/account/password", new_password1=PASSWORD, new_password2=PASSWORD)
    assert submit(phone, "/sign-in", password=PASSWORD).status_code == 302
    assert {cookie.name: cookie.secure for cookie in phone.cookies.jar} == {
        "shuffleup_csrf": True,
        "shuffleup_device": True,
        "shuffleup_session": True,
    }
    assert f"{SITE}/in/" in phone.get("/account/device").text

    def pause(**headers):
        path = f"/t/{server.code}/console/do/pause"
        return phone.post(path, headers={"Idempotency-Key": "tap", "Origin": SITE} | headers)

    # The stream never ends, so a proxy that held back its last piece would show nothing here.
    with tv.stream("GET", f"/t/{server.code}/live") as response:
        lines = response.raise_for_status().iter_lines()
        snapshots = (json.loads(line[6:]) for line in lines if line.startswith("data: {"))
        assert first(snapshots)["clock"]["running"]
        token = {"X-CSRFToken": phone.cookies["shuffleup_csrf"]}
        assert pause().status_code == 403
        assert pause(**token, Origin="https://elsewhere.example").status_code == 403
        assert "saved" in pause(**token).headers["HX-Trigger"]
        first(snapshots, lambda snapshot: not snapshot["clock"]["running"])

    # While the server is down the proxy logs an error, but not the secret in the link.
    server.stop()
    assert phone.get("/deal/a-dealers-secret").status_code == 502
    eventually(lambda: "http.log.error" in proxy.log.read_text())
    assert "a-dealers-secret" not in proxy.log.read_text()


def test_wrong_codes_are_counted_by_the_visitors_address_and_not_the_proxys(open_club):
    server, _, browser = open_club(processes=1)  # Each process keeps its own count.
    guesser, neighbour = browser("127.0.0.2"), browser("127.0.0.3")

    def guess(number):
        claim = {"X-Forwarded-For": f"127.0.1.{number}"}  # which the proxy must not pass on
        return guesser.get(f"/t/WRONG{number}/state.json", headers=claim).status_code

    assert [guess(number) for number in range(31)] == [404] * 30 + [429]
    assert neighbour.get(f"/t/{server.code}/state.json").status_code == 200
