"""The invitation's text and calendar file, and mailing them through a real mail server."""

from datetime import UTC, date, datetime, time

import pytest
from icalendar import Calendar

from players.models import Player
from records import invitation, job_runner
from tests.editing import Page
from tests.pages import words
from tournaments.models import Job, Tournament


@pytest.fixture
def night(make_night):
    """It is planned for after Athens has changed to summer time."""
    night = make_night(
        "",
        start=False,
        planned_date=date(2026, 4, 3),
        planned_time=time(19, 30),
        venue="12 Mill Lane, Λάρισα; upstairs",
        offers={"late_entry": {"limit": 2}, "rebuy": {"offered": True, "price": 10_00}},
    )
    for name, reply in {"Bo": "yes", "Ann": "yes", "Cy": "yes", "Di": "maybe", "Ed": "no"}.items():
        night.invite(name, reply)
    return night


def calendar(client, night):
    return Calendar.from_ical(client.get(f"/t/{night.code}/console/invitation.ics").content)


def change(night, **columns):
    Tournament.objects.filter(pk=night.pk).update(**columns)


def test_the_text_has_the_plan_and_who_is_in(night):
    night.do("enter", name="Ann")
    assert invitation.as_text(night.tournament, "").splitlines() == [
        "Test night",
        "When: Friday 3 April 2026 at 19:30",
        "Where: 12 Mill Lane, Λάρισα; upstairs",
        "Buy-in: $20, for 1,000 chips",
        "Rebuy: $10, for 1,000 chips",
        "There is room for 2 players.",
        "",
        "In so far (2): Ann, Bo",
        "Maybe (1): Di",
        "Reserves (1): Cy",
    ]


@pytest.mark.parametrize("may_reply", [True, False])
@pytest.mark.parametrize("address", ["https://poker.example.org", "http://192.168.1.9:8000"])
def test_the_link_needs_a_public_address_and_the_hosts_consent(
    director, night, settings, address, may_reply
):
    settings.PUBLIC_URL, settings.IS_PUBLIC = address, address.startswith("https")
    change(night, guests_may_reply=may_reply)
    text = director.get(f"/t/{night.code}/console/invitation").context["text"]
    for content in (text, calendar(director, night).events[0]["description"]):
        assert (f"{address}/t/{night.code}/" in content) == (may_reply and settings.IS_PUBLIC)


def test_the_calendar_file_has_the_moment_and_its_zone(director, night):
    file = calendar(director, night)
    (event,) = file.events
    assert event.start == datetime(2026, 4, 3, 16, 30, tzinfo=UTC)
    assert (event["summary"], event["location"]) == ("Test night", night.tournament.venue)
    own_zone = file.timezones[0].to_tz(lookup_tzid=False)
    assert event.start.replace(tzinfo=own_zone) == event.start


def test_with_no_time_it_takes_the_day(director, night):
    change(night, planned_time=None)
    (event,) = calendar(director, night).events
    assert (event.start, event.end) == (date(2026, 4, 3), date(2026, 4, 4))


def test_with_no_date_there_is_no_file(director, make_night):
    night = make_night(start=False)
    assert "Save the calendar" not in director.get(f"/t/{night.code}/console/invitation").text
    assert "has no date yet" in words(director.get(f"/t/{night.code}/console/invitation.ics"))


def test_a_change_and_its_undo_each_update_the_same_event(director, night, make_night):
    events = calendar(director, night).events
    Page(director, "plan", night).save(planned_time="20:00")
    events += calendar(director, night).events
    night.undo(night.tournament.commands.latest("sequence"))
    events += calendar(director, night).events
    assert [event.start.hour for event in events] == [19, 20, 19]
    assert events[0].sequence < events[1].sequence < events[2].sequence
    other = make_night("", start=False, seed=1, planned_date=date(2026, 4, 3))
    assert len({event.uid for event in events + calendar(director, other).events}) == 2


def mail(director, night):
    page = director.post(f"/t/{night.code}/console/invitation/mail").url
    job_runner.perform(Job.objects.latest("pk").pk)
    return words(director.get(page))


def give_addresses(**mailboxes):
    for name, mailbox in mailboxes.items():
        Player.objects.filter(name=name).update(email=f"{mailbox}@example.com")


def test_each_guest_gets_it_once(director, night, inbox):
    give_addresses(Bo="bo", Ann="nobody", Cy="cy")
    assert "Not done: Ann Refused for nobody@example.com" in mail(director, night)
    Job.objects.update(status=Job.Status.QUEUED)
    job_runner.perform(Job.objects.get().pk)
    night.invite("Flo")
    give_addresses(Ann="ann", Flo="flo")
    assert "Mail it to 2 guests" in words(director.get(f"/t/{night.code}/console/invitation"))
    mail(director, night)
    mail(director, night)
    assert [message["To"] for message in inbox] == [
        f"{name}@example.com" for name in ("bo", "cy", "ann", "flo")
    ]
    assert "Where: 12 Mill Lane, Λάρισα" in inbox[0].get_body().get_content()
    (file,) = inbox[0].iter_attachments()
    assert Calendar.from_ical(file.get_content()).events[0].start == night.tournament.planned_start


def test_the_hosts_text_adds_no_header_and_no_property(director, night, inbox):
    change(night, name="Poker\r\nBcc: spy@example.com", venue="Here\r\nATTENDEE:spy@example.com")
    give_addresses(Bo="bo")
    mail(director, night)
    (message,) = inbox
    assert (message["Subject"], message["Bcc"]) == ("Invitation: Poker Bcc: spy@example.com", None)
    assert "ATTENDEE" not in calendar(director, night).events[0]


def test_nothing_is_mailed_where_mail_is_not_set_up(director, night):
    assert "By mail" not in director.get(f"/t/{night.code}/console/invitation").text
    assert director.post(f"/t/{night.code}/console/invitation/mail").status_code == 404


def test_somebody_who_has_said_no_is_not_mailed_unless_they_change_their_mind(
    director, night, inbox
):
    give_addresses(Di="di", Ed="ed")
    mail(director, night)
    assert [message["To"] for message in inbox] == ["di@example.com"]
    night.invite("Ed", "maybe")
    mail(director, night)
    assert [message["To"] for message in inbox[1:]] == ["ed@example.com"]


@pytest.mark.parametrize(
    ("columns", "limit"),
    [({}, "19:30"), ({"early_until": "19:15"}, "19:15"), ({"planned_time": None}, "the start")],
)
def test_it_offers_the_bonus_for_being_early(night, columns, limit):
    change(night, early_bonus=1_500, **columns)
    assert f"Arrive before {limit} for 1,500 more chips." in invitation.as_text(
        night.tournament, ""
    )
