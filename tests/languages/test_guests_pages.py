"""What guests read on their phones and in the invitation, and what they answer."""

from datetime import date, time

import icalendar
import pytest
from django.utils import timezone

from poker.files.rosters.answers import clear_answer
from records import invitation
from tests.editing import Page
from tests.pages import tap, words
from tournaments import rulebook
from tournaments.models import House


def test_default_rules_are_translated_and_edited_ones_are_not(client, director, night):
    def rules():
        return words(client.get(f"/t/{night.code}/watch/rules"))

    assert Page(director, "../rules", night).save(**{"form-1-text": "Close"})
    stored, english = rulebook.rows(night.tournament), rules()
    night.do("set_language", language="de")
    assert "bis die Hand vorbei ist. 15 Minuten 2 Close 15 Minuten 3 Karten im Muck" in rules()
    night.do("set_language", language="en")
    assert (rulebook.rows(night.tournament), rules()) == (stored, english)


def test_a_phone_is_refused_in_the_nights_language_and_the_log_stays_english(
    client, director, night
):
    night.do("set_language", language="fr")
    assert "Trouve d’abord ton siège" in words(tap(client, night, "call"))
    assert words(tap(client, night, "call", entry=night.entry("Bo").pk)) == (
        "Bo appelle le directeur"
    )
    assert "Bo calls the director" in words(director.get(f"/t/{night.code}/console/log"))


@pytest.mark.parametrize("name", [" ", "x" * 61])
def test_a_reply_with_no_usable_name(client, make_night, name):
    night = make_night(start=False, guests_may_reply=True)
    night.do("set_language", language="es")
    answer = tap(client, night, "reply", name=name, says="yes")
    assert words(answer) == "Escribe tu nombre, con 60 letras como máximo."


def test_a_wrong_address_is_explained_in_the_houses_language(client, director, night):
    House.objects.update(language="pt")
    assert "Essa página não existe" in words(client.get("/t/ZZZZZ/"))
    assert '<html lang="pt-br"' in client.get("/watch").text
    assert "There is no such page" in words(director.get("/t/ZZZZZ/"))


def test_the_invitation(make_night):
    plan = {"planned_date": date(2026, 4, 3), "planned_time": time(19, 30), "venue": "Keller"}
    night = make_night("Ann Bo", start=False, buy_in=12_50, currency="EUR", **plan)
    night.invite("Cy", "maybe")
    night.do("set_language", language="de")
    terms = ["Buy-in: 12,50\xa0€ für 1.000 Chips", "Rebuy: 12,50\xa0€ für 1.000 Chips"]
    assert invitation.as_text(night.tournament, "LINK").splitlines() == [
        *("Test night", "Wann: Freitag, 3. April 2026 um 19:30", "Wo: Keller", *terms),
        *("", "Dabei (2): Ann, Bo", "Vielleicht (1): Cy", "", "Sag Bescheid, ob du kommst: LINK"),
    ]
    assert invitation.subject(night.tournament) == "Einladung: Test night"
    file = invitation.as_calendar(night.tournament, "", timezone.now())
    assert icalendar.Calendar.from_ical(file).events[0]["description"].splitlines() == terms


@pytest.mark.parametrize(
    ("answer", "messages"),
    [
        ("yes", "Ja!|ja klar|bin dabei|Ich komme|sí|Sí, voy|Me apunto|oui|Je viens|sim|Eu vou"),
        ("no", "nein|Ich kann nicht|komme leider nicht|No puedo ir|Je ne viens pas|Não posso ir"),
        ("maybe", "vielleicht|quizá|peut-être|talvez"),
        ("unclear", "ja, aber später|komme später|si puedo|voy a ver|no sé|pas sûr|não sei"),
    ],
)
def test_a_chats_answers_are_understood_or_asked_about(answer, messages):
    said = messages.split("|")
    assert {text: clear_answer(text) for text in said} == dict.fromkeys(said, answer)
