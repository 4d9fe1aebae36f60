"""Every route, as every role, against the table in routes.py."""

import contextlib
import itertools
import json

import pytest
from django.test import Client

from poker.refusal import Refusal
from screens.guards import WITHDRAWN
from screens.live.gateway import Gateway
from screens.live.hub import Hub, Screen
from screens.live.snapshots import TV
from tests.screens.access.routes import ANYONE, ROUTES, following, is_html, patterns, tags
from tests.screens.access.streams import Stream, answering, through, tickets
from tournaments.access import directors
from tournaments.commands import registry

BY_TRUST = (
    *("stranger", "tv", "player", "token", "other helper", "other dealer"),
    *("dealer", "helper", "director"),
)
# Neither rides on a session: one takes a token, and the other is open to anyone with the code.
WITHOUT_CSRF = {"t/<code>/commands/<kind>", "t/<code>/tv", "t/<code>/table/<number>/screen/on"}


def verdict(response, role):
    status = response.status_code
    asks_to_sign_in = response.get("Location", "").startswith("/sign-in?next=")
    if status in (401, 403) or asks_to_sign_in or (status, role) == (404, "stranger"):
        return "refused"
    return {200: "served", 204: "served", 302: "served", 422: "served"}.get(status, status)


def test_the_table_knows_every_route_and_no_other():
    assert sorted(patterns()) == sorted(ROUTES)


def at_the_edge(route):
    """The least trusted role that it serves, and the most trusted that it refuses."""
    served = [role for role in BY_TRUST if role in route.who]
    refused = [role for role in BY_TRUST if role not in route.who]
    return served[:1] + refused[-1:]


@pytest.mark.parametrize(
    "roles", [at_the_edge, pytest.param(lambda _: ANYONE, marks=pytest.mark.exhaustive, id="all")]
)
def test_each_route_serves_those_in_the_table_and_nobody_else(club, roles):
    clients, wrong = {role: club.client(role) for role in ANYONE}, []
    for pattern, route in ROUTES.items():
        for role, method in itertools.product(roles(route), ("GET", "POST")):
            path = club.paths(pattern, role)[0]
            found = verdict(club.ask(clients[role], method, path), role)
            expected = {"served" if role in route.who else "refused"}
            if route.only not in ("", method):
                expected = expected - {"served"} | {405}
            if found not in expected:
                wrong.append((role, method, path, found))
    assert wrong == []


def test_an_id_too_long_for_the_database_is_not_found(club):
    director, huge = club.client("director"), 10**30
    numbers = [name for name, part in club.parts.items() if isinstance(part, int)]
    statuses = set()
    for name, (pattern, route) in itertools.product(numbers, ROUTES.items()):
        if f"<{name}>" in pattern:
            usual, club.parts[name] = club.parts[name], huge
            path, club.parts[name] = club.paths(pattern)[0], usual
            statuses.add(club.ask(director, route.only or "GET", path).status_code)
    assert statuses == {404}
    merged = director.post(f"/players/{club.parts['player']}", {"into": huge})
    assert "Choose a player first." in merged.text
    assert director.post("/templates", {"delete": "9" * 5_000}).status_code == 302


def test_more_ids_than_a_query_takes_are_refused(night):
    with pytest.raises(Refusal, match="more than 10,000 ids"):
        night.do("bust_many", out=list(range(70_000)))


def test_no_post_is_taken_without_the_csrf_token(club):
    client = Client(enforce_csrf_checks=True)
    client.force_login(club.user)
    client.get("/new")  # It has the cookie, as a browser on another site's page would.
    answers = {pattern: club.ask(client, "POST", club.paths(pattern)[0]) for pattern in ROUTES}
    assert {p for p, answer in answers.items() if b"out of date" not in answer.content} == (
        WITHOUT_CSRF
    )
    assert {answers[p].status_code for p in ROUTES.keys() - WITHOUT_CSRF} == {403}
    token = {"csrfmiddlewaretoken": client.cookies["shuffleup_csrf"].value}
    assert client.post("/sign-out", token).status_code == 302


def scripts_in(page):
    for tag, has in tags(page):
        if tag == "script" and "src" not in has and has.get("type") != "application/json":
            yield tag
        for name, value in has.items():
            if name.startswith(("on", "hx-on")) or (value or "").startswith(("javascript:", "js:")):
                yield name


def test_every_page_forbids_inline_script_has_none_and_keeps_its_address_private(walk, client):
    pages = walk | {
        "front": client.get("/"),
        "which tv": client.get("/tv?code=WRONG1"),
        "missing": client.get("/nowhere"),
        "forbidden": client.get("/helper/wrong"),
        "no link": client.get("/deal/wrong"),
        "spent": client.get("/in/wrong"),
        "out of date": Client(enforce_csrf_checks=True).post("/sign-in"),
        "another host": client.get("/", headers={"host": "elsewhere.test"}),
    }
    for path, response in pages.items():
        assert response["Referrer-Policy"] in ("same-origin", "no-referrer"), path
        if is_html(response):
            rules = map(str.split, response.get("Content-Security-Policy", "none").split(";"))
            policy = {name: sources for name, *sources in rules}
            assert policy.get("script-src", policy.get("default-src")) == ["'self'"], path
            assert policy["frame-ancestors"] == policy["base-uri"] == ["'none'"], path
            assert list(scripts_in(response.text)) == [], path
        elif response["Content-Type"] == "text/event-stream":
            snapshot = json.loads(response.text.removeprefix("data: "))
            assert list(scripts_in(snapshot.get("html", ""))) == [], path


