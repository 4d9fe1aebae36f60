"""Why a player does not have the hand that they may think they have."""

from poker.hand.mistakes import Cause, Mistake
from poker.hand.wording.card_names import RANKS, SUITS
from poker.hand.wording.hand_names import spoken
from poker.messages import ENGLISH, Catalog, Message, pgettext_noop
from poker.words import capitalised

# By how many of the suit are on the board, and how many are in the hand.
_SHORT_IN_HAND = {
    (4, 1): pgettext_noop(
        "Omaha",
        "Four %(suit)s are on the board, but %(name)s holds only one, and so has no flush.",
    ),
    (5, 1): pgettext_noop(
        "Omaha",
        "Five %(suit)s are on the board, but %(name)s holds only one, and so has no flush.",
    ),
    (5, 0): pgettext_noop(
        "Omaha", "Five %(suit)s are on the board, but %(name)s holds none, and so has no flush."
    ),
}
# By how many of the suit are on the board.
_SHORT_ON_BOARD = {
    1: pgettext_noop(
        "Omaha",
        "Only two of %(name)s's %(suit)s can play, and the board has only one, "
        "so %(name)s has no flush.",
    ),
    2: pgettext_noop(
        "Omaha",
        "Only two of %(name)s's %(suit)s can play, and the board has only two, "
        "so %(name)s has no flush.",
    ),
}
# By how many hole cards the claim would use.
_NOT_TWO = {
    0: pgettext_noop(
        "Omaha", "%(hand)s would use none of %(name)s's cards, and exactly two must play."
    ),
    1: pgettext_noop(
        "Omaha", "%(hand)s would use only one of %(name)s's cards, and exactly two must play."
    ),
    3: pgettext_noop(
        "Omaha", "%(hand)s would use three of %(name)s's cards, and exactly two must play."
    ),
}
_OVER_THREE = pgettext_noop(
    "Omaha", "%(hand)s would use more than three of %(name)s's cards, and exactly two must play."
)
_IN_HAND = {
    3: pgettext_noop("Omaha", "%(name)s holds three %(ranks)s, but only two of them can play."),
    4: pgettext_noop("Omaha", "%(name)s holds four %(ranks)s, but only two of them can play."),
}
_ON_BOARD = {
    Cause.TWO_PAIR_ON_BOARD: pgettext_noop(
        "Omaha",
        "The board has two pair, but exactly three of its cards must be used, "
        "so %(name)s has no full house.",
    ),
    Cause.TRIPS_ON_BOARD: pgettext_noop(
        "Omaha",
        "The board has three of a kind, but %(name)s holds no pair, and so has no full house.",
    ),
    Cause.QUADS_ON_BOARD: pgettext_noop(
        "Omaha",
        "Four %(ranks)s are on the board, but only three of them can play, "
        "so %(name)s does not have four of a kind.",
    ),
}


def explanation(mistake: Mistake, name: str, catalog: Catalog = ENGLISH) -> str:
    first = mistake.claimed.cards[0]
    return _sentence(mistake).say(
        catalog,
        name=name,
        hand=capitalised(spoken(mistake.claimed, catalog)),
        suit=SUITS[first.suit].say(catalog),
        ranks=RANKS[first.rank].say(catalog),
    )


def _sentence(mistake: Mistake) -> Message:
    match mistake.cause:
        case Cause.SUIT_SHORT_IN_HAND:
            return _SHORT_IN_HAND[mistake.on_board, mistake.held]
        case Cause.SUIT_SHORT_ON_BOARD:
            return _SHORT_ON_BOARD[mistake.on_board]
        case Cause.NOT_TWO_HOLE_CARDS:
            return _NOT_TWO.get(mistake.held, _OVER_THREE)
        case Cause.TRIPS_IN_HAND:
            return _IN_HAND[mistake.held]
    return _ON_BOARD[mistake.cause]
