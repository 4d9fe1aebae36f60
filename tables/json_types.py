"""The types of this app's JSON columns. JSON has no tuples, so one is read back as a list."""

from typing import NotRequired, TypedDict

# A `poker.hand.state.Event`, with its cards as text.
StoredEvent = tuple[str, int | None, int, int, str]


class StoredLimit(TypedDict):
    """The fields of `poker.hand.structures.Limit`."""

    game: str
    figures: list[int]
    cap: int | None
    cap_lifts_for_two: bool
    antes_count: bool


class StoredSetup(TypedDict):
    """The fields of `poker.hand.state.Setup`, without the players' names."""

    stacks: list[int]
    antes: list[int]
    blinds: list[int]
    opener: int
    min_bet: int
    chip: int
    dead_antes: bool
    absent: list[int]
    dead_blind: int
    limit: StoredLimit
    smaller_chips: NotRequired[list[int]]
    fixed_chip: NotRequired[bool]
    variant: NotRequired[str]  # its key. Without it, the hand is hold'em.


class StoredAward(TypedDict):
    """The fields of `poker.hand.showdown.Award`."""

    amount: int
    players: tuple[int, ...]
    winners: tuple[int, ...]
    shares: tuple[int, ...]


class StoredOutcome(TypedDict):
    awards: list[StoredAward]  # the main pot first
    returned: list[int]  # each player's uncalled bet
    stacks: list[int]
    board: list[str | None]  # None for a card that was dealt but not entered
    story: list[StoredEvent]


class PickUpPoint(TypedDict):
    """Where a table stood when its dealer's screen was last picked up."""

    after: int  # the number of its latest hand at the time, or 0
    # The button and blinds of the hand that was just missed. None once the seats are drawn again.
    previous: list[int] | None
    played_ms: int


class HandSummary(TypedDict):
    """How a hand stood when the director was called."""

    number: int
    street: str
    players: int  # how many still hold cards
    pot: int
    bet: int  # the total to call
    seat: int | None  # of the player to act
