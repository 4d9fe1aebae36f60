"""The immutable values that describe a hand.

Players are numbered from 0, clockwise from the button's left.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from poker.hand.cards import Card
from poker.hand.structures import Limit
from poker.hand.variants import HOLDEM, Variant

STREETS = ("preflop", "flop", "turn", "river")
RIVER = 3
_BETTING_ACTIONS = ("fold", "check", "call", "bet", "raise")


class Setup(NamedTuple):
    """Everything that is known before the first action."""

    names: tuple[str, ...]
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    blinds: tuple[int, ...]
    opener: int  # first to act before the flop
    min_bet: int
    chip: int = 1  # the smallest chip in play
    dead_antes: bool = False  # all of the antes go to the main pot, as a big-blind ante does
    absent: tuple[int, ...] = ()  # players who are away: they post, and are then folded
    dead_blind: int = 0  # a small blind that nobody posts
    limit: Limit = Limit()
    smaller_chips: tuple[int, ...] = ()  # coloured up, though some may still be on the table
    fixed_chip: bool = False  # always divide pots in `chip`, to replay a hand settled that way
    variant: Variant = HOLDEM


class Verb(StrEnum):
    FOLD = "fold"  # with an amount, that much is left in the pot
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"  # also the first bet of a street
    DEAL = "deal"  # the next street, with or without its cards
    REVEAL = "reveal"  # board cards that were dealt without being entered
    SHOW = "show"
    MUCK = "muck"
    # Rulings:
    BAR = "bar"  # the player to act may only call or fold
    KILL = "kill"
    AMEND = "amend"  # correct the size of the last bet, for everyone who matched it
    AWARD = "award"
    RESET_BOARD = "reset_board"


class Manner(StrEnum):
    USUAL = ""
    EARLY = "early"  # out of turn
    OVERRULED = "overruled"  # against the rules, but the floor lets it stand


class Action(NamedTuple):
    verb: Verb
    player: int | None = None
    amount: int = 0  # the player's total for the street
    cards: tuple[Card, ...] = ()
    manner: Manner = Manner.USUAL


class Event(NamedTuple):
    """Something that happened in a hand. A history is told from these, without the rules."""

    what: str  # a verb, or ante, blind, bet or adjust
    player: int | None = None
    chips: int = 0  # moved from the stack
    total: int = 0  # in front of the player afterwards
    cards: tuple[Card, ...] = ()


class Early(NamedTuple):
    """An action made out of turn, which waits for the player's turn."""

    action: Action
    level: int  # the total to match when the action was made


class Wager(NamedTuple):
    """The last bet or raise: the betting as it stood before it, and its legal bounds."""

    level: int
    step: int
    full_level: int
    bets: int
    aggressor: int | None
    smallest: int
    largest: int


class Phase(StrEnum):
    BETTING = "betting"
    DEALING = "dealing"
    SHOWDOWN = "showdown"  # no more betting is possible; some of the board may be to come
    OVER = "over"


class Player(NamedTuple):
    stack: int  # chips behind
    bet: int  # in front, on this street
    paid: int  # in the whole hand, not counting dead antes
    folded: bool = False
    acted_at: int | None = None  # the level at which they last acted on this street
    shown: tuple[Card, ...] = ()
    early: Early | None = None
    barred: str = ""  # why a ruling keeps them from raising

    def betting(self, chips: int) -> "Player":
        """Return the player after they move these chips from their stack into their bet."""
        return self._replace(stack=self.stack - chips, bet=self.bet + chips, paid=self.paid + chips)


class Hand(NamedTuple):
    setup: Setup
    players: tuple[Player, ...]
    dead: int  # antes that belong to the main pot
    level: int  # the total to match on this street
    step: int  # the minimum raise: the biggest full bet or raise on this street
    full_level: int  # the level after the last full bet or raise
    bets: int  # full bets and raises on this street
    turn: int | None = None
    aggressor: int | None = None
    street: int = 0
    board: tuple[Card | None, ...] = ()  # None for a card that was dealt but not entered
    mucked: tuple[int, ...] = ()  # at the showdown, in order
    wager: Wager | None = None
    unposted: int = 0  # blinds that were dead or short
    skipping: tuple[Verb, ...] = ()  # actions out of turn since the player to act was skipped
    story: tuple[Event, ...] = ()
    note: str = ""  # automatic consequences of the last action, for the dealer to announce

    @property
    def live(self) -> list[int]:
        """The players who can still win."""
        return [i for i, p in enumerate(self.players) if not p.folded and i not in self.mucked]

    @property
    def pot(self) -> int:
        return self.dead + sum(player.paid for player in self.players)

    @property
    def phase(self) -> Phase:
        if self.turn is not None:
            return Phase.BETTING
        live = [self.players[i] for i in self.live]
        if len(live) == 1:
            return Phase.OVER
        if self.street < RIVER:
            return Phase.DEALING if sum(p.stack > 0 for p in live) > 1 else Phase.SHOWDOWN
        if None in self.board or not all(p.shown for p in live):
            return Phase.SHOWDOWN
        return Phase.OVER

    @property
    def is_all_in(self) -> bool:
        return any(not self.players[i].stack for i in self.live)

    @property
    def known_board(self) -> list[Card]:
        return [card for card in self.board if card]

    @property
    def cards_seen(self) -> list[Card]:
        shown = [card for player in self.players for card in player.shown]
        return self.known_board + shown

    @property
    def cards_to_deal(self) -> int:
        """How many cards the next street has."""
        return 3 if self.street == 0 else 1

    def clockwise_from(self, first: int) -> list[int]:
        count = len(self.players)
        return [(first + offset) % count for offset in range(count)]

    def with_player(self, index: int, player: Player, *events: Event) -> "Hand":
        players = (*self.players[:index], player, *self.players[index + 1 :])
        return self._replace(players=players, story=self.story + events)


def is_substantial(deeds: Iterable[str]) -> bool:
    """Return whether these actions amount to substantial action (TDA 2026, rule 38).

    That takes three actions, or two if either put chips in. Posting a blind is not an action.
    """
    put_chips_in = [d in ("call", "bet", "raise") for d in deeds if d in _BETTING_ACTIONS]
    return len(put_chips_in) >= (2 if any(put_chips_in) else 3)
