import re
import uuid

import pytest
from django.test import Client

from tests.servers import ROOT
from tournaments.access import api_tokens, directors
from tournaments.commands import registry


@pytest.fixture
def post(night):
    token = api_tokens.issue_api_token(directors.first_director())

    def send(kind, body=None, **headers):
        usual = {"Authorization": f"Bearer {token}", "Idempotency-Key": uuid.uuid4().hex}
        return Client(enforce_csrf_checks=True).post(
            f"/t/{night.code}/commands/{kind}",
            body or "",
            content_type="application/json",
            headers=usual | headers,
        )

    return send


def test_state(client, night):
    night.do("bust", "Di")
    night.wait(1)
    state = client.get(f"/t/{night.code.lower()}/state.json").json()
    ann, di = night.entry("Ann").pk, night.entry("Di").pk
    assert state.pop("entries")[::3] == [
        {"id": ann, "name": "Ann", "table": 1, "seat": 1, "place": None},
        {"id": di, "name": "Di", "table": None, "seat": None, "place": 4},
    ]
    assert state == {
        "name": "Test night",
        "status": "running",
        "clock": {
            "running": True,
            "level": 1,
            "is_break": False,
            "remaining_ms": 19 * 60_000,
            "small_blind": 25,
            "big_blind": 50,
            "ante": 0,
        },
        "penalties": [],
        "chips_in_play": 4_000,
        "currency": "USD",
        "prize_pool": 80_00,
        "prizes": [80_00],
    }


def test_commands_answer_with_a_number_that_undo_takes(post, night):
    before = night.state()
    entered = post("enter", {"name": "Eve"}).json()
    eve = {"entry": entered["entry"]}
    steps = [("pause", None), ("penalise", eve | {"rule": 3}), ("bust", eve), ("rebuy", eve)]
    answers = [entered, *(post(kind, body).json() for kind, body in steps)]
    assert night.state()["prize_pool"] == 120_00
    for answer in reversed(answers):
        assert post("undo", {"command": answer["command"]}).status_code == 200
    assert night.state() == before


def test_a_retry_gets_the_same_answer(post):
    key = {"Idempotency-Key": "once"}
    first, second = post("pause", **key), post("pause", **key)
    assert first.status_code == second.status_code == 200
    assert first.json() == second.json()


@pytest.mark.parametrize(
    ("kind", "body", "headers", "status", "message"),
    [
        ("pause", None, {"Authorization": ""}, 401, "shuffleup token"),
        ("pause", None, {"Authorization": "Bearer guess"}, 401, "shuffleup token"),
        ("pause", None, {"Idempotency-Key": ""}, 422, "Idempotency-Key"),
        ("juggle", None, {}, 404, "no command juggle"),
        ("resume", None, {}, 422, "already running"),
        ("bust", "{", {}, 422, "not JSON"),
        ("bust", b"\xff\xfe\xfd", {}, 422, "not JSON"),
        ("bust", "[1]", {}, 422, "JSON object"),
        ("bust", None, {}, 422, "entry: This is blank"),
        ("bust", {"entry": "Ann"}, {}, 422, "entry: That is not a whole number"),
        ("bust", {"entry": True}, {}, 422, "single number"),
        ("bust", {"entry": 10**30}, {}, 422, "has no entry"),
        ("enter", {"name": ["Eve"]}, {}, 422, "single number or text"),
        ("enter", {"name": "\x07"}, {}, 422, "name: This is blank"),
        ("enter", {"name": "\u200b"}, {}, 422, "name: This is blank"),
        ("enter", '{"name": NaN}', {}, 422, "name: This is blank"),
        ("enter", {"name": "x" * 61}, {}, 422, "too long"),
        ("undo", {"command": 999}, {}, 422, "no command 999"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(post, night, kind, body, headers, status, message):
    before = night.tournament.sequence
    response = post(kind, body, **headers)
    assert (response.status_code, night.tournament.sequence) == (status, before)
    assert message in response.json()["error"]


def test_an_entry_of_another_tournament_is_out_of_reach(post, make_night):
    other = make_night("Eve Fay Gil", seed=1)
    assert post("bust", {"entry": other.entry("Eve").pk}).status_code == 422


def test_a_directors_cookie_is_not_a_token(director, night):
    assert director.post(f"/t/{night.code}/commands/pause").status_code == 401


def test_the_manual_lists_every_kind_of_command_and_no_other():
    manual = (ROOT / "docs/interfaces.md").read_text(encoding="utf-8")
    rows = manual.partition("| Kind | Arguments |")[2].partition("\n\n")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", rows, re.MULTILINE)))
    assert sorted(listed) == sorted(registry.for_api())
