"""Paste replies, through its preview."""

import re

import pytest

from players.models import Player
from tests.pages import form_fields, words

LIST = "Friday poker\n1. Ed\n2. Keith - maybe\n3. Flo\nReserves:\n1. Gus\n2. Hal"


def chat(*messages):
    return "\n".join(f"[12/03/2026, 18:{n:02}] {text}" for n, text in enumerate(messages))


class Preview:
    def __init__(self, client, night, text):
        self.client, self.address = client, f"/t/{night.code}/console/replies"
        self.page = client.post(self.address, {"pasted": text})
        self.words = words(self.page)
        self.fields = form_fields(self.page.text.split('id="grid-result"')[1])

    def choose(self, shown, **typed):
        names = (n for n, value in self.fields.items() if value == shown and n.endswith("-name"))
        prefix = max(names).removesuffix("name")
        self.fields |= {prefix + name: value for name, value in typed.items()}
        return self

    def save(self):
        return words(self.client.post(self.address, self.fields, follow=True))


@pytest.fixture
def night(make_night):
    return make_night(start=False, offers={"late_entry": {"limit": 6}})


@pytest.fixture
def paste(director, night):
    return lambda text: Preview(director, night, text)


def test_a_list_is_previewed_saved_and_undone_whole(night, paste):
    preview = paste(LIST)
    assert re.findall(r"New: (\w+)", preview.words) == ["yes", "maybe", "yes", "reserve", "reserve"]
    assert "question" not in preview.words
    assert (night.replies(), Player.objects.count()) == ({}, 4)

    assert "The guest list is updated: 2 yes, 1 maybe and 2 in reserve" in preview.save()
    assert night.reserves() == ["Gus", "Hal"]
    saved = night.replies()
    night.undo(night.tournament.commands.latest("sequence"))
    assert night.replies() == {}
    paste(LIST).save()
    assert night.replies() == saved


def test_pasting_again_keeps_whatever_has_happened_since(night, paste):
    paste(f"{LIST}\n3. Ivy").save()
    night.invite("Ed", "no")
    night.do("change_reply", guest=night.guest("Keith").pk, reply="removed")
    night.do("move_reserve", guest=night.guest("Ivy").pk, number=1)
    before = night.replies()
    again = paste(f"{LIST}\n3. Ivy")
    assert "There is nothing new" in again.words
    assert "No change: no, since this reply was pasted before" in again.words
    assert "No reply has changed" in again.save()
    assert (night.replies(), night.reserves()) == (before, ["Ivy", "Hal"])
    assert before["Gus"] == "yes"


def test_a_longer_chat_changes_only_what_is_new(night, paste):
    start = ("Ed: I'm in", "Flo: yes", "Keith: maybe", "Gus: count me in")
    first = paste(chat(*start))
    assert "New: reserve, because the field is full" in first.words
    first.save()
    later = paste(chat(*start, "Keith: yes", "Ed: can't make it", "Ann: can't make it"))
    assert "Yes → no" in later.words
    assert "Maybe → reserve, because the field is full" in later.words
    assert "Moving up from the reserves: Gus" in later.words
    assert "No change: already here" in later.words
    assert "Gus moves up from the reserves" in later.save()
    assert night.replies() == {"Ed": "no", "Flo": "yes", "Keith": "reserve", "Gus": "yes"}


def test_a_second_yes_after_the_host_recorded_a_no_is_asked_about(night, paste):
    paste(chat("Ed: I'm in", "Flo: yes")).save()
    night.invite("Ed", "no")
    later = paste(chat("Ed: I'm in", "Flo: yes", "Ed: I'm in"))
    assert "Is Ed coming?" in later.words
    later.save()
    assert night.replies() == {"Ed": "no", "Flo": "yes"}


def test_an_unclear_message_is_asked_about_once(night, paste):
    messages = ("Ed: I'm in", "Flo: what time?", "Gus: what time?")
    preview = paste(chat(*messages))
    assert "Is Flo coming?" in preview.words
    preview.choose("Flo", reply="maybe").save()
    assert night.replies() == {"Ed": "yes", "Flo": "maybe"}
    assert "Is Flo coming?" not in paste(chat(*messages)).words
    later = paste(chat(*messages, "Flo: is there parking?"))
    assert "Is Flo coming?" in later.words
    later.save()
    assert night.replies() == {"Ed": "yes", "Flo": "maybe"}


def test_the_host_s_corrections_are_remembered(night, paste):
    text = chat("Ed: I'm in", "+44 7700 900123: I'm in", "Big Al: I'm in", "Spam: I'm in")
    assert "This is a telephone number" in paste(text).save()
    preview = paste(text).choose("+44 7700 900123", name="Keith").choose("Big Al", name="Alan")
    preview.choose("Ed", reply="maybe").choose("Spam", reply="").save()
    paste(text).save()
    assert night.replies() == {"Ed": "maybe", "Keith": "yes", "Alan": "yes"}


