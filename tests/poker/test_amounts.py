from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import money
from common.money import Currency
from poker.amounts import parse_chips
from poker.refusal import Refusal
from tournaments.models import LOCALE_CHOICES

DOLLARS, EUROS, YEN, DINARS = (
    Currency("USD"),
    Currency("EUR", "de"),
    Currency("JPY"),
    Currency("KWD"),
)


@pytest.mark.parametrize(
    ("text", "style", "minor"),
    [
        *(
            (text, DOLLARS, 20_00)
            for text in ("20", " $20 ", "20$", "USD 20", "US$20", "20.", "２０")
        ),
        *(
            (text, style, 20_50)
            for text in ("20,50", "20.50", "20,5")
            for style in (DOLLARS, EUROS)
        ),
        ("1.500", EUROS, 1500_00),
        ("1,500", DOLLARS, 1500_00),
        ("1.500,25 €", DOLLARS._replace(currency="EUR"), 1500_25),
        ("1,500.25", EUROS, 1500_25),
        ("1\u202f500", EUROS, 1500_00),
        ("1.000.000", DOLLARS, 10**8),
        ("1,00,000", Currency("INR"), 10**7),
        ("10k", DOLLARS, 10_000_00),
        ("1,5K", EUROS, 1500_00),
        ("1.250k", DOLLARS, 1250_00),
        ("$.50", DOLLARS, 50),
        ("20,-", EUROS, 20_00),
        ("200 kr", Currency("SEK", "fr"), 200_00),
        ("Fr. 1'200.50", Currency("CHF", "de_CH"), 1200_50),
        ("1.500", YEN, 1500),
        ("1.500", DINARS, 1500),
        ("0", DOLLARS, 0),
    ],
)
def test_money_as_people_type_it(text, style, minor):
    assert money.parse(text, style) == minor


@pytest.mark.parametrize(
    ("text", "style", "message"),
    [
        ("1.500", DOLLARS, r"two amounts. For \$1,500, type 1500"),
        ("1,500", EUROS, "two amounts"),
        *((text, DOLLARS, "negative") for text in ("-20", "-$20", "$-20", "−5", "(20)")),
        ("9999999999", DOLLARS, "Check the zeros"),
        ("€20", DOLLARS, "not in USD"),
        ("20.5", YEN, "no decimal places"),
        ("0.001", DOLLARS, "2 decimal places"),
        *(
            (text, DOLLARS, "not a figure")
            for text in ("ten", "1e3", "NaN", "20 30", "1,2,3", "$", "9" * 99)
        ),
    ],
)
def test_doubtful_money_gets_a_message(text, style, message):
    with pytest.raises(Refusal, match=message):
        money.parse(text, style)


@given(
    st.integers(0, 10**9),
    st.sampled_from(["USD", "EUR", "JPY", "KWD", "CHF", "BRL"]),
    st.sampled_from(list(LOCALE_CHOICES)),
)
def test_what_is_shown_reads_back_the_same(amount, currency, locale):
    style = Currency(currency, locale)
    assert money.parse(money.as_typed(amount, style), style) == amount
    assert money.parse(money.written(amount, style), style) == amount


def test_any_text_gives_an_amount_or_a_refusal():
    rng, amounts = Random(0), []
    for _ in range(2_000):
        text = "".join(rng.choices("0123456789.,' k-$€²٣m", k=rng.randrange(13)))
        with suppress(Refusal):
            amounts.append(money.parse(text, DOLLARS))
    assert 100 < len(amounts) < 1_000
    assert 0 <= min(amounts) <= max(amounts) <= 10**11


def test_chips():
    assert {parse_chips(text) for text in ("1500", "1,500", "1.500", "1 500", "1.5k")} == {1500}
    with pytest.raises(Refusal, match="whole"):
        parse_chips("12.5")
