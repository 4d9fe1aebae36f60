"""Previews of one-time links, and the forms of signing in when sent twice or from an old page."""

import re
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client

from tests.nights import EVENING
from tests.pages import form_fields, words
from tests.screens.access.test_directors import (
    PASSWORD,
    accepting,
    account,
    choose_password,
    directs,
    invite,
    names,
    signs_in,
)
from tournaments.access import directors
from tournaments.models import Admission

LINKS = {
    "invitation": lambda director, _: director.post("/directors", {"name": "Dee"}),
    "another device": lambda director, _: director.get("/account/device"),
    "the host's phone": lambda director, night: director.post(
        f"/t/{night.code}/console/link/phone"
    ),
}


def path_in(response):
    return urlsplit(re.search(r'class="address">(.+?)<', response.text)[1]).path


def opened(client):
    return form_fields(client.get("/directors").text)


@pytest.fixture(params=LINKS)
def link(request, night, director):
    return path_in(LINKS[request.param](director, night))


class TestALinkMadeOnAPage:
    def test_a_preview_spends_nothing_and_is_not_signed_in(self, link):
        chat = Client()
        assert "Sign in as" in words(chat.get(link, follow=True))
        chat.head(link)
        assert not directs(chat)
        assert directs(accepting(link))
        assert chat.get(link).status_code == 403

    def test_a_double_tap_whose_first_answer_is_dropped_still_signs_in(self, link):
        phone = Client(enforce_csrf_checks=True)
        fields = form_fields(phone.get(link).text)
        cookies = deepcopy(phone.cookies)
        phone.post(link, fields)
        phone.cookies = cookies
        assert phone.post(link, fields).status_code == 302
        assert directs(phone)
        assert Admission.objects.count() <= 1

    def test_only_the_page_that_spent_it_may_repeat_and_not_for_long(self, link, time_machine):
        ours, theirs = (form_fields(Client().get(link).text) for _ in range(2))
        Client().post(link, ours)
        assert [Client().post(link, fields).status_code for fields in (theirs, {})] == [403, 403]
        time_machine.shift(timedelta(minutes=1))
        assert Client().post(link, ours).status_code == 403


def test_a_preview_of_a_second_invitation_leaves_the_colleague_signed_in(director):
    choose_password(dee := accepting(invite(director)))
    assert "clears your old password" in words(Client().get(invite(director)))
    assert [directs(dee), signs_in("Dee"), Admission.objects.count()] == [True, True, 1]


def test_a_director_who_opens_the_invitation_that_they_made_is_warned(director):
    assert "You are signed in as director" in words(director.get(invite(director)))


class TestTheDirectorsPage:
    def test_sending_an_invitation_again_shows_the_same_link(self, director):
        sent = opened(director) | {"name": "Dee"}
        first, second = (path_in(director.post("/directors", sent)) for _ in range(2))
        assert first == second
        assert directs(accepting(first))

    def test_it_does_not_bring_a_spent_link_back(self, director, client):
        sent = opened(director) | {"name": "Dee"}
        dee = accepting(link := path_in(director.post("/directors", sent)))
        assert "Nothing was changed: Dee has been" in words(director.post("/directors", sent))
        assert [client.get(link).status_code, directs(dee)] == [403, True]

    def test_an_old_page_asks_before_it_withdraws_a_newer_invitation(self, director, client):
        old, newer = opened(director), invite(director)
        asked = director.post("/directors", old | {"name": "dee"})
        assert (asked.status_code, client.get(newer).status_code) == (422, 200)
        assert directs(accepting(path_in(director.post("/directors", form_fields(asked.text)))))
        assert client.get(newer).status_code == 403

    def test_an_old_page_may_invite_somebody_else(self, director):
        old = opened(director)
        invite(director)
        director.post("/directors", old | {"name": "Eve"})
        assert names() == ["director", "Dee", "Eve"]

    def test_removing_twice_is_harmless_but_an_old_page_cannot_undo_a_return(self, director):
        invite(director)
        sent = {"page": opened(director)["page"], "remove": account("Dee").pk}
        assert [director.post("/directors", sent).status_code for _ in range(2)] == [302, 302]
        assert names() == ["director"]
        dee = accepting(invite(director))
        assert "To remove them anyway" in words(director.post("/directors", sent))
        assert directs(dee)


class TestPasswords:
    def test_saving_and_signing_in_twice_are_harmless(self, director, client):
        for _ in range(2):
            choose_password(director)
        for _ in range(2):
            assert client.post("/sign-in", {"password": PASSWORD}).status_code == 302
        assert [directs(director), directs(client)] == [True, True]

    def test_a_page_opened_before_the_password_changed_cannot_change_it(self, director, client):
        client.force_login(directors.first_director())
        choose_password(director)
        typed = dict.fromkeys(("new_password1", "new_password2"), "river-rat-77")
        assert client.post("/account/password", typed).url.startswith("/sign-in")
        assert signs_in("director")

    def test_a_sign_in_page_from_before_there_was_a_second_director_asks_who(
        self, time_machine, director, client
    ):
        time_machine.move_to(EVENING)
        choose_password(director)
        old = form_fields(client.get("/sign-in").text)
        directors.invite("Dee")
        asked = client.post("/sign-in", old | {"password": PASSWORD})
        assert list(asked.context["form"].errors) == ["name"]
