"""Inviting and removing directors, and keeping links secret."""

import logging
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from django.utils.module_loading import import_string

from common import tokens
from tests.nights import EVENING
from tests.pages import form_fields, words
from tests.screens.access.routes import following
from tournaments.access import api_tokens, directors
from tournaments.models import ApiToken, SignInLink

PASSWORD = "ace high flush"


def invite(director, name="Dee"):
    return urlsplit(director.post("/directors", {"name": name}).context["link"]).path


def press(client, link):
    """Open it, and press its button."""
    return client.post(link, form_fields(client.get(link).text))


def accepting(*links):
    client = Client()
    for link in links:
        assert press(client, link).status_code == 302
    return client


def account(name):
    return directors.directors().get(username=name)


def remove(director, name):
    return director.post("/directors", {"remove": account(name).pk})


def directs(client):
    return client.get("/directors").status_code == 200


def names():
    return [user.username for user in directors.directors()]


def signs_in(name):
    return Client().post("/sign-in", {"name": name, "password": PASSWORD}).status_code == 302


def choose_password(client):
    client.post("/account/password", {"new_password1": PASSWORD, "new_password2": PASSWORD})


class TestInvitations:
    def test_the_guest_chooses_a_password_and_directs_under_their_own_name(
        self, director, client, night
    ):
        assert press(client, invite(director)).url == "/account/password"
        choose_password(client)
        assert signs_in("dee")
        assert not signs_in("director")
        client.post(f"/t/{night.code}/console/do/pause", headers={"Idempotency-Key": "new"})
        assert night.tournament.commands.latest("sequence").user == account("Dee")

    def test_it_works_once_and_is_shown_once(self, director, client):
        link = invite(director)
        assert link not in director.get("/directors").text
        assert directs(accepting(link))
        assert client.get(link).status_code == 403
        assert not directs(client)

    def test_it_runs_out_after_a_week(self, time_machine, director, client):
        time_machine.move_to(EVENING, tick=False)
        early, late = invite(director), invite(director, "Eve")
        time_machine.shift(timedelta(days=7, seconds=-1))
        assert directs(accepting(early))
        time_machine.shift(timedelta(seconds=1))
        assert client.get(late).status_code == 403

    def test_inviting_again_withdraws_the_link_that_went_astray(self, director, client):
        astray, fresh = invite(director), invite(director)
        assert client.get(astray).status_code == 403
        assert directs(accepting(fresh))

    @pytest.mark.parametrize(
        ("first", "second"),
        [("Dee", " DEE "), ("Élodie", "élodie"), ("Dee\u00b2", "Dee\u00b2")],
    )
    def test_two_spellings_are_one_director(self, director, first, second):
        invite(director, first)
        choose_password(accepting(invite(director, second)))
        assert len(names()) == 2
        assert signs_in(first)
        assert signs_in(second)

    @pytest.mark.parametrize("name", ["", " \n", "x" * 61, "\ufdfa" * 9])
    def test_a_name_that_will_not_do(self, director, name):
        assert director.post("/directors", {"name": name}).context["form"].errors
        assert names() == ["director"]


class TestALostPassword:
    @pytest.fixture
    def dee(self, time_machine, director):
        time_machine.move_to(EVENING, tick=False)
        director.force_login(directors.first_director())
        dee = accepting(invite(director))
        choose_password(dee)
        return dee

    def test_a_link_that_nobody_follows_changes_nothing(self, director, dee):
        assert "clears their password" in words(director.post("/directors", {"name": "dee"}))
        assert [directs(dee), signs_in("Dee")] == [True, True]
        assert "let back in" not in words(dee.get("/directors"))

    def test_whoever_follows_it_shuts_the_owner_out(self, director, dee):
        bearer = f"Bearer {api_tokens.issue_api_token(account('Dee'))}"
        press(director, invite(director))
        assert director.get("/directors").context["request"].user == account("Dee")
        assert [directs(dee), signs_in("Dee"), api_tokens.api_user_id(bearer)] == [
            False,
            False,
            None,
        ]

    def test_the_owner_may_follow_it_where_they_are_still_signed_in(self, director, dee):
        press(dee, invite(director))
        assert not signs_in("Dee")
        choose_password(dee)
        assert [directs(dee), signs_in("Dee")] == [True, True]

    @pytest.mark.parametrize("by_way_of_removal", [False, True])
    def test_every_director_is_shown_whose_link_it_was(self, director, dee, by_way_of_removal):
        if by_way_of_removal:
            remove(director, "Dee")
        accepting(invite(director))
        assert (
            "Dee was let back in by a link from director 6 Mar 2026, 18:00 UTC "
            "Dee joined by a link from director"
        ) in words(director.get("/directors"))

    def test_a_link_for_ones_own_account_ends_nothing(self, dee):
        accepting(invite(dee), urlsplit(dee.get("/account/device").context["link"]).path)
        assert [directs(dee), signs_in("Dee")] == [True, True]
        assert "let back in" not in words(dee.get("/directors"))


