"""Replies and arrivals from the players' page, and the host's answer to those that wait."""

import json
import uuid
from datetime import date, time

import pytest
from django.test import Client

from common import transactions
from floor import log_sentences
from floor.entries.phone_replies import MOST_STRANGERS
from players.guests import guest_list, guest_messages
from players.models import GuestMessage, Player
from players.money import cash_box
from poker.refusal import Refusal
from records import deletion, erasure
from tests.consoles import Person
from tests.pages import words
from tests.players.debts.weeks import Weeks
from tests.plays import finish
from tournaments.models import Tournament

DAY = 24 * 60


@pytest.fixture
def night(make_night):
    """It is planned for tomorrow, with places for Ann, Bo and two more."""
    night = make_night(
        "Ann Bo",
        start=False,
        guests_may_reply=True,
        planned_date=date(2026, 3, 7),
        offers={"late_entry": {"limit": 4, "until": 1}},
    )
    for name in ("Cy", "Zoë", "Ed", "Flo"):
        night.do("invite", name=name)
    return night


def send(night, name, says, address="192.0.2.1"):
    headers, data = {"Idempotency-Key": uuid.uuid4().hex}, {"name": name, "says": says}
    return words(Client(REMOTE_ADDR=address).post(f"/t/{night.code}/reply", data, headers=headers))


def replies(night):
    return {guest.name: guest.reply for guest in guest_list.of(night.tournament)}


def waiting(night):
    return [(message.name, message.says) for message in guest_messages.waiting(night.tournament)]


def answer(night, kind, **arguments):
    return night.do(kind, message=guest_messages.waiting(night.tournament)[0].pk, **arguments)


class TestAListedGuest:
    def test_a_reply_counts_at_once_and_a_reserve_is_told_so(self, night):
        assert send(night, "cy", "yes") == "Thank you, Cy. You have a place."
        send(night, "ZOE", "yes")
        assert "reserve number 1" in send(night, "Ed", "yes")
        assert "reserve number 2" in send(night, "Flo", "yes")
        assert "reserve number 1" in send(night, "Ed", "yes")
        assert send(night, "Cy", "no") == "Thank you, Cy. The host knows that you can’t come."
        assert replies(night) == {"Cy": "no", "Zoë": "yes", "Ed": "yes", "Flo": "reserve"}
        assert waiting(night) == []

        night.do("undo", command=night.tournament.sequence)
        assert replies(night) == {"Cy": "yes", "Zoë": "yes", "Ed": "reserve", "Flo": "reserve"}

    def test_a_reserve_cannot_take_a_place_that_the_host_is_keeping(self, night):
        night.do("invite", name="Ed", reply="reserve")
        assert "reserve number 1" in send(night, "Ed", "yes")

    def test_an_arrival_waits_for_the_host(self, night):
        assert "not today" in send(night, "Cy", "here")
        night.wait(DAY)
        for _ in range(2):
            assert "will give you a seat" in send(night, "Cy", "here")
        assert (waiting(night), night.totals().entries) == ([("Cy", "here")], 2)
        host = Person(night)
        assert "Cy is here. Dismiss" in words(host.client.get(host.console))

        accepted = answer(night, "accept_arrival")
        assert "Paid $20 in cash" in log_sentences.sentence(accepted)
        assert (waiting(night), "Cy" in night.chairs()) == ([], True)
        assert "Cy is already here" in send(night, "Cy", "no")
        night.undo(accepted)
        assert (waiting(night), night.totals().entries) == ([("Cy", "here")], 2)

    def test_an_arrival_goes_when_the_host_checks_them_in_or_they_take_it_back(self, night):
        night.wait(DAY)
        for name in ("Cy", "Ed", "Kim"):
            send(night, name, "here")
        night.do("check_in", guest=guest_list.of(night.tournament).get(player__name="Cy").pk)
        send(night, "Ed", "no")
        night.do("walk_in", name="kim")
        assert waiting(night) == []

    def test_a_night_that_starts_after_midnight_has_arrivals_before_it(self, night):
        Tournament.objects.filter(pk=night.pk).update(planned_time=time(0, 15))
        assert "not today" in send(night, "Cy", "here")
        night.wait(3 * 60)
        assert "will give you a seat" in send(night, "Cy", "here")


