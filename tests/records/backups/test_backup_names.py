"""An automatic backup names the tournament that it was made for."""

import pytest
from django.urls import reverse

from records import deletion, job_runner
from records.backups import backup_files
from tests.pages import words
from tournaments import job_queue
from tournaments.models import Job


@pytest.fixture(autouse=True)
def _a_folder_of_its_own(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.mark.parametrize(
    ("name", "in_the_file"),
    [
        ("Friday night", "-friday-night"),
        ('../Zoë\'s <b>"big" one: 1/2?', "-zoes-bbig-one-12"),
        ("李明" * 40, ""),
        ("\ufdfa" + "x" * 79, "-" + "x" * 39),
    ],
)
def test_on_the_page_and_in_the_files_name(make_night, director, name, in_the_file):
    make_night("Ann Bo", name=name).do("bust", "Bo")
    job_runner.perform(Job.objects.get().pk)
    [path] = backup_files.kept()
    assert path.name.startswith(f"20260306-180000-000000{in_the_file}")
    assert path.name.endswith("-tournament.zip")
    assert f"{name} After a tournament" in words(director.get("/backups"))
    assert director.get(reverse("backup", args=[path.name])).getvalue() == path.read_bytes()


def test_even_if_it_is_deleted_before_the_backup_is_made(make_night, director):
    night = make_night("Ann Bo")
    night.do("bust", "Bo")
    deletion.delete(night.tournament)
    job_runner.perform(Job.objects.get().pk)
    page = words(director.get("/backups"))
    assert "Test night Before a deletion" in page
    assert "Test night After a tournament" in page


def test_older_jobs_and_damaged_files_are_listed_without_a_name(director):
    job_runner.perform(job_queue.queue("backup", {"reason": "tournament"}).pk)
    (backup_files.folder() / "20200101-night.zip").write_bytes(b"PK")
    page = words(director.get("/backups"))
    assert "Made automatically After a tournament" in page
    assert "Restore… Nightly" in page
