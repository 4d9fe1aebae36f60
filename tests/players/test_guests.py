"""The guest list: inviting people, and their replies."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from floor import dispatch, undo_previews
from floor.log_sentences import sentence
from floor.planning.settings_commands import edit_settings
from players.guests import reserves
from players.models import Entry, Guest, Player
from poker.refusal import Refusal
from tests.pages import words
from tests.plays import finish
from tests.seeds import seeds
from tournaments.access import api_tokens, directors
from tournaments.commands import journal
from tournaments.commands.journal import Origin


@pytest.mark.parametrize("start", [False, True])
def test_a_guest_is_not_an_entry(make_night, start):
    night = make_night(start=start)
    before = night.state(), night.totals()
    assert night.say("invite", name="Zoë", reply="yes") == "Zoë is coming"
    assert night.replies() == {"Zoë": "yes"}
    assert (night.state(), night.totals()) == before


@pytest.mark.parametrize("typed", ["Mary-Zoë", "MARY-ZOE", " mary  zoe ", "MaryZoe"])
def test_inviting_somebody_again_changes_their_reply(night, typed):
    first = night.invite("Mary-Zoë", "maybe")
    assert night.invite(typed, "no") == first
    assert night.replies() == {"Mary-Zoë": "no"}
    assert Player.objects.count() == 5


def test_an_initial_is_not_the_end_of_a_name(night):
    assert night.invite("Dana") != night.invite("Dan A") == night.invite("dan a.")


def test_a_reply_that_is_left_out_is_kept(night):
    night.do("invite", name="Ed")
    assert night.replies() == {"Ed": "none"}
    night.invite("Ed", "Maybe")
    night.invite("Ed", "")
    assert night.replies() == {"Ed": "maybe"}
    night.invite("Ed", "none")
    assert night.replies() == {"Ed": "none"}


@pytest.mark.parametrize("reply", ["perhaps", "removed"])
def test_an_unknown_reply_is_refused(night, reply):
    with pytest.raises(Refusal, match="must be yes, maybe, no, reserve or none"):
        night.invite("Ed", reply)


def limited(make_night, limit=6, **settings):
    """Four have entered, Ed and Flo have the last places, and Gus and Hal are reserves."""
    night = make_night(offers={"late_entry": {"limit": limit}}, **{"start": False} | settings)
    for name in ("Ed", "Flo", "Gus", "Hal"):
        night.invite(name)
    return night


def reply(night, name, answer, **arguments):
    return night.do("change_reply", guest=night.guest(name).pk, reply=answer, **arguments)


def set_limit(night, limit):
    edit = partial(edit_settings, settings={"offers": {"late_entry": {"limit": limit}}})
    return journal.run(night.pk, "edit_settings", edit, origin=night.origin(), request=None)


def test_a_program_is_told_the_guest(night, client):
    token = api_tokens.issue_api_token(directors.first_director())

    def invite(**body):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": body["name"]}
        address = f"/t/{night.code}/commands/invite"
        return client.post(address, body, "application/json", headers=headers).json()

    first, again = invite(name="Ed", reply="maybe"), invite(name="ED", reply=None)
    assert first["guest"] == again["guest"] == night.guest("Ed").pk
    assert again["message"] == "Ed may come"
    assert "entry" not in first


def test_regulars_are_ticked_and_others_typed(make_night):
    make_night("Zoë Bo")
    night = make_night("", start=False)
    ticked = list(Player.objects.values_list("pk", flat=True))
    done = night.do("invite_many", players=ticked, names="zoe\nEd\nFlo", reply="yes")
    assert sentence(done) == "The guest list is updated: 4 yes"
    assert night.replies() == dict.fromkeys(["Bo", "Zoë", "Ed", "Flo"], "yes")
    night.undo(done)
    assert night.replies() == {}


def test_there_are_no_guests_with_a_head_count_or_after_the_end(make_night):
    with pytest.raises(Refusal, match="head count"):
        make_night("", heads=8).invite("Ed")
    with pytest.raises(Refusal, match="is over"):
        finish(make_night(), "Ann", "Bo", "Cy").invite("Ed")


def test_somebody_who_has_entered_takes_no_second_place_and_cannot_say_no(make_night):
    night = limited(make_night)
    assert night.say("invite", name="Ann", reply="yes") == "Ann is coming"
    with pytest.raises(Refusal, match="Ann is already here"):
        night.invite("Ann", "no")
    assert reserves.places(night.tournament) == (6, 6)


@pytest.mark.parametrize("start", [False, True])
def test_a_yes_beyond_the_limit_is_the_last_reserve(make_night, start):
    night = limited(make_night, start=start)
    night.invite("Ivy", "maybe")
    said = night.say("invite", name="Ivy", reply="yes")
    assert said == "The field is limited to 6 players, so Ivy is a reserve"
    night.invite("Gus")
    assert night.reserves() == ["Gus", "Hal", "Ivy"]


def test_the_host_may_let_a_reserve_in_beyond_the_limit(make_night):
    night = limited(make_night)
    with pytest.raises(Refusal, match="every place is taken"):
        reply(night, "Hal", "yes")
    assert sentence(reply(night, "Hal", "yes", override=True)) == "Hal is coming, by override"
    assert sentence(reply(night, "Ed", "no")) == "Ed is not coming"
    assert night.reserves() == ["Gus"]


def test_the_limit_holds_for_entering_before_the_start(make_night):
    night = make_night(offers={"late_entry": {"limit": 4}}, start=False)
    with pytest.raises(Refusal, match="limited to 4 players"):
        night.do("enter", name="Ed")
    night.do("enter", name="Ed", override=True)
    assert night.totals().entries == 5


@pytest.mark.parametrize("kind", ["enter", "walk_in"])
def test_a_place_is_kept_for_a_guest_who_said_yes(make_night, kind):
    night = limited(make_night)
    for name in ("Stranger", "Gus"):
        with pytest.raises(Refusal, match="kept for a guest who said yes"):
            night.do(kind, name=name)
    night.do(kind, name="Ed")
    assert "by override" in night.say(kind, name="Stranger", override=True)


DROPPING_OUT = {
    "no": lambda night: reply(night, "Ed", "no"),
    "maybe": lambda night: reply(night, "Ed", "maybe"),
    "reserve": lambda night: reply(night, "Ed", "reserve"),
    "removed": lambda night: reply(night, "Ed", "removed"),
    "refunded": lambda night: night.do("withdraw", "Ann"),
    "a higher limit": lambda night: set_limit(night, 7),
}


@pytest.mark.parametrize("way", DROPPING_OUT)
def test_the_first_reserve_moves_up_and_an_undo_sends_them_back(make_night, way):
    night = limited(make_night)
    night.invite("Ann")
    before = night.replies()
    done = DROPPING_OUT[way](night)
    assert sentence(done).endswith(". Gus moves up from the reserves")
    assert (night.replies()["Gus"], night.reserves()[0]) == ("yes", "Hal")
    taken, limit = reserves.places(night.tournament)
    assert taken == limit
    assert sentence(night.undo(done)).endswith(". Gus is a reserve again")
    assert (night.replies(), night.reserves()) == (before, ["Gus", "Hal"])


def test_the_preview_of_an_undo_names_the_guests(make_night):
    night = limited(make_night)
    dropped = reply(night, "Ed", "no")
    assert undo_previews.of_undo(night.tournament, dropped.sequence, night.origin()) == [
        ("Ed", "guest, no", "guest, yes"),
        ("Gus", "guest, yes", "guest, reserve"),
        ("The reserves", "Hal", "Gus, Hal"),
    ]


def test_lifting_the_limit_lets_every_reserve_in(make_night):
    night = limited(make_night)
    assert sentence(set_limit(night, None)).endswith("Gus and Hal move up from the reserves")


def test_a_lower_limit_takes_nobody_s_place(make_night):
    night = limited(make_night)
    before, lowered = night.replies(), set_limit(night, 5)
    assert sentence(lowered).endswith("6 players are in or coming, and the limit is 5")
    assert night.replies() == before
    night.undo(lowered)
    assert night.replies() == before


def test_without_a_limit_one_reserve_replaces_one_who_drops_out(night):
    night.do("invite_many", names="Gus, Hal", reply="reserve")
    night.invite("Ed")
    night.invite("Flo", "maybe")
    night.invite("Flo", "no")
    assert night.reserves() == ["Gus", "Hal"]
    night.invite("Ed", "no")
    assert night.reserves() == ["Hal"]


def test_nobody_moves_up_once_late_entry_has_closed(make_night):
    night = make_night(offers={"late_entry": {"limit": 5, "until": 1}})
    night.do("invite_many", names="Ed, Gus", reply="yes")
    night.wait(25)
    assert sentence(reply(night, "Ed", "no")) == "Ed is not coming"


def test_undoing_a_yes_gives_its_place_to_a_later_reserve(make_night):
    night = make_night(offers={"late_entry": {"limit": 5}})
    first = night.do("invite", name="Ed", reply="yes")
    night.invite("Gus")
    assert sentence(night.undo(first)) == "Undone: Ed is coming. Gus moves up from the reserves"
    assert night.replies() == {"Gus": "yes"}


def test_a_reserve_who_has_come_stays_when_the_drop_out_is_undone(make_night):
    night = limited(make_night)
    dropped = reply(night, "Ed", "no")
    night.do("enter", name="Gus")
    assert sentence(night.undo(dropped)).endswith("7 players are in or coming, and the limit is 6")


def test_an_undo_never_overwrites_what_happened_later(night):
    first = night.do("invite_many", names="Ed, Flo", reply="maybe")
    second = night.do("invite", name="Ed", reply="yes")
    with pytest.raises(Refusal, match="Ed’s reply has changed since"):
        night.undo(first)
    night.undo(second)
    night.do("enter", name="Flo")
    with pytest.raises(Refusal, match="Flo has come since"):
        night.undo(first)


def test_the_reserves_are_reordered(make_night):
    night = limited(make_night)
    ivy = night.invite("Ivy")
    moved = night.do("move_reserve", guest=ivy, number=1)
    assert sentence(moved) == "Ivy is now the 1st reserve"
    assert night.reserves() == ["Ivy", "Gus", "Hal"]
    night.undo(moved)
    assert night.reserves() == ["Gus", "Hal", "Ivy"]
    night.do("move_reserve", guest=night.guest("Gus").pk, number=99)
    assert night.reserves() == ["Hal", "Ivy", "Gus"]
    with pytest.raises(Refusal, match="Ed is no longer a reserve"):
        night.do("move_reserve", guest=night.guest("Ed").pk, number=1)


def test_the_director_is_told_of_a_move_that_a_helper_caused(make_night, director):
    night = limited(make_night)
    console, notice = f"/t/{night.code}/console/", "moved up from the reserves"
    reply(night, "Ed", "no")
    assert notice not in words(director.get(console))
    arguments = {"name": "Flo", "reply": "no"}
    dispatch.submit(night.tournament, "invite", arguments, Origin("a", "helper"))
    assert f"Hal has {notice}" in words(director.get(console))
    night.do("dismiss_moved_up", seen=[night.guest("Hal").pk])
    assert notice not in words(director.get(console))


@pytest.mark.parametrize("seed", seeds(3))
def test_any_change_keeps_to_the_limit_and_is_undone_exactly(make_night, seed):
    night, rng, done = limited(make_night), Random(seed), Counter()
    names = ["Ann", "Bo", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]

    def facts():
        return night.replies(), night.reserves(), reserves.places(night.tournament)

    def step():
        name, answer = rng.choice(names), rng.choice(["yes", *Guest.ANSWERS])
        guest = rng.choice(list(Guest.objects.order_by("pk").values_list("pk", flat=True)))
        entry = rng.choice(list(Entry.objects.order_by("pk").values_list("pk", flat=True)))
        kind, arguments = rng.choice(
            [
                ("invite", {"name": name, "reply": answer}),
                ("invite_many", {"names": ",".join(rng.sample(names, 3)), "reply": answer}),
                ("change_reply", {"guest": guest, "reply": rng.choice([answer, "removed"])}),
                ("move_reserve", {"guest": guest, "number": rng.randint(1, 3)}),
                ("check_in", {"guest": guest}),
                ("withdraw", {"entry": entry}),
            ]
        )
        return night.do(kind, **arguments)

    for _ in range(90):
        before = facts()
        try:
            command = step()
        except Refusal:
            assert facts() == before
            continue
        done.update([command.kind, *command.details])
        assert reserves.places(night.tournament).taken <= 6
        if rng.random() < 0.5:
            assert sentence(night.undo(command))
            assert facts() == before
    assert min(done[each] for each in ("invite", "moved_up", "no_place", "withdraw")) >= 1, done
