"""Restoring from the Backups page."""

import hashlib
import io
import json
import re
import zipfile
from datetime import date

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.timezone import now

from players.leagues import special_points
from records.backups import backup_files, live_restore
from tests.pages import form_fields, words
from tests.servers import ROOT
from tournaments import job_queue
from tournaments.access import api_tokens, directors
from tournaments.models import Job, League, Tournament


@pytest.fixture(autouse=True)
def _a_folder_of_its_own(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def download(director):
    return director.get("/backups/new").getvalue()


def upload(director, content, name="poker.zip"):
    return director.post("/backups", {"backup": SimpleUploadedFile(name, content)}, follow=True)


def confirm(director, page):
    return director.post(page.request["PATH_INFO"], form_fields(page.text), follow=True)


def rezipped(content, change=lambda rows: rows, folder="", **changes):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w") as zip_,
    ):
        rows = change(old.read("rows.jsonl"))
        manifest = json.loads(old.read("manifest.json"))
        manifest |= {"sha256": hashlib.sha256(rows).hexdigest()} | changes
        zip_.writestr(f"{folder}manifest.json", json.dumps(manifest))
        zip_.writestr(f"{folder}rows.jsonl", rows)
    return new.getvalue()


def test_it_shows_what_would_be_lost_asks_and_can_be_taken_back(make_night, director):
    night = make_night(name="Week 1")
    night.do("pause")
    kept, before = backup_files.keep("tournament", "Week 1"), night.state()
    night.do("rebuy", "Ann")
    night.do("bust", "Bo")
    make_night("Ann Ed", name="Week 2")
    after = night.state()

    assert f"/backups/restore/{kept.name}" in director.get("/backups").text
    page = director.get(f"/backups/restore/{kept.name}")
    assert "Here now In the backup Tournaments 2 1 Players 5 4 Leagues 0 0" in words(page)
    assert "Week 2, 6 Mar 2026, is not in the backup." in words(page)
    assert "Week 1, 6 Mar 2026, loses 2 steps of its log." in words(page)
    assert night.state() == after

    assert "The backup is restored" in words(confirm(director, page))
    assert (night.state(), Tournament.objects.count()) == (before, 1)
    # A second tap on the same page neither restores again nor pushes the first copy down the list.
    night.wait(1)
    assert "restored since this page was opened" in words(confirm(director, page))
    (saved,) = backup_files.folder().glob("*-restore.zip")
    confirm(director, director.get(f"/backups/restore/{saved.name}"))
    assert Tournament.objects.count() == 2
    assert night.state()["entries"] == after["entries"]


@pytest.mark.parametrize("folder", ["", "shuffleup-20260306/"], ids=["as saved", "zipped again"])
def test_an_upload_from_another_computer_leaves_the_director_signed_in(night, director, folder):
    theirs = rezipped(download(director), lambda rows: rows.replace(b'"!', b'"!other'), folder)
    night.do("bust", "Bo")
    page = upload(director, theirs)
    assert "A clock was running" in words(page)
    assert "New tournament" in words(confirm(director, page))
    assert User.objects.get().password.startswith("!other")
    assert (night.places(), live_restore.uploads()) == ({}, [])


def test_a_browser_that_never_gets_the_answer_is_still_signed_in(night, director):
    theirs = rezipped(download(director), lambda rows: rows.replace(b'"!', b'"!other'))
    page, cookie = upload(director, theirs), director.cookies["shuffleup_session"].value
    confirm(director, page)
    director.cookies["shuffleup_session"] = cookie  # A second click makes it drop the first answer.
    assert director.get("/settings").status_code == 200


