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
        "T hA s",
        "ten of hearts, ace of spades",
        "Ten of Hearts and Ace of Spades.",
        "10 of heart ACE OF SPADE",
        "ten hearts, and As. ",
        "Th ace♠",
        "10\xa0of\xa0hearts. A of ♠️",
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


def test_every_card_is_read_in_words():
    ranks = "deuce three four five six seven eight nine ten jack queen king ace"
    suits = ("spades", "hearts", "diamonds", "clubs")
    assert parse_cards(" ".join(f"{r} of {s}" for r in ranks.split() for s in suits)) == DECK
    assert parse_cards("two of clubs") == parse_cards("2c")


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("to of hearts", "to"),
        ("Ah, for of spades.", "for"),
        ("ace of harts", "harts"),
        ("nine dimonds", "dimonds"),
        ("9 dimonds", "dimonds"),
        ("aces", "aces"),
        ("the clubs", "the"),
        ("the ace of harts!", "harts"),
        ("a 9 of harts", "harts"),
        ("ace of", "ace"),
        ("ace, of hearts", "ace"),
        ("a heart", "heart"),
        ("11 of clubs", "11"),
        ("fıve of clubs", "fıve"),
    ],
)
def test_a_word_is_never_guessed(text, culprit):
    with pytest.raises(Refusal, match=f'"{culprit}" is not a card'):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("The ace of hearts!", "Ah"),
        ("a 9 of hearts and an 8 of clubs", "9h8c"),
        ("A king of spades & the 10 of clubs?", "KsTc"),
        ("Ah&Kd", "AhKd"),
        ("a of hearts, a spades, a d", "AhAsAd"),
    ],
)
def test_natural_speech_is_read(text, cards):
    assert write_cards(parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("ace king of hearts", "ace"),
        ("the ace and king of hearts", "ace"),
        ("A K of hearts", "A"),
        ("A 9h", "A"),
    ],
)
def test_each_card_needs_its_own_suit(text, rank):
    with pytest.raises(Refusal, match=f'"{rank}" has no suit'):
        parse_cards(text)


def test_a_card_cannot_be_used_twice():
    with pytest.raises(Refusal, match="The 10♥ is used twice"):
        require_distinct(parse_cards("Th 2c 10h"))
