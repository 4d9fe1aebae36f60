"""Mailing the results, through a real mail server."""

import socket

import pytest

from players.models import Player
from records import job_runner
from tests.pages import words
from tests.plays import LADDER, finish
from tournaments.models import Job


@pytest.fixture
def night(make_night):
    return finish(make_night(ladder=LADDER), "Di", "Cy", "Bo")


class TestMail:
    def mail(self, director, night):
        page = director.post(f"/t/{night.code}/results/mail").url
        job_runner.perform(Job.objects.latest("pk").pk)
        return words(director.get(page))

    def test_each_player_gets_it_once_and_a_refusal_stops_nobody_else(self, director, night, inbox):
        for name, address in (("Ann", "ann"), ("Bo", "nobody"), ("Cy", "cy")):
            Player.objects.filter(name=name).update(email=f"{address}@example.com")
        refusal = "Not done: Bo Refused for nobody@example.com: No such mailbox (code 550). "
        assert refusal in self.mail(director, night)
        Player.objects.filter(name="Bo").update(email="bo@example.com")
        self.mail(director, night)
        self.mail(director, night)
        assert [message["To"] for message in inbox] == [
            f"{n}@example.com" for n in ("ann", "cy", "bo")
        ]
        assert "1st Ann ($50" in inbox[0].get_content()

    def test_it_is_in_the_night_s_language_and_the_report_is_in_english(
        self, director, night, inbox
    ):
        night.do("set_language", language="fr")
        Player.objects.filter(name="Ann").update(email="ann@example.com")
        assert "Ann Sent." in self.mail(director, night)
        assert inbox[0]["Subject"] == "Résultats\xa0: Test night"
        assert inbox[0].get_content().splitlines()[:4] == [
            "Test night, 6 mars 2026",
            "4 joueurs, 80\xa0$US de gains",
            "",
            "1er Ann (50\xa0$US)",
        ]

    def test_a_server_that_is_down_fails_visibly_and_costs_nobody_their_copy(
        self, director, night, inbox, settings
    ):
        Player.objects.update(email="all@example.com")
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            port, settings.EMAIL_PORT = settings.EMAIL_PORT, closed.getsockname()[1]
            assert "could not be used: Connection refused." in self.mail(director, night)
        settings.EMAIL_PORT = port
        self.mail(director, night)
        assert len(inbox) == 4

    @pytest.mark.parametrize(
        ("address", "cause"),
        [("full@example.com", "Mailbox full (code 552)."), ("a@b@", "that address, or the")],
    )
    def test_other_refusals_are_in_words_too(self, director, night, inbox, address, cause):
        Player.objects.filter(name="Bo").update(email=address)
        assert f"Bo Refused for {address}: {cause}" in self.mail(director, night)

    def test_a_second_tap_leads_to_the_first_ones_report(self, director, night, inbox):
        Player.objects.update(email="all@example.com")
        first = director.post(f"/t/{night.code}/results/mail").url
        assert director.post(f"/t/{night.code}/results/mail").url == first
        assert "Finished. 4 of 4" in self.mail(director, night)
        assert director.post(f"/t/{night.code}/results/mail").url == first
        assert len(inbox) == 4

    def test_a_page_from_before_the_night_was_reopened_mails_nothing(self, director, night, inbox):
        night.undo(night.tournament.commands.latest("sequence"))
        assert "has been reopened" in words(director.post(f"/t/{night.code}/results/mail"))
        assert not Job.objects.filter(kind="mail").exists()
