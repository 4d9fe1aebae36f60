"""Deleting a tournament."""

import json
import zipfile

import pytest
from django.apps import apps

from players import roster_merges
from players.leagues import league_table
from players.models import Adjustment, GuestMessage, OpenDebt, Player
from poker.refusal import Refusal
from records import results_mail
from records.backups import backup_files
from screens import guards
from tests.nights import EVENING
from tests.pages import words
from tests.plays import finish
from tests.screens.access.routes import Club
from tournaments import job_queue
from tournaments.models import Final, League, Tournament


@pytest.fixture(autouse=True)
def _own_backups(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def delete(director, night):
    return director.post(f"/t/{night.code}/console/delete", follow=True)


def test_it_asks_first_from_the_settings_page(director, night):
    path = f"/t/{night.code}/console/delete"
    assert f'href="{path}"' in director.get(f"/t/{night.code}/console/settings").text
    page = words(director.get(path))
    assert "Test night Fri 6 Mar 2026 · 4 players · Running" in page
    assert "This cannot be undone" in page
    assert (Tournament.objects.count(), backup_files.kept()) == (1, [])


def test_a_backup_that_holds_it_is_saved_and_named(director, night):
    home = words(delete(director, night))
    [backup] = backup_files.kept()
    assert f"Test night is deleted. A backup was saved first: {backup.name}" in home
    assert "Before a deletion" in words(director.get("/backups"))
    assert json.dumps(night.code).encode() in zipfile.ZipFile(backup).read("rows.jsonl")
    assert director.get(f"/t/{night.code}/").status_code == 404


def test_nothing_of_a_busy_night_is_left_and_the_others_are_untouched(director, make_night):
    club = Club(make_night)
    club.night.do("pay_all")
    others = [club.finished.state(), club.other.state()]
    delete(director, club.night)
    assert [club.finished.state(), club.other.state()] == others
    delete(director, club.finished)
    delete(director, club.other)
    models = [*apps.get_app_config("players").get_models(), *apps.all_models["tables"].values()]
    assert [model for model in [Tournament, *models] if model.objects.exists()] == []


@pytest.mark.parametrize("comeback", ["rebuy", "add_on"])
def test_a_player_may_have_busted_twice(director, make_night, comeback):
    night = make_night(offers={comeback: {"offered": True}})
    night.do("bust", "Di")
    night.do(comeback, "Di", override=True)
    night.do("bust", "Di")
    assert "Test night is deleted" in words(delete(director, night))
    assert not Tournament.objects.exists()


def test_a_final_with_guests_bonuses_adjustments_and_debts(director, make_night):
    league = League.objects.create(name="Fridays", code="FRIDAY")
    final = make_night(league_id=league.pk, is_final=True)
    Final.objects.create(league=league, tournament=final.tournament, pot=0)
    guest = final.invite("Ed")
    GuestMessage.objects.create(tournament=final.tournament, guest_id=guest, says="here")
    Adjustment.objects.create(league=league, player=final.entry("Bo").player, points=1, at=EVENING)
    final.do("give_chips", "Bo", chips=100)
    final.do("pay", "Ann")
    finish(final, "Di", "Cy", "Bo")
    later = make_night("Flo Gus", seed=1)
    later.do("write_off", debt=OpenDebt.objects.earliest("pk").pk)
    assert OpenDebt.objects.exists()
    assert "is deleted" in words(delete(director, final))
    assert "From a deleted night" in words(director.get(f"/t/{later.code}/console/cash"))
    delete(director, later)
    models = [Tournament, Final, *apps.get_app_config("players").get_models()]
    assert [model for model in models if model.objects.exists()] == []


def test_the_league_and_the_roster_follow(director, make_night):
    league = League.objects.create(name="Fridays", code="FRIDAY")
    kept, wrong = (
        make_night(names, seed=seed, league_id=league.pk)
        for seed, names in enumerate(("Ann Bo", "Bo Typo"))
    )
    kept.do("bust", "Bo")
    before = league_table.standings(league)
    wrong.do("bust", "Typo")
    roster_merges.merge(
        Player.objects.create(name="Tpyo", key="tpyo"), into=wrong.entry("Typo").player
    )
    assert league_table.standings(league) != before
    delete(director, wrong)
    assert league_table.standings(league) == before
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ann", "Bo"]


def test_without_a_backup_nothing_is_deleted(director, night, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup_files.archive, "write", full)
    assert "No space left on device" in words(delete(director, night))
    assert Tournament.objects.exists()


def test_nor_if_it_is_played_while_the_backup_is_written(director, night, monkeypatch):
    monkeypatch.setattr(backup_files, "save", lambda *_, **__: night.do("pause"))
    assert "Nothing was deleted: somebody has just used" in words(delete(director, night))
    assert Tournament.objects.exists()


@pytest.mark.parametrize(("page", "answer"), [("do/pause", 404), ("delete", 302)])
def test_a_tap_that_was_already_on_its_way(director, night, monkeypatch, page, answer):
    found = night.tournament
    delete(director, night)
    monkeypatch.setattr(guards, "find_tournament", lambda _: found)
    response = director.post(f"/t/{night.code}/console/{page}", headers={"Idempotency-Key": "new"})
    assert response.status_code == answer


def test_mail_that_was_waiting_fails_with_the_reason(director, night):
    job = job_queue.queue("mail", {"tournament": night.pk, "link": ""})
    delete(director, night)
    with pytest.raises(Refusal, match="has been deleted"):
        results_mail.send(job, job.arguments)