class TestRemoval:
    def test_every_way_in_ends_and_stays_ended_if_they_are_invited_back(self, director, night):
        session = accepting(invite(director))
        choose_password(session)
        dormant = Client()
        dormant.force_login(account("Dee"))
        unused = urlsplit(session.get("/account/device").context["link"]).path
        bearer = f"Bearer {api_tokens.issue_api_token(account('Dee'))}"

        def token_works():
            script = Client(headers={"Authorization": bearer, "Idempotency-Key": "new"})
            path = f"/t/{night.code}/commands/pause"
            return script.post(path, content_type="application/json").status_code != 401

        assert [directs(session), token_works(), signs_in("Dee")] == [True] * 3
        assert remove(director, "Dee").status_code == 302
        assert [directs(session), token_works(), signs_in("Dee")] == [False] * 3
        assert night.tournament.commands.latest("sequence").user.username == "Dee"
        back = invite(director)
        assert [directs(dormant), token_works(), signs_in("Dee")] == [False] * 3
        assert Client().get(unused).status_code == 403
        assert directs(accepting(back))

    def test_it_withdraws_an_invitation(self, director, client):
        link = invite(director)
        remove(director, "Dee")
        assert client.get(link).status_code == 403

    def test_a_link_that_they_made_for_a_colleagues_account_ends_too(self, director, client):
        kept_back = invite(accepting(invite(director)), "director")
        pending = invite(director, "Eve")
        remove(director, "Dee")
        assert client.get(kept_back).status_code == 403
        assert directs(accepting(pending))

    def test_so_does_one_that_they_made_for_a_new_name(self, director, client):
        kept_back = invite(accepting(invite(director)), "Eve")
        remove(director, "Dee")
        assert client.get(kept_back).status_code == 403

    def test_the_last_director_stays(self, director):
        response = remove(director, "director")
        assert response.status_code == 422
        assert "There has to be one director" in words(response)
        assert directs(director)

    def test_the_first_director_can_go_and_the_server_does_not_bring_them_back(self, director):
        guest = accepting(invite(director))
        remove(guest, "director")
        assert not directs(director)
        assert directors.first_director() == account("Dee")
        assert remove(guest, "Dee").status_code == 422

    @pytest.mark.parametrize(("typed", "status"), [("0", 404), ("9" * 40, 404), ("Dee", 200)])
    def test_nobody(self, director, typed, status):
        invite(director)
        assert director.post("/directors", {"remove": typed}).status_code == status
        assert names() == ["director", "Dee"]


class TestLinks:
    @pytest.fixture
    def links(self, night):
        return [f"/helper/{night.tournament.helper_secret}", f"/deal/{night.table().dealer_secret}"]

    def test_withdrawn_ones_shut_out_those_who_came_by_them(self, night, links, client):
        holders = [following(link) for link in links]
        table = f"/t/{night.code}/table/1/"
        assert [holder.get(table).status_code for holder in holders] == [200, 200]
        night.do("renew_helper_link")
        night.do("renew_dealer_link", table=1)
        assert [holder.get(table).status_code for holder in holders] == [403, 403]
        assert [client.get(link).status_code for link in links] == [403, 403]

    def test_the_log_hides_them_in_messages_and_in_tracebacks(self, director, links):
        chosen = settings.LOGGING["handlers"]["console"]["formatter"]
        formatter = import_string(settings.LOGGING["formatters"][chosen]["()"])()
        for link in [*links, invite(director)]:
            door, _, secret = link.rpartition("/")
            failure = (ValueError, ValueError(f"http://club.test{link}?from=chat"), None)
            record = logging.LogRecord("django", logging.ERROR, "", 0, "At %s", (link,), failure)
            line = formatter.format(record)
            assert line.count(f"{door}/…") == 2
            assert secret[-8:] not in line

    def test_invitations_tokens_and_sessions_hold_only_digests(self, director, links):
        following(*links)
        secrets = [link.rpartition("/")[2] for link in [*links, invite(director)]]
        secrets.append(api_tokens.issue_api_token(account("Dee")))
        stored = serializers.serialize("json", [*SignInLink.objects.all(), *ApiToken.objects.all()])
        stored += str([session.get_decoded() for session in Session.objects.all()])
        assert [secret for secret in secrets if secret in stored] == []
        assert all(tokens.digest(secret) in stored for secret in secrets)
