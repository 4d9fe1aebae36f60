"""Guests through merges, renaming, erasure and deletion."""

import json

from floor import log_sentences
from players import roster_merges
from players.models import Guest, Player
from records import deletion
from tests.pages import form_fields, words


def player(name):
    return Player.objects.get(name=name)


def log(night):
    rows = list(night.tournament.commands.filter(kind="invite").order_by("sequence"))
    return log_sentences.sentences(night.tournament, rows)


def on_page(director, name, **typed):
    address = f"/players/{player(name).pk}"
    shown = form_fields(director.get(address).text.split("<form")[-1])
    return director.post(address, shown | typed, follow=True)


def test_a_guest_who_has_never_played_is_on_the_roster(night, director):
    night.invite("Ed")
    assert "Ed Only invited" in words(director.get("/players"))
    assert f'value="{player("Ed").pk}"' in director.get(f"/players/{player('Ann').pk}").text


def test_merging_two_guests_frees_a_place_and_splitting_restores_both(make_night, director):
    night = make_night(offers={"late_entry": {"limit": 6}})
    for name in ("Ed", "Eddie", "Gus"):
        night.invite(name)
    on_page(director, "Eddie", into=player("Ed").pk)
    assert night.replies() == {"Ed": "yes", "Gus": "yes"}
    assert log(night)[:2] == ["Ed is coming", "Ed is coming"]
    assert "Gus has moved up" in words(director.get(f"/t/{night.code}/console/"))
    assert night.invite("Eddie") == night.guest("Ed").pk

    page = on_page(director, "Ed", split=player("Eddie").pk)
    assert "now has 7 players in or coming, and its limit is 6" in words(page)
    assert night.replies() == {"Ed": "yes", "Eddie": "yes", "Gus": "yes"}
    last = log_sentences.sentence(night.tournament.commands.latest("sequence"))
    assert last.endswith("7 players are in or coming, and the limit is 6")


def test_a_merge_keeps_the_reply_that_holds_a_place(night):
    night.invite("Ed", "none")
    night.invite("Eddie")
    roster_merges.merge(player("Eddie"), player("Ed"))
    assert night.replies() == {"Ed": "yes"}
    roster_merges.split_off(player("Eddie"), player("Ed"))
    assert night.replies() == {"Ed": "none", "Eddie": "yes"}


def test_a_chain_of_merged_guests_is_split_link_by_link(night):
    replies = {"Ed": "no", "Eddie": "yes", "Edward": "maybe"}
    for name, reply in replies.items():
        night.invite(name, reply)
    roster_merges.merge(player("Ed"), player("Eddie"))
    roster_merges.merge(player("Eddie"), player("Edward"))
    roster_merges.split_off(player("Eddie"), player("Edward"))
    assert night.replies() == {"Eddie": "yes", "Edward": "maybe"}
    roster_merges.split_off(player("Ed"), player("Eddie"))
    assert night.replies() == replies


def test_an_erased_guest_leaves_the_list_and_no_trace(make_night, director):
    night = make_night(offers={"late_entry": {"limit": 5}})
    night.invite("Eddie", "maybe")
    roster_merges.merge(player("Eddie"), Player.objects.create(name="Edward", key="edward"))
    night.invite("Edward")
    night.invite("Gus")
    Guest.objects.filter(player__name="Edward").update(pasted_key="eddie 1")
    former = f"Former player {player('Edward').pk}"
    on_page(director, "Edward", erase="1")
    assert night.replies() == {"Gus": "yes"}
    assert log(night)[:2] == [f"{former} may come", f"{former} is coming"]
    rows = [*Guest.objects.values(), *Player.objects.values()]
    stored = json.dumps([*rows, *night.tournament.commands.values_list("details")]).lower()
    assert "eddie" not in stored
    assert "edward" not in stored


def test_a_guest_who_turns_out_to_be_somebody_else_is_not_expected_again(night):
    night.invite("Ann")
    night.do("rename", "Ann", name="Ann B", someone_else=True)
    assert night.replies() == {"Ann B": "yes"}


def test_deleting_a_night_deletes_only_those_whom_no_other_night_knows(
    make_night, settings, tmp_path, transactional_db
):
    settings.DATA_DIR = tmp_path
    gone, kept = make_night("Ann Bo"), make_night("Cy Di")
    gone.do("invite_many", names="Cy, Ed, Flo")
    kept.do("invite_many", names="Ann, Ed")
    deletion.delete(gone.tournament)
    assert set(Player.objects.values_list("name", flat=True)) == {"Ann", "Cy", "Di", "Ed"}
    assert kept.replies() == {"Ann": "none", "Ed": "none"}
