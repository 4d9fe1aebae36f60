"""Omaha: four hole cards, of which exactly two play, with exactly three from the board."""

from poker.hand.structures import Game
from poker.hand.variant import Variant

VARIANT = Variant("omaha", "Omaha", hole_cards=4, must_play=2, phh_codes=(("PO", Game.POT_LIMIT),))
