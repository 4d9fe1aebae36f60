"""The types of the JSON columns of this app's models.

JSON has no tuples, so a tuple here is read back as a list. It then equals no tuple.
"""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, Required, TypedDict

from poker.event.offers import Sale, StoredOffers

StoredChipSet = list[tuple[int, str, int | None]]  # value, colour and how many, smallest first
StoredStack = list[tuple[int, int]]  # the value of each chip, and how many of it
StoredLevel = Sequence[Any]  # the five fields of a `Period`, and then its `Override` if it has one
StoredRule = tuple[int | None, str, str, str]  # number, label, text and penalty
StoredTable = tuple[int, str, int, list[int]]  # number, name, size and blocked seats
StoredPart = tuple[int, str, int]  # a player, their part in a final, and their stack


class FinalRules(TypedDict):
    """How a final's players and stacks follow from the standings."""

    places: int
    reserves: int
    rule: str
    most: int
    least: int


class FinalDraw(TypedDict):
    """How a final was drawn."""

    rules: FinalRules
    chips: list[int]  # the values that its stacks were rounded to
    by_rules: list[StoredPart]  # from the standings that the host last saw
    chosen: list[StoredPart]  # those who were invited, after the host's own changes


class CalledScene(TypedDict):
    """The scene that the host has put on the TV. Times are milliseconds since 1970."""

    scene: str
    since: int
    until: int | None  # None if the tournament was not running
    status: str  # the tournament's, when the scene was chosen


class Announcement(TypedDict):
    """The latest announcement. Times are milliseconds since 1970."""

    id: int  # the number of the command that made it
    text: str
    since: int
    until: int


class Ladder(TypedDict, total=False):
    """The host's own prize table, from first place down. Without one, the usual table is used."""

    # It has at most one of these two. Amounts are kept as typed, and never turned into percentages.
    amounts: list[int]
    percents: list[int]  # in hundredths of a per cent
    fixed: list[int]  # 0 for a place that has a share of the rest. It is never used with amounts.
    words: list[str]  # what each place wins besides money, such as "the trophy"
    bubbles: list[int]  # the extra prizes that were agreed on the night


class Deal(TypedDict):
    """An agreed deal. Its three lists are in the same order."""

    method: str
    entries: list[int]
    stacks: list[int]  # all 0 if they were not counted
    shares: list[int]
    left: int  # to play for
    command: int  # the number of the command that made it


class DealOnTv(TypedDict):
    """The figures of a deal that is being discussed, as they would be typed on the deal sheet."""

    stacks: list[tuple[int, str]]  # each entry with its chips
    left: str  # to play for
    note: str  # what shares are rounded to


# How many players are still in, and how many of each kind of sale there have been. "bonus" is
# all the chips that have been given for nothing.
HeadCount = dict[Literal["live", "bonus"] | Sale, int]


class Spotlight(TypedDict):
    """The all-in that is on the TV. Cards are written as text, such as "AsKd"."""

    table: int
    hand: int | None  # the id of the hand, if it is being tracked
    entries: list[int]
    holes: list[str]  # in the order of `entries`
    board: str
    until: float  # in seconds since 1970
    variant: NotRequired[str]  # its key. Earlier releases had only hold'em.


class BalanceArguments(TypedDict):
    step: str
    table: int | None
    entry: int | None
    seat: int | None
    to: NotRequired[int]


class AgreedMove(TypedDict):
    """A move that has been confirmed, and waits for a hand to end."""

    arguments: BalanceArguments  # for the "balance" command that will make it
    tables: list[int]  # those that it waits for
    role: str  # of whoever confirmed it
    command: int  # the number of the command that confirmed it


class TemplateSettings(TypedDict, total=False):
    """Columns of a tournament. A saved structure has the first four, and a whole template all.

    One from release 0.1 also has "added", "chip_set", "locale" and "time_zone", which are not used.
    """

    antes: Required[str]
    game: Required[str]
    variant: str  # Older templates lack it, and are for hold'em.
    starting_stack: Required[int]
    name: str
    league_id: int | None
    table_size: int
    stack_chips: StoredStack
    expected_rebuys: int
    currency: str  # The house chooses it. It is here to say what the amounts are in.
    buy_in: int
    fee: int
    bounty: int
    season_cut: float
    guarantee: int
    note: int | None
    offers: StoredOffers
    ladder: Ladder
    most_tables: int | None
    final_table_size: int | None
    bet_cap: int
    cap_lifts: str
    antes_count: bool
    hide_stacks: bool
    seconds_to_act: int
    penalties_on_wall_time: bool
    penalty_ladder: str
    # Older templates lack these.
    fees_to_charity: bool
    season_amount: int
    early_bonus: int
    early_until: str


class Occasion(TypedDict):
    """What a planned night hands on to the next. Its date and its guests are its own."""

    had_a_date: bool
    time: str | None  # such as "19:30"
    venue: str
    guests_may_reply: bool


class TemplateContent(TypedDict):
    settings: TemplateSettings
    levels: Sequence[StoredLevel]
    tables: NotRequired[list[StoredTable]]  # only in a whole template
    occasion: NotRequired[Occasion]  # only in a whole template of a night that was planned
    rules: NotRequired[list[StoredRule]]  # only in a whole template from release 0.1
    like: NotRequired[str]  # the code of the tournament that "Same as last time" repeats
