"""Texas hold'em: two hole cards, and any five of the seven cards play."""

from poker.hand.variant import Variant

VARIANT = Variant("holdem", "Hold'em", hole_cards=2)
