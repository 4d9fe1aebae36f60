from random import Random

import pytest

from poker.short_names import at_a_table, shortened


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ann Lee", "Christopher Anderson"], ["Ann Lee", "C. Anderson"]),
        (["Christopher Anderson", "Charlotte Anderson"], ["Christopher A.", "Charlotte A."]),
        (["Christopher Anderson", "C. Anderson"], ["Christopher A.", "C. Anderson"]),
        (["Christopher Papadakis", "Christopher Pappas"], ["C. Papadakis", "C. Pappas"]),
        (["Charlotte Anderson", "Charlotte Anderson (2)"], ["Charlotte A.", "Cha. Anderson (2)"]),
        (["Wolfeschlegelstein", "Wolfeschlegelstern"], ["Wol…stein", "Wol…stern"]),
    ],
)
def test_short_forms(names, expected):
    assert list(shortened(names).values()) == expected


def test_at_a_table_names_differ_early_and_usual_ones_stay_whole():
    names = ["John Smith", "Chris Smith", "Chris Smyth", "Carl Anderson", "Carol Andersen"]
    short = ["John Smith", "C. Smith", "C. Smyth", "Carl A.", "Carol A."]
    assert list(at_a_table(names).values()) == short
    numbered = ["Player 1", "Player 10", "Player 11"]
    assert list(at_a_table(numbered).values()) == ["Player 1", "P. 10", "P. 11"]


@pytest.mark.parametrize("room", [8, 12, 15])
def test_names_that_differ_still_differ_when_their_ends_are_cut_off(room):
    rng = Random(room)
    firsts = ["Christopher", "Christophe", "Christina", "Charlotte", "C.", "Mary Ann"]
    lasts = ["Anderson", "Andersson", "Papadopoulos", "Papadopoulou", "van der Berg", "A", ""]
    for _ in range(500):
        parts = (firsts, lasts, ["", "", "(2)", "Jr"])
        names = {" ".join(filter(None, map(rng.choice, parts))) for _ in range(10)}
        assert len({form[:room] for form in shortened(names, room).values()}) == len(names)
