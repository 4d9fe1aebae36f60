"""A league's own points formula, on its own and through `shuffleup points`."""

import json
import re
from random import Random

import pytest
from click.testing import CliRunner

from poker.event import formulas, points
from poker.event.formulas import Figures
from poker.refusal import Refusal
from shuffleup.cli import main

THIRD = Figures(players=10, place=3, buy_in=20, spent=40, prize=50, knockouts=2, rebuys=1)
NEAU = "sqrt(players * buy_in * buy_in / spent) / (place + 1)"
STARS = "IF(place <= players * 15%, 10 * SQRT(players/place) * (1 + LOG10(buy_in + 0.25)), 0)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("players - place + 1", 8),
        ("  = PLAYERS−Place\n+ 1", 8),
        ("prize - spent - buy_in + knockouts * rebuys", -8),
        ("players ^ 2", 100),  # An exclusive or would give 8.
        ("2 * place ^ 2 + 1", 19),
        ("place ** 2 × 2 ÷ 4", 4.5),
        ("10 if place <= 3 else 1", 10),
        ("10 if (place > 3) else (1)", 1),
        ("7 if place == 1 else if(place = 3, 5, 0)", 5),
        ("IF(place=1,100,IF(place<>3,50,25))", 25),
        ("IF(rebuys = 1, 4, 1 / (rebuys - 1))", 4),  # The other branch is never worked out.
        ("5 * AND(knockouts, place <= 3) + 2 * OR(prize, 0)", 7),
        ("NOT(place = 1) * 5", 5),
        ("1 if not place == 1 and (rebuys or prize) else 2", 1),
        ("1 < place <= 3", 1),
        ("prize * 10% + 1", 6),
        ("10% if place else 0", 0.1),
        ("players % 4 + 10 % 4 + players // place", 7),
        ("min(place, knockouts, 5) + max(0, 05, .5)", 7),
        ("round(2.5) + round(0.5)", 4),
        ("round(-2.5)", -3),
        ("round(1.005, 2)", 1.01),
        ("round(25, -1)", 30),
        ("29 <= 0.29 * 100", 1),
        ("0.3 // 0.1", 3),
        ("sqrt(0.3 - 0.1 - 0.2)", 0),
    ],
)
def test_it_is_worked_out_as_a_host_expects(text, expected):
    assert formulas.parse(text).value(THIRD) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is blank"),
        ("1 if place else entrants", 'unknown name, "entrants". It can use players, place, buy_in'),
        ("abs(place)", 'unknown name, "abs"'),
        ("True", 'unknown name, "true"'),
        ("place.real", 'cannot have "."'),
        ("'a' * 9", 'cannot have "\'"'),
        ("place[0]", 'cannot have "["'),
        ("place # + 1", 'cannot have "#"'),
        ("place\0", 'cannot have "\\x00"'),
        ("place | 1", 'cannot have "|"'),
        ("max(1,5; place)", 'cannot have ";"'),
        ("place = 1 ? 10 : 5", "Write a condition like"),
        ("10 if place = 1", "Write a condition like"),
        ("2 (place)", "cannot be read"),
        ("2players", "cannot be read"),
        ("place << 2", "cannot be read"),
        ("min(*place)", "cannot be read"),
        ("()", "cannot be read"),
        ("(place + 1", "brackets do not match"),
        ("1,5 * place", "comma outside a function"),
        ("min(1,000, prize)", "Write 1000, not 1,000"),
        ("sqrt + 1", "like sqrt(players)"),
        ("max(place)", "like max(10 - place, 1)"),
        ("IF(place = 1, 10)", "like IF(place = 1, 10, 5)"),
        ("1e999", "too large"),
        ("-" * 300 + "1", "steps deep"),
        ("1+" * 300 + "1", "601 characters"),
    ],
)
def test_what_cannot_be_read_is_refused_before_any_figures(text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        formulas.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "prize / (rebuys - 1)",
            "divides by zero for 3rd place, where prize is 50 and rebuys is 1.",
        ),
        ("1 % (place - 3)", "divides by zero for 3rd place."),
        ("0 ^ -1", "divides by zero"),
        ("9 ^ 9 ^ 9 ^ 9", "has a power that is too large"),
        ("min(1e300 * 1e300, 1)", "makes a number that is too large"),
        ("players ^ 10", "more than 1,000,000,000 points"),
        ("-players ^ 10", "more than 1,000,000,000 points"),
        ("sqrt(2 - place)", "square root of a negative number"),
        ("(2 - place) ^ 0.5", "root of a negative number"),
        ("log10(place - 3)", "log10 of zero"),
        ("log10(-place)", "log10 of a negative number"),
        ("round(1, 1e9)", "rounds to 1,000,000,000 decimals"),
    ],
)
def test_a_sum_with_no_answer_names_the_place_and_the_figures(text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        formulas.parse(text).value(THIRD)


def test_any_text_gives_points_or_a_refusal():
    rng, answered = Random(1), 0
    values = ["place", "prize", "0", "2.5", "1e308", "(0 - 3)", "sqrt(", "round(", "IF(", "(", "-"]
    signs = ["+", "*", "/", "^", "%", "//", "=", "<", ",", ")", ") *", "if", "else", "and", "not"]
    for _ in range(5_000):
        parts = [rng.choice(signs if n % 2 else values) for n in range(rng.randrange(1, 9))]
        try:
            value = formulas.parse(" ".join(parts)).value(THIRD)
        except Refusal:
            continue
        answered += 1
        assert abs(value) <= formulas.MOST_POINTS
    assert answered > 300


def test_a_rebuy_lowers_dr_neau():
    scoring = points.Scoring("own", expression=NEAU)
    assert scoring.points(field=18, place=1, buy_in=20, spend=40) == 6_708


def test_a_multiplier_rounds_halves_away_from_zero():
    assert [points.multiplied(n, 1_500) for n in (1, -1, 9_487)] == [2, -2, 14_231]


def printed(*args):
    return CliRunner().invoke(main, ["points", *args])


@pytest.mark.parametrize(
    ("formula", "players", "buy_in", "known"),
    [
        (NEAU, 18, "20", {1: 9.487, 2: 6.325}),
        (STARS, 150, "$20", {3: 163.09, 23: 0}),
        (STARS, 900, "0", {25: 23.88, 136: 0}),
        ("-place", 3, "0", {1: -1, 3: -3}),
        ("spent", 1, "12.50", {1: 12.5}),
    ],
)
def test_the_command_gives_the_known_answers(formula, players, buy_in, known):
    done = printed(formula, "--players", str(players), "--buy-in", buy_in, "--json")
    by_place = json.loads(done.stdout)
    assert len(by_place) == players
    assert {place: by_place[place - 1] for place in known} == pytest.approx(known, abs=0.005)


def test_the_command_prints_a_table_or_a_list():
    assert printed("players - place + 1", "--players", "3", "--json").output == "[3, 2, 1]\n"
    done = printed("1 / place + buy_in", "--players", "2")
    assert done.stdout.split() == ["Place", "Points", "1st", "1", "2nd", "0.5"]
    assert "without --buy-in" in done.stderr


def test_the_command_prints_only_the_error():
    done = printed("1 / (players - place)", "--players", "4", "--json")
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr == "Error: The formula divides by zero for 4th place, where players is 4.\n"
