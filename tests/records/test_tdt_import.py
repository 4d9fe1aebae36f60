from django.core.files.uploadedfile import SimpleUploadedFile

from players.leagues import league_table
from players.models import Player
from players.results import result_versions
from records import job_runner
from tests.pages import form_fields, words
from tests.saves import REBUY_NIGHT, save
from tournaments.models import Job, League, Tournament, Upload


def upload(director, encoding="", **files):
    saves = [SimpleUploadedFile(f"{name}.tdt", content) for name, content in files.items()]
    typed = form_fields(director.get("/move-in").text) | {
        "saves": saves,
        "currency": "USD",
        "locale": "en",
        "encoding": encoding,
    }
    page = director.post("/move-in", typed).url
    job_runner.perform(Job.objects.latest("pk").pk)
    return words(director.get(page))


def test_good_files_go_in_once_and_bad_ones_are_reported(director, night):
    report = upload(
        director,
        first=save(REBUY_NIGHT),
        empty=b"",
        unfinished=save(REBUY_NIGHT | {"Cy": [(0, None, None)]}),
        copy=save(REBUY_NIGHT, old=True),
        next_week=save(REBUY_NIGHT, start=-7 * 24 * 60),
    )
    assert "Finished. 5 of 5, and 2 could not be done" in report
    assert "Not done: unfinished.tdt It is not finished" in report
    assert "copy.tdt Already here" in report
    assert (Player.objects.count(), Upload.objects.count()) == (5, 0)
    rows = league_table.standings(League.objects.get(name="Club 2023"))
    assert [(row.name, row.points, row.knockouts) for row in rows[:2]] == [
        ("Di", 8_000, 2),
        ("Åsa", 6_000, 2),
    ]

    code = Tournament.objects.filter(name="Höstspelet").earliest("pk").code
    assert "2nd Åsa $27 3 1 1 Level 5" in words(director.get(f"/t/{code}/results"))
    for page in (
        "console/",
        "console/money",
        "console/log",
        "console/clock",
        "print/cash",
        "",
        "scene/results",
    ):
        assert director.get(f"/t/{code}/{page}").status_code == 200


def test_a_guessed_encoding_is_reported(director):
    assert "was read as" not in upload(director, new=save(REBUY_NIGHT))
    report = upload(director, old=save(REBUY_NIGHT, old=True, start=-7 * 24 * 60))
    assert "The file was read as Western European (Windows-1252)." in report


def test_the_encoding_can_be_chosen(director):
    content = save(REBUY_NIGHT).decode().replace("Åsa", "Łucja").encode("cp1250")
    assert "was read as" not in upload(director, encoding="cp1250", night=content)
    assert Player.objects.filter(name="Łucja").exists()


def test_wrong_prizes_can_be_corrected_to_the_real_pool(director):
    upload(director, night=save(REBUY_NIGHT, prizes=(50, 20)))
    tournament = Tournament.objects.get()
    url = f"/t/{tournament.code}/results/correct"
    fields = form_fields(director.get(url).text) | {"reason": "Misread", "form-0-prize": 63}
    refused = words(director.post(url, fields))
    assert "$7 less than the pool. Make them $90, or $70 as before." in refused
    assert director.post(url, fields | {"form-1-prize": 27}).status_code == 302
    assert sorted(result_versions.outcomes(tournament).values())[:2] == [(1, 63_00), (2, 27_00)]


def test_a_double_tap_makes_one_job_and_other_files_from_that_page_another(director):
    typed = form_fields(director.get("/move-in").text) | {"currency": "USD", "locale": "en"}

    def send(name):
        saves = [SimpleUploadedFile(name, save(REBUY_NIGHT))]
        return director.post("/move-in", typed | {"saves": saves}).url

    assert send("first.tdt") == send("first.tdt") != send("copy.tdt")
    for job in Job.objects.order_by("pk"):
        job_runner.perform(job.pk)
    assert (Job.objects.count(), Tournament.objects.count(), League.objects.count()) == (2, 1, 1)
