"""The name of a hand, for a heading or for the middle of a sentence."""

import re

from poker.hand.cards import ACE
from poker.hand.ranking import BestFive, Category
from poker.hand.wording.card_names import OF_RANKS, RANK, RANKS, TOP_RANK
from poker.messages import ENGLISH, Catalog, Message, pgettext_noop

KINDS = {
    Category.PAIR: pgettext_noop("hand", "a pair"),
    Category.TWO_PAIR: pgettext_noop("hand", "two pair"),
    Category.THREE_OF_A_KIND: pgettext_noop("hand", "three of a kind"),
    Category.STRAIGHT: pgettext_noop("hand", "a straight"),
    Category.FLUSH: pgettext_noop("hand", "a flush"),
    Category.FULL_HOUSE: pgettext_noop("hand", "a full house"),
    Category.FOUR_OF_A_KIND: pgettext_noop("hand", "four of a kind"),
}
_SPOKEN = {
    Category.HIGH_CARD: pgettext_noop("hand", "%(rank)s high"),
    Category.PAIR: pgettext_noop("hand", "a pair of %(of_ranks)s"),
    Category.TWO_PAIR: pgettext_noop("hand", "%(ranks)s and %(lows)s"),
    Category.THREE_OF_A_KIND: pgettext_noop("hand", "three %(of_ranks)s"),
    Category.STRAIGHT: pgettext_noop("hand", "a %(top)s-high straight"),
    Category.FLUSH: pgettext_noop("hand", "a %(top)s-high flush"),
    Category.FULL_HOUSE: pgettext_noop("hand", "%(ranks)s full of %(lows)s"),
    Category.FOUR_OF_A_KIND: pgettext_noop("hand", "four %(of_ranks)s"),
    Category.STRAIGHT_FLUSH: pgettext_noop("hand", "a %(top)s-high straight flush"),
}
_TITLES = {
    Category.HIGH_CARD: pgettext_noop("hand", "High card, %(rank)s"),
    Category.PAIR: pgettext_noop("hand", "Pair of %(of_ranks)s"),
    Category.TWO_PAIR: pgettext_noop("hand", "Two pair, %(ranks)s and %(lows)s"),
    Category.THREE_OF_A_KIND: pgettext_noop("hand", "Three of a kind, %(of_ranks)s"),
    Category.STRAIGHT: pgettext_noop("hand", "Straight, %(top)s high"),
    Category.FLUSH: pgettext_noop("hand", "Flush, %(top)s high"),
    Category.FULL_HOUSE: pgettext_noop("hand", "Full house, %(ranks)s full of %(lows)s"),
    Category.FOUR_OF_A_KIND: pgettext_noop("hand", "Four of a kind, %(of_ranks)s"),
    Category.STRAIGHT_FLUSH: pgettext_noop("hand", "Straight flush, %(top)s high"),
}
_ROYAL_FLUSH = pgettext_noop("hand", "a royal flush")


def title(hand: BestFive, catalog: Catalog = ENGLISH) -> str:
    """Name a hand for a heading, such as "Two pair, aces and nines"."""
    return _fill(_TITLES[hand.category], hand, catalog)


def spoken(hand: BestFive, catalog: Catalog) -> str:
    if hand.category is Category.STRAIGHT_FLUSH and hand.ranks[0] == ACE:
        return _ROYAL_FLUSH.say(catalog)
    return re.sub("^a (?=ace-|eight-)", "an ", _fill(_SPOKEN[hand.category], hand, catalog))


def _fill(name: Message, hand: BestFive, catalog: Catalog) -> str:
    first = hand.ranks[0]
    forms = {
        "rank": RANK[first],
        "top": TOP_RANK[first],
        "ranks": RANKS[first],
        "of_ranks": OF_RANKS[first],
        "lows": RANKS[hand.ranks[3]],
    }
    return name.say(catalog, **{key: form.say(catalog) for key, form in forms.items()})