def test_a_name_that_is_like_a_guest_s_is_offered_as_theirs(night, paste):
    night.invite("Milo Kay", "none")
    night.invite("Zoë", "none")
    preview = paste("Milo K\nZOE")
    assert "This is Milo Kay" in preview.words
    preview.choose("Milo K", same="on").save()
    paste("Milo K\nZOE").save()
    assert night.replies() == {"Milo Kay": "yes", "Zoë": "yes"}


def test_a_name_that_is_listed_twice_is_asked_about(night, paste):
    preview = paste("Ed\nFlo - maybe\nEd")
    assert "Ed is listed twice" in preview.words
    assert "Ed has two replies" in preview.choose("Ed", reply="yes").save()
    preview.choose("Ed", name="Ed B").save()
    assert "nothing new" in paste("Ed\nFlo - maybe\nEd").words
    assert night.replies() == {"Ed": "yes", "Flo": "maybe", "Ed B": "yes"}


def test_a_first_paste_asks_before_it_takes_a_promoted_reserve_s_place(night, paste):
    night.do("invite_many", names="Ed, Flo, Gus", reply="yes")
    night.invite("Ed", "no")
    preview = paste("Flo\nKeith - maybe\nReserves:\nGus")
    assert "Gus has moved up from the reserves" in preview.words
    preview.save()
    assert night.replies()["Gus"] == "yes"


def test_a_reply_that_changed_during_the_preview_is_not_overwritten(night, paste):
    preview = paste(LIST)
    night.invite("Ed", "no")
    assert "Ed’s reply has changed since this page was shown" in preview.save()
    assert night.replies() == {"Ed": "no"}


def test_a_list_with_replies_in_add_guests_opens_the_preview(night, director):
    console, ivy = f"/t/{night.code}/console/", Player.objects.create(name="Ivy", key="ivy")
    sent = director.post(f"{console}do/invite_many", {"names": LIST, "ask": 1})
    assert f"{console}replies" in sent.headers["HX-Trigger"]
    assert night.replies() == {}
    assert (
        'value="Ivy"'
        in director.post(f"{console}replies", {"pasted": LIST, "players": ivy.pk}).text
    )


def test_a_spreadsheet_gives_answers_and_addresses(night, paste):
    preview = paste("Name,Email,Coming\nEd,ed@example.org,yes\nFlo,,no")
    assert 'id="grid"' in preview.page.text
    preview.save()
    assert night.replies() == {"Ed": "yes", "Flo": "no"}
    assert night.guest("Ed").player.email == "ed@example.org"


def test_later_chatter_does_not_hide_a_clear_answer(night, paste):
    messages = ("Uma: I'm in", "Vic: can't make it", "Uma: what time?", "Vic: lol", "Uma: ha")
    preview = paste(chat(*messages))
    assert "New: yes" in preview.words
    assert re.search(r"Uma: ha .*Uma: I'm in\". Is Uma coming\?", preview.words)
    assert "Undo" in preview.save()
    assert night.replies() == {"Uma": "yes", "Vic": "no"}
    assert "nothing new" in paste(chat(*messages)).words
    assert "Is Uma coming?" in paste(chat(*messages, "Uma: something has come up")).words


def test_chatter_does_not_hide_a_place_on_a_list_that_was_passed_round(night, paste):
    paste(chat("Ed: 1. Ed\n2. Uma", "Uma: what time?")).save()
    assert night.replies() == {"Ed": "yes", "Uma": "yes"}


def test_last_week_s_answer_is_not_preselected(night, paste):
    paste("[13/03/2026, 18:00] Uma: I'm in\n[21/03/2026, 18:00] Uma: what time?").save()
    assert night.replies() == {}


@pytest.mark.parametrize("is_pasted_first", [True, False])
def test_an_older_paste_does_not_reverse_the_host_s_change(night, paste, is_pasted_first):
    older = ("Wren: count me in", "Gus: maybe")
    if is_pasted_first:
        paste(chat(*older)).save()
    paste(chat(*older, "Wren: no problem", "Gus: yes")).save()
    night.invite("Wren", "no")
    night.invite("Gus", "no")
    preview = paste(chat(*older))
    assert "Is Gus coming?" in preview.words
    preview.save()
    assert night.replies() == {"Wren": "no", "Gus": "no"}


def test_a_message_that_a_later_paste_replaced_is_only_a_question(night, paste):
    paste(chat("Orla: I'm in")).save()
    paste(chat("Orla: I'm in", "Orla: I'm out")).save()
    preview = paste(chat("Orla: I'm in"))
    assert "Is Orla coming?" in preview.words
    preview.save()
    assert night.replies() == {"Orla": "no"}


def test_senders_who_differ_only_by_accents_are_one_person(night, paste):
    paste(chat("José: 👍")).save()
    paste(chat("José: 👍", "Jose: out")).save()
    assert night.replies() == {"José": "no"}
