"""The deck, in the order in which the card picker shows it, and the names of its cards."""

from django import template
from django.utils import translation

from poker.hand.cards import DECK, SUITS, Card
from poker.hand.wording import card_names

register = template.Library()


@register.simple_tag
def deck_by_suit() -> list[list[Card]]:
    return [[card for card in reversed(DECK) if card.suit == suit] for suit in SUITS]


@register.filter
def card_name(card: Card) -> str:
    return card_names.card_name(card, translation)
