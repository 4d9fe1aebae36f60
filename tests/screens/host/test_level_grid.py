"""Correcting imported levels in their grid."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from poker.event.schedules import Period
from tests.pages import form_fields, words
from tests.poker.files.examples import workbook


@pytest.fixture
def night(make_night):
    return make_night(start=False)


def correct(director, night, preview, **choices):
    return director.post(f"/t/{night.code}/levels/import", form_fields(preview.text) | choices)


def paste(director, night, text):
    return director.post(f"/t/{night.code}/levels/import", {"pasted": text})


def saved(director, night, preview):
    director.post(f"/t/{night.code}/levels", form_fields(preview.text))
    return night.tournament.schedule


def test_a_column_that_was_taken_for_antes_becomes_minutes(director, night):
    preview = paste(director, night, "SB,BB,Ante\n25,50,20\n?,,5\n50,100,20")
    preview = correct(director, night, preview, **{"column-0-2": "length", "row-0-2": "break"})
    assert saved(director, night, preview) == [Period(20, 25, 50), Period(5), Period(20, 50, 100)]


@pytest.mark.parametrize("text", ["SB,BB\n50,20", "Ciemne;Czas\n50;20\n100;20"])
def test_a_choice_does_not_hide_what_somebody_else_saved(director, night, text):
    preview = paste(director, night, text)
    theirs = saved(director, night, paste(director, night, "5/10 9 min\n10/20 9 min\n15/30 9 min"))
    roles = {"column-0-0": "small", "column-0-1": "length"}
    preview = correct(director, night, preview, **roles)
    warning = director.post(f"/t/{night.code}/levels", form_fields(preview.text))
    assert "The levels were changed elsewhere" in words(warning)
    assert night.tournament.schedule == theirs
    assert saved(director, night, warning)[0] == Period(20, 50, 100)


def test_another_sheet_is_chosen(director, night):
    header = ["SB", "BB", "Minutes"]
    book = workbook(Turbo=[header, [5, 10, 8]], Deep=[header, [5, 10, 30]])
    upload = SimpleUploadedFile("levels.xlsx", book)
    preview = director.post(f"/t/{night.code}/levels/import", {"upload": upload})
    assert '"Deep" may hold levels' in words(preview)
    preview = correct(director, night, preview, other_sheet="1")
    assert saved(director, night, preview) == [Period(30, 5, 10)]


def test_a_row_that_is_left_out_in_doubt_is_pointed_out(director, night):
    preview = paste(director, night, "25/50\n1x0/2x0\n200/400")
    assert "Row 2 was left out: 1x0/2x0" in words(preview)


def test_too_many_levels_can_be_cut_down(director, night):
    preview = paste(director, night, "SB,BB,Minutes\n" + "25,50,20\n" * 201)
    assert "the most is 200" in words(preview)
    preview = correct(director, night, preview, **{"row-0-201": "drop"})
    assert len(saved(director, night, preview)) == 200


def test_a_damaged_grid_gets_only_its_own_message(director, night):
    page = words(correct(director, night, paste(director, night, "25/50"), grid="abc"))
    assert "The table did not arrive whole" in page
    assert "Paste something" not in page
