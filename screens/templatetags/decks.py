"""The deck, in the order in which the card picker shows it."""

from django import template

from poker.hand.cards import DECK, SUITS, Card

register = template.Library()


@register.simple_tag
def deck_by_suit() -> list[list[Card]]:
    return [[card for card in reversed(DECK) if card.suit == suit] for suit in SUITS]
