"""Guessing is slowed without shutting out the room, and what is too big is refused."""

import itertools
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import timezone

from common import rate_limits
from players import entries
from tests.nights import EVENING
from tests.pages import form_fields, words
from tests.screens.access.routes import following
from tournaments.access import api_tokens, directors, login_attempts, sign_in_links
from tournaments.models import Guess, Tournament

PASSWORD = "ace high flush"
ELSEWHERE = "192.0.2.7"  # only a label on the test client's requests


class TestSigningIn:
    @pytest.fixture(autouse=True)
    def user(self, db, time_machine):
        time_machine.move_to(EVENING, tick=False)
        user = directors.first_director()
        user.set_password(PASSWORD)
        user.save()
        return user

    def sign_in(self, client, password=PASSWORD, name="director", **extra):
        return client.post("/sign-in", {"name": name, "password": password}, **extra)

    def guess(self, times, client=None, **extra):
        client = client or Client()
        return [self.sign_in(client, f"no {n}", **extra).status_code for n in range(times)]

    def test_after_ten_wrong_tries_even_the_right_one_waits_ten_minutes(self, client, time_machine):
        assert self.guess(11) == [200] * 10 + [429]
        time_machine.shift(timedelta(minutes=9, seconds=59))
        assert "Wait ten minutes" in self.sign_in(client).text
        time_machine.shift(timedelta(seconds=1))
        assert self.sign_in(client).status_code == 302

    def test_a_guesser_in_the_room_shuts_out_no_known_device_link_or_colleague(self, client, user):
        colleague = directors.invite("Dee")
        colleague.set_password(PASSWORD)
        colleague.save()
        self.sign_in(client)
        client.post("/sign-out")
        assert self.guess(11)[-1] == 429
        assert self.sign_in(client).status_code == 302
        assert self.sign_in(Client(), name="dee").status_code == 302
        assert self.sign_in(Client(), REMOTE_ADDR=ELSEWHERE).status_code == 302
        link = sign_in_links.issue_sign_in_link(user, expires=timezone.now() + timedelta(hours=1))
        assert following(link).get("/directors").status_code == 200

    def test_a_known_device_has_only_ten_tries_too(self, client):
        self.sign_in(client)
        client.post("/sign-out")
        assert self.guess(11, client) == [200] * 10 + [429]

    def test_changing_the_case_of_the_name_buys_no_more_tries(self, client):
        directors.invite("Dee")
        self.guess(10)
        assert self.sign_in(client, name=" DIRECTOR ").status_code == 429

    def test_one_address_cannot_work_through_the_names(self, client):
        for name in ("Ann", "Bo", "Cy", "Di"):
            directors.invite(name)
            assert self.guess(10, name=name) == [200] * 10
        assert self.sign_in(client).status_code == 429

    def test_many_addresses_cannot_work_on_one_name(self, client):
        for n in range(10):
            assert self.guess(10, REMOTE_ADDR=f"192.0.2.{n}") == [200] * 10
        assert self.sign_in(client).status_code == 429

    def test_a_process_that_saw_none_of_the_tries_counts_them_too(self, client):
        self.guess(10)
        for cache in caches.all():
            cache.clear()
        assert self.sign_in(client).status_code == 429

    def test_neither_a_right_password_nor_a_refused_try_counts(self, time_machine):
        assert self.guess(9) == [200] * 9
        assert [self.sign_in(Client()).status_code for _ in range(2)] == [302, 302]
        assert self.guess(1) == [200]
        time_machine.shift(timedelta(minutes=9))
        assert self.guess(10) == [429] * 10
        time_machine.shift(timedelta(minutes=1))
        assert self.sign_in(Client()).status_code == 302

    def test_tries_that_are_still_being_checked_count(self):
        limits, checking = login_attempts.for_anyone(ELSEWHERE, "director"), []

        def try_again_meanwhile():
            checking.append("one more")
            return login_attempts.attempt(try_again_meanwhile, limits)

        with pytest.raises(login_attempts.TooMany):
            login_attempts.attempt(try_again_meanwhile, limits)
        assert len(checking) == 10

    @pytest.mark.parametrize("minutes", [11, -60])
    def test_no_address_is_kept_and_old_tries_are_dropped(self, time_machine, minutes):
        self.guess(10, REMOTE_ADDR=ELSEWHERE)
        assert ELSEWHERE not in str(list(Guess.objects.values()))
        time_machine.shift(timedelta(minutes=minutes))
        assert self.guess(1, REMOTE_ADDR=ELSEWHERE) == [200]
        assert set(Guess.objects.values_list("at", flat=True)) == {timezone.now()}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::2:3", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.7", "192.0.2.7", True),
        ("::ffff:192.0.2.7", "::ffff:192.0.2.8", False),
    ],
)
def test_one_subscriber_is_one_address(rf, one, other, same):
    first, second = (rate_limits.address(rf.get("/", REMOTE_ADDR=ip)) for ip in (one, other))
    assert (first == second) == same


