"""Ranks and suits in words. A rank has four forms, which are only two words in English."""

from poker.hand.cards import Card
from poker.messages import Catalog, Message, pgettext_noop


def _by_rank(*words: Message) -> dict[int, Message]:
    return dict(enumerate(words, 2))


# As in "ace of hearts".
RANK = _by_rank(
    pgettext_noop("rank", "two"),
    pgettext_noop("rank", "three"),
    pgettext_noop("rank", "four"),
    pgettext_noop("rank", "five"),
    pgettext_noop("rank", "six"),
    pgettext_noop("rank", "seven"),
    pgettext_noop("rank", "eight"),
    pgettext_noop("rank", "nine"),
    pgettext_noop("rank", "ten"),
    pgettext_noop("rank", "jack"),
    pgettext_noop("rank", "queen"),
    pgettext_noop("rank", "king"),
    pgettext_noop("rank", "ace"),
)
# As in "bis zum Ass" or "à la dame".
TOP_RANK = _by_rank(
    pgettext_noop("top of a straight or flush", "two"),
    pgettext_noop("top of a straight or flush", "three"),
    pgettext_noop("top of a straight or flush", "four"),
    pgettext_noop("top of a straight or flush", "five"),
    pgettext_noop("top of a straight or flush", "six"),
    pgettext_noop("top of a straight or flush", "seven"),
    pgettext_noop("top of a straight or flush", "eight"),
    pgettext_noop("top of a straight or flush", "nine"),
    pgettext_noop("top of a straight or flush", "ten"),
    pgettext_noop("top of a straight or flush", "jack"),
    pgettext_noop("top of a straight or flush", "queen"),
    pgettext_noop("top of a straight or flush", "king"),
    pgettext_noop("top of a straight or flush", "ace"),
)
# As in "aces and nines".
RANKS = _by_rank(
    pgettext_noop("rank", "twos"),
    pgettext_noop("rank", "threes"),
    pgettext_noop("rank", "fours"),
    pgettext_noop("rank", "fives"),
    pgettext_noop("rank", "sixes"),
    pgettext_noop("rank", "sevens"),
    pgettext_noop("rank", "eights"),
    pgettext_noop("rank", "nines"),
    pgettext_noop("rank", "tens"),
    pgettext_noop("rank", "jacks"),
    pgettext_noop("rank", "queens"),
    pgettext_noop("rank", "kings"),
    pgettext_noop("rank", "aces"),
)
# As in "un brelan de rois", where French shortens "de" before "as".
OF_RANKS = _by_rank(
    pgettext_noop("after a pair, three or four of", "twos"),
    pgettext_noop("after a pair, three or four of", "threes"),
    pgettext_noop("after a pair, three or four of", "fours"),
    pgettext_noop("after a pair, three or four of", "fives"),
    pgettext_noop("after a pair, three or four of", "sixes"),
    pgettext_noop("after a pair, three or four of", "sevens"),
    pgettext_noop("after a pair, three or four of", "eights"),
    pgettext_noop("after a pair, three or four of", "nines"),
    pgettext_noop("after a pair, three or four of", "tens"),
    pgettext_noop("after a pair, three or four of", "jacks"),
    pgettext_noop("after a pair, three or four of", "queens"),
    pgettext_noop("after a pair, three or four of", "kings"),
    pgettext_noop("after a pair, three or four of", "aces"),
)
SUITS = {
    "s": pgettext_noop("suit", "spades"),
    "h": pgettext_noop("suit", "hearts"),
    "d": pgettext_noop("suit", "diamonds"),
    "c": pgettext_noop("suit", "clubs"),
}
_CARD = pgettext_noop("card", "%(rank)s of %(suit)s")


def card_name(card: Card, catalog: Catalog) -> str:
    return _CARD.say(catalog, rank=RANK[card.rank].say(catalog), suit=SUITS[card.suit].say(catalog))
