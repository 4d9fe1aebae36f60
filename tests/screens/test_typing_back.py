"""What a page shows can be typed back into a form, in every way of writing."""

from decimal import Decimal

import pytest
from django import forms
from hypothesis import given, settings
from hypothesis import strategies as st

from common import languages, money
from common.forms.fields import AmountsField, ChipsField, MoneyField, PlaceField
from common.forms.percent_fields import PercentField
from poker.event import points
from poker.event.conduct import Kind, Sanction, parse_ladder, parse_sanction
from poker.figures import Style, as_typed, figure, percent, written_as
from poker.hand.structures import Game, parse_figures, write_figures
from poker.words import ordinal, short_chips
from screens.host.forms.leagues.seasons import FormulaForm, LeagueForm, parse_points
from screens.host.forms.leagues.special_points import MultiplierForm
from screens.host.forms.prizes import PrizesForm
from tournaments import locality
from tournaments.models import LOCALE_CHOICES, League

WAYS = list(LOCALE_CHOICES)
CHIPS = st.integers(1, 2_000) | st.integers(1, 10**9)
every_way = pytest.mark.parametrize("way", WAYS)
quickly = settings(max_examples=20)


def cleaned(form, name):
    """Clean one field of a form, with the form's own method for it."""
    form.cleaned_data = {"way": "percents", name: form.data[name]}
    return getattr(form, f"clean_{name}")()


@every_way
@quickly
@given(amounts=st.lists(CHIPS, min_size=2, max_size=3).map(sorted))
def test_chips_and_limits(way, amounts):
    with written_as(Style(way)):
        for amount in amounts:
            assert ChipsField().clean(figure(amount)) == amount
            assert ChipsField().clean(" ".join(figure(amount).split())) == amount
            assert 0.99 * amount <= ChipsField().clean(short_chips(amount)) <= amount
            assert AmountsField().clean(short_chips(amount)) == (
                ChipsField().clean(short_chips(amount)),
            )
        for between in (", ", " + ", "; "):
            assert AmountsField().clean(between.join(map(figure, amounts))) == tuple(amounts)
        for game in (Game.FIXED_LIMIT, Game.SPREAD_LIMIT):
            assert parse_figures(write_figures(amounts, game), game) == tuple(amounts)


@every_way
def test_money_in_every_currency(way):
    field = MoneyField()
    with written_as(Style(way)):
        for currency, _ in locality.currencies():
            field.style = money.Currency(currency, way)
            for amount in (1_500 * money.unit(field.style), 1_234_567):
                assert field.clean(money.written(amount, field.style)) == amount
                assert field.clean(field.prepare_value(amount)) == amount


@every_way
@quickly
@given(thousandths=CHIPS, hundredths=st.integers(0, 10_000), minutes=st.integers(1, 1_440))
def test_points_per_cents_and_penalties(way, thousandths, hundredths, minutes):
    share, penalty = Decimal(hundredths) / 100, Sanction(Kind.MINUTES, minutes)
    with written_as(Style(way)):
        assert parse_points(points.written(thousandths)) == thousandths
        assert parse_points(as_typed(Decimal(thousandths) / 1000)) == thousandths
        assert PercentField().clean(percent(share)) == share
        assert PercentField().clean(as_typed(share)) == share
        assert parse_sanction(penalty.label) == penalty
        assert parse_ladder(f"{penalty.label}, {penalty.label}") == [penalty] * 2


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_places(language):
    with written_as(Style(language=language)):
        assert [PlaceField().clean(ordinal(n)) for n in (1, 2, 3, 1_000)] == [1, 2, 3, 1_000]


@every_way
def test_a_league_and_its_multipliers(way, db):
    with written_as(Style(way)):
        for table in ([7_500], [1_000_000], [1_234_500, 4_677, 125], [250_000, 180_000]):
            league = League(table=table)
            initial = LeagueForm(None, league).initial["table"]
            for typed in (initial, " ".join(map(points.written, table))):
                assert cleaned(LeagueForm({"table": typed}, league), "table") == table
        league = League.objects.create(name="Thursdays")
        for times in (500, 1_125, 2_000):
            form = MultiplierForm({"times": f"×{points.written(times)}"}, league)
            assert cleaned(form, "times") == times
        shown = money.written(1234_50, money.Currency("EUR", way)).replace("EUR", "€")
        assert cleaned(FormulaForm({"sample_buy_in": shown}), "sample_buy_in") == 1234.5


def test_the_shares_of_the_prizes(night):
    tournament = night.tournament
    for way in WAYS:
        for shares in ([33_34, 33_33, 33_33], [62_50, 37_50], [100_00], [50_00, 30_00, 20_00]):
            tournament.ladder = {"percents": shares}
            with written_as(Style(way)):
                initial = PrizesForm(None, tournament, []).initial["percents"]
                for typed in (initial, " ".join(percent(share / 100) for share in shares)):
                    form = PrizesForm({"percents": typed}, tournament, [])
                    assert cleaned(form, "percents") == shares


@pytest.mark.parametrize(
    ("way", "read", "typed", "question"),
    [
        ("fr", parse_points, "4.677", "Type 4677 or 4,677"),
        ("de_CH", parse_points, "4,677", "Type 4677 or 4.677"),
        ("fr", AmountsField().clean, "25 100", r"25100 for one, or 25 \+ 100 for two"),
        ("de", AmountsField().clean, "50 100,200", r"100200 for one, or 100 \+ 200 for two"),
    ],
)
def test_a_figure_that_could_mean_two_things_is_asked_about(way, read, typed, question):
    with written_as(Style(way)), pytest.raises(forms.ValidationError, match=question):
        read(typed)


@pytest.mark.parametrize(
    ("way", "typed", "amounts"),
    [
        ("en", "25 100", (25, 100)),
        ("en", "600,1,600", (600, 1_600)),
        ("de", "25 100 1.000", (25, 100, 1_000)),
        ("de", "1,5k 2x500", (1_500, 500, 500)),
        ("fr", "1 000 + 25", (1_000, 25)),
        ("fr", "600 1600", (600, 1_600)),
    ],
)
def test_a_list_of_chips_as_people_type_it(way, typed, amounts):
    with written_as(Style(way)):
        assert AmountsField().clean(typed) == amounts


@pytest.mark.parametrize(
    ("formula", "question"),
    [("1.000 / place", "Write 1000 for thousands"), ("round(place * 1,5)", "Write 1.5 for one")],
)
def test_a_german_figure_in_a_formula_is_asked_about(formula, question, db):
    data = {"name": "Liga", "formula": "own", "expression": formula}
    assert LeagueForm(data, League()).is_valid()
    with written_as(Style("de")):
        assert question in LeagueForm(data, League()).errors["expression"][0]