def test_no_tap_reaches_another_table_or_another_tournament(club):
    night, before = club.night, club.night.tournament.sequence
    at_table = [f"table/1/do/{kind}" for kind in registry.for_tables()]
    on_floor = [f"console/do/{kind}" for kind in registry.for_console()]
    for role in ("other dealer", "other helper"):
        client = club.client(role)
        for page in at_table + on_floor:
            data, key = {"revision": night.table(1).revision}, {"Idempotency-Key": page}
            response = client.post(f"/t/{night.code}/{page}", data, headers=key)
            assert verdict(response, role) == "refused", (role, page)
    assert night.tournament.sequence == before


def test_an_id_from_another_tournament_gets_a_helper_nothing(club):
    helper, console = club.client("other helper"), f"/t/{club.other.code}/console"
    club.other.do("start")
    before = club.other.tournament.sequence, club.night.state()
    sheets = dict.fromkeys(("player", "place", "payment", "swap"), "entry")
    for sheet, part in (sheets | {name: name for name in ("knockout", "penalty", "call")}).items():
        assert helper.get(f"{console}/{sheet}/{club.parts[part]}").status_code == 404, sheet
    theirs = {name: club.parts[name] for name in ("entry", "knockout", "call")}
    theirs |= {"name": "Mine", "rule": 1, "table": 1, "reason": "Why not", "ruling": "So be it"}
    taps = dict.fromkeys(("bust", "rename", "rebuy", "withdraw", "move", "lock", "pay"), theirs)
    taps |= dict.fromkeys(("penalise", "take_call", "note_ruling", "credit_knockout"), theirs)
    taps["lift_penalty"] = theirs | {"penalty": club.parts["penalty"]}
    for kind, data in taps.items():
        response = helper.post(f"{console}/do/{kind}", data, headers={"Idempotency-Key": kind})
        assert (response.status_code, response.get("HX-Trigger")) == (200, None), kind
    assert (club.other.tournament.sequence, club.night.state()) == before


class TestStreams:
    def test_only_those_in_the_table_get_a_ticket(self, club):
        streams = [pattern for pattern in ROUTES if "live" in pattern.split("/")]
        assert len(streams) == 4
        clients = {role: club.client(role) for role in ANYONE}
        for pattern in streams:
            admitted = {r for r in ANYONE if tickets(clients[r], club.paths(pattern, r)[0])}
            assert admitted == ROUTES[pattern].who, pattern

    def test_withdrawing_a_link_ends_its_open_streams_and_no_others(self, make_night, director):
        night = make_night(table_size=2)
        helper = following(f"/helper/{night.tournament.helper_secret}")
        first, second = (following(f"/deal/{night.table(n).dealer_secret}") for n in (1, 2))
        base = f"/t/{night.code}"
        streams = {
            "tv": Stream(Client(), f"{base}/live"),
            "director": Stream(director, f"{base}/console/live/floor"),
            "helper": Stream(helper, f"{base}/console/live/floor"),
            "helper dealing": Stream(helper, f"{base}/table/2/live"),
            "dealer 1": Stream(first, f"{base}/table/1/live"),
            "dealer 2": Stream(second, f"{base}/table/2/live"),
        }

        def ended():
            return [name for name, stream in streams.items() if stream.latest() is None]

        night.do("renew_dealer_link", table=1)
        assert ended() == ["dealer 1"]
        night.do("renew_helper_link")
        assert ended() == ["helper", "helper dealing", "dealer 1"]

    def test_a_removed_director_is_shown_nothing_more(self, night, director):
        user = directors.first_director()
        pages = ("console/live/floor", "table/1/live")
        streams = [Stream(director, f"/t/{night.code}/{page}") for page in pages]
        directors.invite("Dee")
        directors.remove(user)
        assert [stream.latest() for stream in streams] == [None, None]

    @pytest.mark.parametrize("page", ["console/live/floor", "table/1/live"])
    def test_a_new_password_ends_the_streams_opened_under_the_old(self, night, director, page):
        path = f"/t/{night.code}/{page}"
        lost_phone, colleague = Client(), Client()
        lost_phone.force_login(directors.first_director())
        colleague.force_login(directors.invite("Dee"))
        old, colleagues = Stream(lost_phone, path), Stream(colleague, path)
        typed = dict.fromkeys(("new_password1", "new_password2"), "river-rat-77")
        director.post("/account/password", typed)
        assert old.latest() is None
        assert colleagues.latest()
        assert Stream(director, path).latest()

    @pytest.fixture
    def withdrawn(self, monkeypatch):
        screen = Screen()
        screen.show(None)
        monkeypatch.setattr(Hub, "watch", lambda *_: contextlib.nullcontext(screen))

    def test_without_a_ticket_the_gateway_passes_on_the_refusal(self, withdrawn):
        assert through(Gateway(answering(403, b"No"))) == (403, b"No")

    def test_the_gateway_tells_a_withdrawn_screen_and_hangs_up(self, withdrawn):
        assert through(Gateway(answering(200, ticket=(1, TV)))) == (200, WITHDRAWN)

    def test_the_gateway_holds_only_so_many(self, withdrawn, settings):
        settings.MOST_STREAMS = 0
        status, body = through(Gateway(answering(200, ticket=(1, TV))))
        assert (status, body[:16]) == (503, b"Too many screens")
