"""The default rules of conduct, and when penalties end."""

from collections.abc import Iterable
from typing import NamedTuple

PENALTY_MINUTES = 15

# A label that fits a button, and the rule. Players know them by number, counting from 1.
HOUSE_RULES = (
    ("Talked about own cards", "Keep quiet about your cards until the hand is over."),
    ("Talked from the rail", "Once you are out of a hand, discuss nobody's cards."),
    ("Disputed the muck", "Cards in the muck are folded, face up or face down."),
    ("Did not show both cards", "If you are called, show both of your cards."),
    ("Discourtesy", "Treat every player with respect and courtesy."),
    ("Exposed cards", "Let nobody see your cards while you are in a hand."),
    ("Showed only one player", "Show one player your cards, and you must show them all."),
    ("Help with a hand", "Each hand is played by one player alone."),
    ("Took from the muck", "Cards never come back out of the muck."),
    ("String bet", 'Bet in one motion or announce your raise; "call… raise" is a call.'),
    ("Bypassed the director", "Questions during play go to the tournament director."),
    ("Splashed the pot", "Put your bet in front of you, never straight into the pot."),
    ("Phone at the table", "Step away from the table to call or text."),
    ("No shuffle or cut", "Shuffle and cut the deck before every hand."),
)


class Sentence(NamedTuple):
    """A penalty, on the clock's total of time played."""

    entry: int
    given_ms: int
    length_ms: int


def ends(sentences: Iterable[Sentence]) -> list[int]:
    """When each ends, given oldest first. A player serves one after the other."""
    free_at: dict[int, int] = {}
    result = []
    for entry, given, length in sentences:
        free_at[entry] = max(given, free_at.get(entry, 0)) + length
        result.append(free_at[entry])
    return result