class TestCodes:
    DOORS = ("/watch?code={}", "/tv?code={}", "/tv/{}", "/t/{}/", "/t/{}/state.json", "/league/{}")

    def guess(self, client):
        for n, door in zip(range(30), itertools.cycle(self.DOORS)):
            assert client.get(door.format(f"WRONG{n}")).status_code in (200, 404)

    def test_after_thirty_wrong_codes_a_right_one_looks_no_different(self, client, night):
        self.guess(client)
        for door in self.DOORS:
            wrong, right = (client.get(door.format(code)) for code in ("WRONG99", night.code))
            assert (right.status_code, right.text) == (429, wrong.text)
            assert "Wait ten minutes" in right.text
        night.wait(10)
        assert client.get(f"/t/{night.code}/").status_code == 200

    def test_the_room_keeps_the_tournament_that_it_has_open(self, client, night):
        client.get(f"/tv/{night.code}")
        self.guess(client)
        assert Client().get(f"/t/{night.code.lower()}/").status_code == 200
        assert Client().get("/watch", {"code": night.code}).status_code == 302

    def test_the_director_opens_a_new_tournament_for_the_room(self, client, director, night):
        self.guess(client)
        assert director.get(f"/t/{night.code}/console/").status_code == 200
        assert client.get(f"/t/{night.code}/").status_code == 200

    def test_other_addresses_are_unaffected(self, client, night):
        self.guess(client)
        assert client.get(f"/t/{night.code}/", REMOTE_ADDR=ELSEWHERE).status_code == 200

    def test_a_screen_that_keeps_asking_for_a_stale_code_counts_once(self, client, night):
        assert {client.get("/t/STALE1/state.json").status_code for _ in range(31)} == {404}
        assert client.get(f"/t/{night.code}/").status_code == 200


def test_an_address_may_ask_for_sixty_different_odds_a_minute(client, time_machine):
    def ask(number, **extra):
        return client.get("/help/chances.json", {"hand": f"no {number}"}, **extra).status_code

    time_machine.move_to(EVENING, tick=False)
    assert {ask(0) for _ in range(61)} == {422}
    assert [ask(number) for number in range(1, 61)] == [422] * 59 + [429]
    assert ask(60, REMOTE_ADDR=ELSEWHERE) == 422
    time_machine.shift(timedelta(minutes=1))
    assert ask(60) == 422


class TestSizes:
    @pytest.mark.parametrize("excess", ["text", "fields"])
    def test_a_form_that_holds_too_much_is_told_so(self, director, night, settings, excess):
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 1_000, 5
        pasted = "Ann\n" * 300 if excess == "text" else ["Ann"] * 10
        response = director.post(f"/t/{night.code}/console/roster", {"pasted": pasted})
        assert response.status_code == 413
        assert "too large" in words(response)

    def test_commands(self, night):
        token = api_tokens.issue_api_token(directors.first_director())
        client = Client(headers={"Authorization": f"Bearer {token}", "Idempotency-Key": "new"})
        before, ann = night.tournament.sequence, night.entry("Ann").pk

        def crowd(size):
            return {"names": "\n".join(f"Player {n}" for n in range(size))}

        for kind, body, message in [
            ("enter", {"name": "x" * 61}, "the most is 60"),
            ("rename", {"entry": ann, "name": "x" * 100_000}, "the most is 60"),
            ("announce", {"text": "x" * 141}, "at most 140"),
            ("enter_many", crowd(50_000), "at most 2,000 names"),
            ("enter_many", crowd(entries.MAX_ENTRIES - 3), "at most 2,000 players"),
            ("add_time", {"seconds": 10**30}, "the most is 86,400"),
            ("enter", "[" * 100_000, "not JSON"),
        ]:
            path = f"/t/{night.code}/commands/{kind}"
            response = client.post(path, body, content_type="application/json")
            assert response.status_code == 422, kind
            assert message in response.json()["error"]
            assert len(response.content) < 200
        assert night.tournament.sequence == before

    def test_a_new_tournament(self, director):
        form = form_fields(director.get("/new").text)
        for typed, message in [
            ({"name": "x" * 81}, "81 characters, and the most is 80"),
            ({"names": "2001"}, "from 2 to 2,000 players"),
        ]:
            assert message in words(director.post("/new", form | typed))
        assert not Tournament.objects.exists()

    def test_imports(self, director, night):
        levels = "Small blind,Big blind,Minutes\n" + "25,50,20\n" * 201
        for page, pasted, message in [
            ("levels/import", levels, "the most is 200"),
            ("console/roster", "".join(f"Player x{n}\n" for n in range(2_201)), "2,000"),
        ]:
            assert message in words(director.post(f"/t/{night.code}/{page}", {"pasted": pasted}))
