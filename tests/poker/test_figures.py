"""Numbers in each way of writing."""

import pytest

from poker.event import points
from poker.figures import Style, as_typed, decimal, figure, filled, percent, written_as
from poker.words import ordinal, short_chips, stopped


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("en", "12,500|1,234.50|12.5%|4.677|1.11M|125K|1234.5|+1,000 in hand 1000"),
        ("de", "12.500|1.234,50|12,5 %|4,677|1,11M|125K|1234,5|+1.000 in hand 1000"),
        ("fr", "12 500|1 234,50|12,5 %|4,677|1,11M|125K|1234,5|+1 000 in hand 1000"),
        ("de_CH", "12'500|1'234.50|12.5%|4.677|1.11M|125K|1234.5|+1'000 in hand 1000"),
    ],
)
def test_numbers(way, expected):
    with written_as(Style(way)):
        written = [figure(12_500), decimal(1234.5, 2), percent(12.5), points.written(4677)]
        written += [short_chips(1_119_000), short_chips(125_900), as_typed(1234.5)]
        written += [filled("{change:+,} in hand {hand}", change=1000, hand=1000)]
    assert "|".join(written).replace("\xa0", " ") == expected


def test_a_half_rounds_up_and_zero_has_no_sign():
    assert [decimal(0.25, 1), decimal(-0.01, 1), decimal(100, 0)] == ["0.3", "0.0", "100"]
    assert decimal(100, 2, trimmed=True) == "100"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "1st 2nd 21st."),
        ("de", "1. 2. 21."),
        ("es", "1.º 2.º 21.º."),
        ("fr", "1er 2e 21e."),
        ("pt", "1º 2º 21º."),
    ],
)
def test_ordinals_and_the_full_stop_after_one(language, expected):
    with written_as(Style(language=language)):
        assert stopped(" ".join(map(ordinal, (1, 2, 21)))) == expected
