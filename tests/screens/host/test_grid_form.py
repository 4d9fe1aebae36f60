"""The grid that every importer shares, as a page draws it and posts it back."""

from random import Random
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from poker.files.grids import make_grid
from poker.files.rows import MAX_ROWS, make_row
from poker.refusal import Refusal
from screens.host.forms.importing.grids import MAX_SHOWN_CHARACTERS, GridForm
from tests.pages import form_fields, without_tags


class NameGridForm(GridForm):
    roles = {"name": "Name", "place": "Place"}


def grid_of(*rows, name=""):
    return make_grid([make_row(n, row) for n, row in enumerate(rows, 1)], {0: "name"}, name=name)


def page_of(form):
    return render_to_string("host/imports/grid.html", {"grid_form": form, "csrf_token": "x"})


def posted(form, **choices):
    """The form after a post that Django has checked against its limit on fields."""
    body = urlencode(form_fields(page_of(form)) | choices)
    assert len(body) < 2_500_000
    return NameGridForm.corrected(QueryDict(body))


def test_the_hosts_choices_replace_the_guess():
    form = NameGridForm([grid_of(["Who", "Else"], ["Ann", "Lee", "1"], ["<b>Bo"])])
    assert "<b>Bo" not in page_of(form)
    assert posted(form).grid == form.grid
    grid = posted(form, **{"column-0-1": "name", "column-0-2": "place", "row-0-0": "drop"}).grid
    assert [(r.mark, r.text("name"), r.text("place")) for r in grid.records()] == [
        ("drop", "Who Else", ""),
        ("keep", "Ann Lee", "1"),
        ("keep", "<b>Bo", ""),
    ]


def test_a_choice_that_is_not_offered_changes_nothing():
    form = NameGridForm([grid_of(["Ann"])])
    assert posted(form, sheet="9", **{"column-0-0": "ante", "row-0-0": "break"}).grid == form.grid


def test_another_sheet_is_shown_and_the_first_keeps_its_choices():
    form = NameGridForm([grid_of(["Ann"], name="May"), grid_of(["Bo"], name="June")])
    june = posted(form, other_sheet="1", **{"row-0-0": "drop"})
    assert posted(june).grid.name == "June"
    assert posted(june, other_sheet="0").grid.marks == ["drop"]


def test_damaged_cells_are_refused():
    with pytest.raises(Refusal, match="did not arrive whole"):
        posted(NameGridForm([grid_of(["Ann"])]), grid="abc")


def test_the_longest_file_comes_back_whole():
    rng, length = Random(0), MAX_SHOWN_CHARACTERS // MAX_ROWS // 2 - 1
    names = ("".join(map(chr, rng.sample(range(0x4E00, 0x9FFF), length))) for _ in range(MAX_ROWS))
    form = NameGridForm([grid_of(*([name] for name in names))])
    assert posted(form).grid == form.grid


def test_a_table_that_is_too_large_says_so():
    form = NameGridForm([grid_of(["x" * MAX_SHOWN_CHARACTERS]), grid_of(["Ann"])])
    assert "too large to show" in without_tags(page_of(form))
    assert not form_fields(page_of(form))
