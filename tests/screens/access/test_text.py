"""Markup and line breaks in a name stay text."""

import json
import re
from email import message_from_bytes, policy

from players.models import Player
from records import job_runner
from tests.pages import form_fields
from tests.screens.access.routes import is_html, tags
from tournaments.models import Job, Tournament

BREAKS = "\r\nBcc: evil@example.com\n\nevent: withdrawn\u2028\x85<evil>"
AS_ONE_LINE = "Bcc: evil@example.com event: withdrawn <evil>"


def snapshot(response):
    """A stream's one event, which has to be a single line of data."""
    line, blank = response.text.splitlines()
    assert (line[:6], blank) == ("data: ", "")
    return json.loads(line[6:])


def injected(page):
    return [tag for tag, has in tags(page) if tag == "evil" or "evil" in has]


def test_markup_stays_text_on_every_page_and_in_every_stream(walk):
    showing = set()
    for path, response in walk.items():
        if is_html(response):
            page = response.text
        elif response["Content-Type"] == "text/event-stream":
            page = snapshot(response).get("html", "")
        else:
            assert response["X-Content-Type-Options"] == "nosniff", path
            continue
        assert injected(page) == [], path
        if "&lt;evil&gt;&amp;lt;" in page:
            showing.add(re.sub(r"^/t/\w+", "", path))
    assert showing >= {"/", "/directors", "/league/FRIDAY", "/console/log", "/table/1/live"}


def test_line_breaks_typed_into_a_name_become_spaces(director, night):
    night.do("rename", "Ann", name=f"Ann{BREAKS}")
    night.do("enter", name=f"Ed{BREAKS}")
    director.post(f"/players/{night.entry('Bo').player_id}", {"name": f"Bo{BREAKS}"})
    url = f"/t/{night.code}/console/settings"
    director.post(url, form_fields(director.get(url).text) | {"name": f"Night{BREAKS}"})
    state = night.state()
    assert {state["name"], *(entry["name"] for entry in state["entries"])} == {
        *(f"{name} {AS_ONE_LINE}" for name in ("Night", "Ann", "Bo", "Ed")),
        *("Cy", "Di"),
    }


def test_a_line_break_that_reached_the_database_cannot_end_an_event(director, night):
    Tournament.objects.update(name=f"Night{BREAKS}")
    Player.objects.filter(name="Ann").update(name=f"Ann{BREAKS}")
    for page in ("live", "live/players", "console/live/room", "table/1/live"):
        content = snapshot(director.get(f"/t/{night.code}/{page}"))
        assert "event: withdrawn" in str(content), page


def test_the_results_mail_is_plain_text_under_a_one_line_subject(
    director, make_night, settings, mailoutbox
):
    settings.SENDS_MAIL = True
    night = make_night("Ann Bo")
    url = f"/t/{night.code}/console/settings"
    director.post(url, form_fields(director.get(url).text) | {"name": f"Night{BREAKS}"})
    player = {"name": f"Ann{BREAKS}", "email": "ann@example.com"}
    director.post(f"/players/{night.entry('Ann').player_id}", player)
    night.do("bust", "Bo")
    director.post(f"/t/{night.code}/results/mail")
    job_runner.perform(Job.objects.get(kind="mail").pk)
    [sent] = mailoutbox
    message = message_from_bytes(sent.message().as_bytes(), policy=policy.default)
    assert (sent.recipients(), message["Bcc"]) == (["ann@example.com"], None)
    assert message["Subject"] == f"Results: Night {AS_ONE_LINE}"
    assert message.get_content_type() == "text/plain"
    assert f"\n1st Ann {AS_ONE_LINE} (" in message.get_content()
