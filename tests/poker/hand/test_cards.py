import pytest

from poker.hand.cards import DECK, parse_cards, require_distinct, write_cards
from poker.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "Th As",
        "ThAs",
        "10h As",
        "10HAS",
        "th, as",
        "T♥ A♠",
        "10♥️A♠️",
        " 10 h  a s ",
        "T♡;A♤",
        "Th\tAs",
    ],
)
def test_cards_are_read_as_people_type_them(text):
    assert write_cards(parse_cards(text)) == "ThAs"


def test_every_card_reads_back():
    assert parse_cards(write_cards(DECK)) == DECK
    assert parse_cards(" ".join(card.label for card in DECK)) == DECK


@pytest.mark.parametrize(("text", "culprit"), [("Ah 1h", "1h"), ("Ax", "Ax"), ("Ah K", "K")])
def test_what_is_not_a_card_is_named(text, culprit):
    with pytest.raises(Refusal, match=f'"{culprit}" is not a card'):
        parse_cards(text)


def test_a_card_cannot_be_used_twice():
    with pytest.raises(Refusal, match="The 10♥ is used twice"):
        require_distinct(parse_cards("Th 2c 10h"))
