"""The previews say which encoding was assumed, and can read the file again in another."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from players import entries
from screens.host.forms.importing.uploads import MAX_KEPT_BYTES
from tests.pages import form_fields, words
from tests.poker.files.examples import workbook

POLISH = "Paweł Wąs\nAnn Lee\nBo"
PAGES = {"console/roster": "Ann ✅\nBo 20€\nZoë", "levels/import": "Durée ✅\n25/50\n50/100"}


@pytest.fixture
def night(make_night):
    return make_night("Cy", start=False)


def upload(client, url, content, **fields):
    return client.post(url, {"upload": SimpleUploadedFile("list.csv", content), **fields})


def read_again(client, url, preview, encoding):
    kept = form_fields(preview.text)["kept_file"]
    return client.post(url, {"kept_file": kept, "encoding": encoding})


def test_garbled_names_are_corrected_without_another_upload(director, night):
    url = f"/t/{night.code}/console/roster"
    preview = upload(director, url, POLISH.encode("cp1250"))
    assert "The file was read as Western European (Windows-1252)." in words(preview)
    preview = read_again(director, url, preview, "cp1250")
    assert "The file was read as Central European (Windows-1250)." in words(preview)
    director.post(url, form_fields(preview.text))
    assert "Paweł Wąs" in [entry.name for entry in entries.field(night.tournament)]


def test_levels_are_read_again(director, night):
    url = f"/t/{night.code}/levels/import"
    preview = upload(director, url, "Piątek\n25/50\n50/100".encode("cp1250"))
    assert "The file was read as" in words(preview)
    assert "Row 1: Piątek" in words(read_again(director, url, preview, "cp1250"))


@pytest.mark.parametrize("page", PAGES)
def test_there_is_no_menu_when_the_encoding_is_certain(director, night, page):
    url, text = f"/t/{night.code}/{page}", PAGES[page]
    book = workbook(Sheet=[[line] for line in text.split("\n")])
    files = [book, *(text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16"))]
    previews = [upload(director, url, content) for content in files]
    for preview in [director.post(url, {"pasted": text}), *previews]:
        assert text.split("\n")[0] in words(preview)
        assert "encoding" not in form_fields(preview.text)


@pytest.mark.parametrize("page", PAGES)
def test_a_file_that_is_refused_is_kept_until_an_encoding_fits(director, night, page):
    url, text = f"/t/{night.code}/{page}", PAGES[page]
    refused = upload(director, url, text.encode("utf-16-be"))
    assert "Choose its encoding" in words(refused)
    refused = read_again(director, url, refused, "utf_32")
    assert "Row 1 cannot be read as UTF-32." in words(refused)
    assert text.split("\n")[0] in words(read_again(director, url, refused, "utf_16_be"))


def test_a_large_file_is_chosen_again(director, night):
    url = f"/t/{night.code}/console/roster"
    content = POLISH.encode("cp1250") + b"\n" + b" " * MAX_KEPT_BYTES
    preview = upload(director, url, content)
    assert "Choose the file again" in words(preview)
    assert "kept_file" not in form_fields(preview.text)
    assert "Paweł Wąs" in words(upload(director, url, content, encoding="cp1250"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kept_file": "é!"}, "The file did not arrive whole."),
        ({"kept_file": "QW5u", "encoding": "punycode"}, "not one of the choices"),
    ],
)
def test_a_damaged_form_gets_a_message(director, night, fields, message):
    assert message in words(director.post(f"/t/{night.code}/console/roster", fields))
