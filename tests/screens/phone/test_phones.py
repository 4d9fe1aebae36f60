import uuid

import pytest
from django.utils import timezone

from screens.phone import page_data
from tables import calls
from tests.pages import words


def call(client, night, who):
    data, key = {"entry": night.entry(who).pk if who else ""}, uuid.uuid4().hex
    return words(client.post(f"/t/{night.code}/call", data, headers={"Idempotency-Key": key}))


def take_all(night):
    for row in calls.log(night.tournament).filter(taken_by=""):
        night.do("take_call", call=row.pk)


def test_a_player_calls_once_in_two_minutes_even_when_out(client, night):
    night.do("bust", "Ann")
    assert call(client, night, "Ann") == "Ann calls the director"
    take_all(night)
    assert "has your call" in call(client, night, "Ann")
    night.wait(2)
    assert call(client, night, "Ann") == "Ann calls the director"
    assert "Find your seat first" in call(client, night, None)


def test_one_phone_that_claims_every_name_soon_runs_out(client, make_night):
    night = make_night("A B C D E F G H")
    answers = []
    for name in "ABCDEFGH":
        answers.append(call(client, night, name))
        take_all(night)
    assert ["many calls" in answer for answer in answers] == [False] * 6 + [True] * 2
    night.wait(10)
    assert call(client, night, "H") == "H calls the director"


def test_the_host_can_turn_calls_off(client, make_night):
    assert "turned off" in call(client, make_night(players_may_call=False), "Ann")


@pytest.mark.parametrize(("kind", "arguments"), [("bust", {}), ("penalise", {"rule": 1})])
def test_only_the_phone_that_a_change_concerns_fetches_its_card(night, kind, arguments):
    before = page_data.checksums(night.tournament, timezone.now())
    night.do(kind, "Bo", **arguments)
    after = page_data.checksums(night.tournament, timezone.now())
    changed = [i for i, mark in enumerate(after) if mark != before[i]]
    assert changed == [night.entry("Bo").player_id % len(after)]


def test_a_card_keeps_the_directors_note_private(client, night):
    night.do("penalise", "Bo", rule=5, note="Swore at Cy")
    card = words(client.get(f"/t/{night.code}/me/{night.entry('Bo').player_id}"))
    assert "Rule 5" in card
    assert "Swore" not in card
