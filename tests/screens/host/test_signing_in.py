import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from common import tokens
from tournaments.access import api_tokens, directors, sign_in_links
from tournaments.models import ApiToken, SignInLink

pytestmark = pytest.mark.django_db


def link(hours=1):
    expires = timezone.now() + timedelta(hours=hours)
    return sign_in_links.issue_sign_in_link(directors.first_director(), expires=expires)


def is_signed_in(client):
    return client.get("/new").status_code == 200


def test_a_link_works_once(client):
    path = link()
    assert client.get(path).url == "/"
    assert is_signed_in(client)
    assert client.get(path).url == "/"
    second = Client()
    assert "has been used" in second.get(path).text
    assert not is_signed_in(second)


def test_a_link_runs_out(client):
    assert client.get(link(hours=-1)).status_code == 403


@pytest.mark.parametrize("guess", ["", "director", "password", "!"])
def test_there_is_no_default_password(client, guess):
    directors.first_director()
    client.post("/sign-in", {"password": guess})
    assert not is_signed_in(client)


def test_a_password_signs_in_another_device(director, client):
    secret = "ace high flush"
    director.post("/account/password", {"new_password1": secret, "new_password2": secret})
    assert is_signed_in(director)
    assert "not the director" in client.post("/sign-in", {"password": "wrong"}).text
    assert client.post("/sign-in?next=//elsewhere.test/", {"password": secret}).url == "/"
    assert is_signed_in(client)
    client.post("/sign-out")
    assert not is_signed_in(client)


def test_a_code_on_the_laptop_leads_a_phone_to_the_home_network(director, client, settings):
    settings.PUBLIC_URL = "http://poker.test:8000"
    shown = director.get("/account/device", headers={"host": "127.0.0.1"}).context["link"]
    assert shown.startswith("http://poker.test:8000/in/")
    client.post(shown.removeprefix(settings.PUBLIC_URL))
    assert is_signed_in(client)


def test_secrets_are_stored_only_as_digests():
    secrets = [link().rpartition("/")[2], api_tokens.issue_api_token(directors.first_director())]
    stored = str([*SignInLink.objects.values(), *ApiToken.objects.values()])
    assert not any(secret in stored for secret in secrets)
    assert all(tokens.digest(secret) in stored for secret in secrets)


def test_a_new_link_leaves_the_forms_in_open_tabs_good(director):
    token = director.get("/new").cookies["shuffleup_csrf"].value
    director.get(link())
    assert director.cookies["shuffleup_csrf"].value == token


def test_a_signed_out_console_is_told_so_and_does_not_just_look_offline(client, night):
    headers = {"Accept": "text/event-stream"}
    assert "withdrawn" in client.get(f"/t/{night.code}/console/live/floor", headers=headers).text


def test_the_hosts_phone_lands_on_the_floor(director, client, night):
    sheet = director.post(f"/t/{night.code}/console/link/phone")
    link = re.search(r'class="address">(.+?)<', sheet.text)[1]
    assert client.post(link, follow=True).redirect_chain == [(f"/t/{night.code}/console/", 302)]