class TestANameThatIsNotListed:
    def test_it_waits_once_and_is_neither_on_the_roster_nor_in_the_journal(self, night):
        assert "no place until the host adds you" in send(night, "Renée", "yes")
        send(night, "renee", "no")
        send(night, "Renée", "yes")
        assert waiting(night) == [("Renée", "yes")]
        assert Player.objects.count() == 6
        assert "Ren" not in json.dumps([row.details for row in night.tournament.commands.all()])

        accepted = answer(night, "accept_reply")
        assert (replies(night)["Renée"], GuestMessage.objects.count()) == ("yes", 0)
        night.undo(accepted)
        assert ("Renée" in replies(night), waiting(night)) == (False, [("Renée", "yes")])
        answer(night, "dismiss_message")
        assert not GuestMessage.objects.exists()

    def test_it_can_be_let_in_on_credit_after_the_start(self, night):
        night.do("start")
        send(night, "Kim", "here")
        with pytest.raises(Refusal, match="Check them in instead"):
            answer(night, "accept_reply")
        answer(night, "accept_arrival", on_credit=True)
        assert cash_box.unpaid(night.tournament) == {night.entry("Kim").player_id: 20_00}

    def test_only_so_many_wait_and_they_do_not_shut_out_the_guests(self, night):
        night.wait(DAY)
        for number in range(MOST_STRANGERS):
            send(night, f"Stranger {number}", "yes")
        assert "Too many names are waiting" in send(night, "One more", "yes")
        assert "will give you a seat" in send(night, "Cy", "here")
        assert len(waiting(night)) == MOST_STRANGERS + 1

    def test_the_page_tells_nothing_about_the_roster(self, make_night, night):
        make_night("Regular Other", seed=1)
        Player.objects.update(email="secret@example.org")
        assert send(night, "regular", "yes") == send(night, "Nobody", "yes")
        sheet = Client().get(f"/t/{night.code}/reply/yes")
        assert "Cy Ed Flo Zoë Not listed?" in words(sheet)
        pages = sheet.text + Client().get(f"/t/{night.code}/").text
        assert [text for text in ("egular", "Nobody", "secret@") if text in pages] == []

    def test_a_name_stays_text(self, night):
        send(night, '<b>"Kim"</b>', "yes")
        host = Person(night)
        page = host.client.get(host.console).text
        assert ("&lt;b&gt;&quot;Kim" in page, '<b>"Kim' in page) == (True, False)

    def test_it_goes_with_erasure_with_the_end_and_with_the_night(
        self, make_night, night, settings, tmp_path
    ):
        settings.DATA_DIR = tmp_path
        other = make_night("Renée Other", seed=1, guests_may_reply=True)
        for name in ("renee", "Kim"):
            send(night, name, "yes")
        send(other, "Lee", "yes")
        with transactions.writing():
            erasure.erase(other.entry("Renée").player)
        finish(other, "Other")
        assert [message.name for message in GuestMessage.objects.all()] == ["Kim"]
        deletion.delete(night.tournament)
        assert not GuestMessage.objects.exists()


def test_nothing_is_offered_or_taken_unless_the_host_allows_it_and_entry_is_open(night):
    def offered():
        page = words(Client().get(f"/t/{night.code}/"))
        return [label for label in GuestMessage.Says.labels if str(label) in page]

    assert offered() == ["I’m coming", "I can’t come"]
    night.do("start")
    assert offered() == ["I’m coming", "I can’t come", "I’m here"]
    night.wait(21)
    assert (offered(), send(night, "Cy", "here")) == ([], "Entry has closed. Ask the host.")
    night.do("previous_level")
    Tournament.objects.filter(pk=night.pk).update(guests_may_reply=False)
    assert (offered(), "takes no replies" in send(night, "Cy", "yes")) == ([], True)
    assert "Zoë" not in Client().get(f"/t/{night.code}/reply/yes").text
    assert replies(night)["Cy"] == "none"


@pytest.mark.parametrize(("name", "says"), [("", "yes"), ("x" * 61, "yes"), ("Cy", "removed")])
def test_bad_input_changes_nothing(night, name, says):
    before = night.tournament.sequence
    assert send(night, name, says)
    assert night.tournament.sequence == before


def test_an_earlier_debt_shows_beside_an_arrival_but_only_to_the_host(make_night, time_machine):
    weeks = Weeks(make_night, time_machine)
    weeks.with_a_debt()
    night = weeks.next("Ann Bo", guests_may_reply=True)
    night.do("invite", name="Gus")
    seen = send(night, "Gus", "here") + Client().get(f"/t/{night.code}/reply/here").text
    assert ("Gus" in seen, "$20" in seen) == (True, False)
    host = Person(night)
    assert "Gus is here. Owes $20 from week 1" in words(host.client.get(host.console))
    toast = host.send("accept_arrival", host.look("", "accept_arrival"))
    assert "Not settled: Gus owes $20 from week 1" in words(toast)


def test_each_address_is_rate_limited(night):
    for _ in range(30):
        assert "Thank you" in send(night, "Cy", "no")
    assert "Too many replies" in send(night, "Cy", "yes")
    assert "Thank you" in send(night, "Ed", "yes", address="192.0.2.2")
    night.wait(6)
    assert "Thank you" in send(night, "Cy", "yes")
