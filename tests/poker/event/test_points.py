import pytest

from poker.event.points import Scoring, merit, total, written


@pytest.mark.parametrize(
    ("formula", "field", "place", "buy_in", "spend", "expected"),
    [
        ("dr_neau", 18, 1, 20, 20, 9.487),
        ("dr_neau", 18, 1, 20, 40, 6.708),
        ("dr_neau", 18, 2, 20, 20, 6.325),
        ("dr_neau", 16, 1, 0, 0, 2),
        ("pokerstars", 150, 3, 20, 20, 163.09),
        ("pokerstars", 900, 25, 0, 0, 23.88),
        ("pokerstars", 20, 4, 20, 20, 0),
        ("linear", 18, 1, 20, 20, 18),
        ("linear", 18, 18, 20, 20, 1),
    ],
)
def test_the_known_answers(formula, field, place, buy_in, spend, expected):
    points = Scoring(formula).points(field=field, place=place, buy_in=buy_in, spend=spend)
    assert points / 1000 == pytest.approx(expected, abs=0.005 if formula == "pokerstars" else 0)


def test_a_table_with_knockouts_and_attendance():
    scoring = Scoring("table", [10_000, 6_000], knockout=500, attendance=1_000)
    scored = [
        scoring.points(field=9, place=p, buy_in=5, spend=5, knockouts=k)
        for p, k in ((2, 3), (3, 0))
    ]
    assert list(map(written, scored)) == ["8.5", "1"]


def test_the_best_results_count_and_ties_go_by_wins_then_seconds_then_knockouts():
    assert total([3, 9, 5], 2) == 14
    best_first = [
        merit(21, [9], 0),
        merit(20, [5, 1], 0),
        merit(20, [2, 2], 1),
        merit(20, [2, 2], 0),
        merit(20, [2], 9),
    ]
    assert sorted(best_first) == best_first
