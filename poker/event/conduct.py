"""The default rules of conduct, the kinds of penalty, and when penalties end."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from poker.figures import ENGLISH, figure, filled, written_as
from poker.refusal import Refusal

# These are stored codes. Show them through `penalty_label`.
USUAL_PENALTY = "15 minutes"
USUAL_CHOICES = ("warning", "5 minutes", "30 minutes", "1 hand", "1 round", "disqualification")

# Each rule has a label that fits a button, and its full text. Rules are numbered from 1.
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
PHONE_RULE = 13


class Kind(StrEnum):
    WARNING = "warning"
    MINUTES = "minutes"
    HANDS = "hands"
    ROUNDS = "rounds"
    DISQUALIFICATION = "disqualification"


# The singular and plural label of each kind. Stored codes do not depend on these.
_LABELS = {
    Kind.WARNING: ("warning", "warning"),
    Kind.MINUTES: ("{amount:,} minute", "{amount:,} minutes"),
    Kind.HANDS: ("{amount:,} hand", "{amount:,} hands"),
    Kind.ROUNDS: ("{amount:,} round", "{amount:,} rounds"),
    Kind.DISQUALIFICATION: ("disqualification", "disqualification"),
}


class Sanction(NamedTuple):
    """A kind of penalty and its length. Store its `code`, and show its `label`."""

    kind: Kind
    amount: int = 0

    @property
    def code(self) -> str:
        """The text that is stored, such as "15 minutes". `parse_sanction` reads it back."""
        unit = self.kind.removesuffix("s") if self.amount == 1 else self.kind
        with written_as(ENGLISH):
            return f"{figure(self.amount)} {unit}" if self.amount else self.kind.value

    @property
    def label(self) -> str:
        singular, plural = _LABELS[self.kind]
        return filled(singular if self.amount == 1 else plural, amount=self.amount)

    def __str__(self) -> str:
        return self.code


_LONG_AGO = -(2**62)
_MOST = {Kind.MINUTES: 24 * 60, Kind.HANDS: 500, Kind.ROUNDS: 50}
_OUT_OF_RANGE = {
    Kind.MINUTES: "A penalty is 1 to {most:,} minutes.",
    Kind.HANDS: "A penalty is 1 to {most:,} hands.",
    Kind.ROUNDS: "A penalty is 1 to {most:,} rounds.",
}


def penalty_label(code: str) -> str:
    """Return the label to show for a stored code, such as a rule's penalty."""
    return parse_sanction(code).label


def parse_sanction(text: str) -> Sanction:
    """Read "warning", "15 minutes", "15", "2 hands", "1 round" or "disqualification"."""
    text = text.strip().lower()
    if re.fullmatch(r"(a )?warn(ing)?", text):
        return Sanction(Kind.WARNING)
    if re.fullmatch(r"dq|disqualif(y|ied|ication)", text):
        return Sanction(Kind.DISQUALIFICATION)
    if found := re.fullmatch(r"([0-9]{1,6}|[1-9][,.'’\s][0-9]{3})[ -]*([a-z]*)\.?", text):
        amount, unit = int(re.sub(r"\D", "", found[1])), found[2].removesuffix("s")
        # A bare "h" could be hands or hours.
        kind = next((kind for kind in _MOST if kind.startswith(unit) and unit != "h"), None)
        if kind and not 1 <= amount <= _MOST[kind]:
            raise Refusal(filled(_OUT_OF_RANGE[kind], most=_MOST[kind]))
        if kind:
            return Sanction(kind, amount)
    raise Refusal(
        f'"{text}" is no penalty. Try warning, 15 minutes, 2 hands, 1 round or disqualification.'
    )


def parse_ladder(text: str) -> list[Sanction]:
    """Parse a list of escalating penalties: for a first offence, a second, and so on."""
    steps = re.split(r"[;\n]|(?<!\b1),|,(?![0-9]{3} minutes)", text)  # "1,440 minutes" is one.
    return [parse_sanction(step) for step in steps if step.strip()]


def next_step(ladder: Sequence[Sanction], offences: int) -> Sanction | None:
    """Return the penalty after this many earlier offences. The ladder's last step repeats."""
    return ladder[min(offences, len(ladder) - 1)] if ladder else None


class SitOut(NamedTuple):
    """A penalty that keeps a player from the table. Times are on the penalty clock, in ms."""

    entry: int
    start: int | None  # None until the player's current hand is over
    length_ms: int = 0
    hands: int = 0
    missed: Sequence[int] = ()  # when each hand was missed
    lifted: int | None = None  # when the director ended it early


Sentence = SitOut  # The name in earlier releases, which other programs may import.


def when_they_end(sentences: Iterable[SitOut]) -> list[int | None]:
    """Return the time at which each penalty ends. Give the penalties oldest first.

    A player with several serves them one after another. The time is None while it depends on hands
    that are still to be played.
    """
    free_at: dict[int, int | None] = {}
    result = []
    for entry, start, length, hands, missed, lifted in sentences:
        free = free_at.get(entry, _LONG_AGO)
        if lifted is not None:
            end: int | None = lifted
        elif hands:
            end = missed[hands - 1] if len(missed) >= hands else None
        else:
            end = None if free is None or start is None else max(free, start) + length
        free_at[entry] = None if free is None or end is None else max(free, end)
        result.append(end)
    return result