def test_a_director_who_is_not_in_the_backup_becomes_its_first(night, director):
    saved = download(director)
    director.force_login(directors.invite("Dee"))
    assert confirm(director, upload(director, saved)).wsgi_request.user.username == "director"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "That file is empty"),
        (lambda good: b"Name,Place\nAnn,1", "poker.zip is damaged, or is not a backup"),
        (lambda good: good[:-200], "poker.zip is damaged"),
        (lambda good: rezipped(good, sha256="0"), "do not match their checksum"),
        (lambda good: rezipped(good, product="other"), "is not a Shuffle Up backup"),
        (lambda good: rezipped(good, format=2), "is from a newer Shuffle Up"),
        (lambda good: rezipped(good, lambda rows: rows.replace(b'"code"', b'"x"')), "is damaged"),
        (lambda good: rezipped(good, lambda rows: b"[1]\n" + rows), "is damaged"),
        (
            lambda good: rezipped(good, lambda rows: rows.replace(b'"tables.Seat"', b'"tables.X"')),
            "That backup is damaged",
        ),
    ],
)
def test_a_bad_archive_changes_nothing(night, director, spoil, cause):
    bad = spoil(download(director))
    night.do("bust", "Bo")
    before, page = night.state(), upload(director, bad)
    if "Back up and restore" in page.text:
        page = confirm(director, page)
    assert cause in words(page)
    assert night.state() == before
    assert director.get("/settings").status_code == 200


def test_it_waits_for_an_import_that_is_under_way(night, director):
    page = upload(director, download(director))
    job_queue.claim(job_queue.queue("import", {}).pk)
    night.do("bust", "Bo")
    assert "Wait until it has finished" in words(confirm(director, page))
    assert night.places() == {"Bo": 4}
    Job.objects.update(status=Job.Status.DONE)
    confirm(director, page)
    assert night.places() == {}


def test_a_backup_from_the_first_release_is_upgraded_on_the_way(night, director):
    page = upload(director, (ROOT / "tests/releases/0.1/backup.zip").read_bytes())
    assert "It is from an earlier version" in words(page)
    assert "Tournaments 1 3 Players 4 6 Leagues 0 1" in words(page)
    assert "Week 2" in words(confirm(director, page))
    expected = json.loads((ROOT / "tests/releases/0.1/expected.json").read_text("utf-8"))["answers"]
    for path in (path for path in expected if path.endswith(".csv")):
        assert director.get(path).text == expected[path]


def test_two_endings_of_one_night_are_told_apart_though_their_logs_are_as_long(
    make_night, director
):
    night = make_night("Ann Bo", name="Week 1")
    playing = download(director)
    night.do("bust", "Bo")
    anns_win = download(director)
    assert "What you would lose" not in words(upload(director, anns_win))
    confirm(director, upload(director, playing))
    night.do("bust", "Ann")
    page = words(upload(director, anns_win))
    assert "Won by Ann" in page
    assert "loses 1 step of its log. Its results would change." in page
    assert "A clock was running" not in page


@pytest.mark.parametrize(
    "change",
    [
        lambda league, night: League.objects.update(attendance=7_000),
        lambda league, night: League.objects.update(table=[9_000, 4_000]),
        lambda league, night: special_points.set_multiplier(league, night.pk, 3_000),
        lambda league, night: special_points.set_non_scorer(
            league, night.entry("Bo").player, is_guest=True
        ),
        lambda league, night: special_points.adjust(
            league, night.entry("Bo").player, points=5_000, reason="Host", key="1", now=now()
        ),
    ],
    ids=["attendance", "table", "multiplier", "guest", "adjustment"],
)
def test_it_names_a_league_that_has_been_changed_since(night, director, change):
    league = League.objects.create(name="Fridays", code="FRI", table=[9_000, 5_000])
    special_points.set_multiplier(league, night.pk, 2_000)
    saved = download(director)
    assert "What you would lose" not in words(upload(director, saved))
    change(league, night)
    assert "The league Fridays is not in the backup as it is now" in words(upload(director, saved))


def test_a_planned_night_is_listed_under_its_own_day(make_night, director):
    make_night(start=False, name="Week 2", planned_date=date(2026, 3, 13))
    assert re.search("Week 2 Fri,? 13 Mar 2026", words(upload(director, download(director))))


def test_it_says_who_would_get_back_in(night, director):
    api_tokens.issue_api_token(dee := directors.invite("Dee"))
    saved = download(director)
    assert "gives access" not in words(upload(director, saved))
    directors.remove(dee)
    assert "that have none now: Dee, and 1 API token." in words(upload(director, saved))


def test_a_tv_whose_night_has_gone_looks_for_another(db, client):
    assert client.get("/tv/GONE1")["Refresh"] == "15; url=/tv"
