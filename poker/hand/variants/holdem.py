"""Texas hold'em: two hole cards, and any five of the seven cards play."""

from poker.hand.structures import Game
from poker.hand.variant import Variant

VARIANT = Variant(
    "holdem", "Hold'em", hole_cards=2, phh_codes=(("NT", Game.NO_LIMIT), ("FT", Game.FIXED_LIMIT))
)
