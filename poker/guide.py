"""The examples in the guide for new players.

Only cards, blinds and bets are written here. The engine works out every outcome, so the guide
cannot disagree with the dealer's screen.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from poker.hand.cards import DECK, Card, parse_cards
from poker.hand.limits import Options, options
from poker.hand.play import act, replay, yet_to_show
from poker.hand.questions import betting_round, chance_to_hit, pot_odds
from poker.hand.ranking import BestFive, Category, best_five
from poker.hand.showdown import settle
from poker.hand.state import STREETS, Action, Hand, Setup, Verb
from poker.hand.story import steps
from poker.hand.structures import Game, Limit, write_figures
from poker.hand.variants import HOLDEM, OMAHA, Variant
from poker.hand.verdicts import judge, title

_NAMES = ("Ann", "Bo", "Cy", "Di")
_RANKED = (
    ("Ad Jc 8h 5s 3d", "None of the above"),
    ("Th Tc Ks 7d 4c", "Two of one rank"),
    ("Js Jd 4h 4c As", "Two different pairs"),
    ("7s 7h 7c Kd 2s", "Three of one rank"),
    ("Tc 9d 8s 7h 6c", "Five in a row"),
    ("Kd Jd 8d 6d 2d", "Five of one suit"),
    ("Ks Kh Kc 5d 5s", "Three and a pair"),
    ("Qs Qh Qd Qc 3h", "Four of one rank"),
    ("9h 8h 7h 6h 5h", "In a row, in one suit"),
)
# A board, and then each player's cards.
_DISPUTES = {
    "three_pairs": ("Ks Kd 9c 6h 4s", "6c 4d", "Ah 6d"),
    "kicker_counts": ("As 9d 7c 4h 2s", "Ah Kc", "Ad Qs"),
    "kicker_misses": ("As Kd Qc 9h 2s", "Ah 7c", "Ad 4s"),
    "board_plays": ("9s 8d 7c 6h 5s", "Ah Ac", "Kd 2c"),
    "higher_straight": ("5s 4d 3c Kh 9s", "Ah 2c", "7d 6s"),
    "full_houses": ("As Td Tc 9h 9s", "Ah 9c", "Th 2d"),
}
_OMAHA_DISPUTES = {
    "one_heart": ("Kh 9h 4h 2h 7s", "Ah Qc Jd 3s", "Kc 9d 6s 6c"),
    "three_hearts": ("Kh 9h 4c 2d 7s", "Ah Qh Jh 3s", "9c 8d 6s 3c"),
    "one_card_straight": ("9h 8c 7d 6s 2c", "Td As Kh 3h", "5d 4s Qc Qd"),
    "paired_board": ("Kh Kc 9d 9s 2c", "Kd Qs Jh 4h", "2d 2s 7c 5h"),
    "three_in_hand": ("Kh 9c 7d 4s 2c", "Qd Qs Qh 3h", "Kc 8d 3s 3c"),
}
_SLANG = {
    "set": ("Kd 8c 3s", "8h 8s"),
    "trips": ("8d 8c 3s", "Kh 8s"),
    "boat": ("Qd 6c 6s", "Qh Qs"),
    "wheel": ("5d 4c 3s", "Ah 2s"),
    "kicker": ("Ad 9c 4s", "Ah Ks"),
}
_LIMITS = (
    Limit(Game.NO_LIMIT),
    Limit(Game.POT_LIMIT),
    *(Limit(Game.FIXED_LIMIT, figures) for figures in ((5, 10), (5, 10, 20))),
    *(Limit(Game.SPREAD_LIMIT, figures) for figures in ((1, 5), (1, 5, 10), (1, 5, 10, 10))),
)


class Ranking(NamedTuple):
    name: str
    meaning: str
    five: BestFive


class Holding(NamedTuple):
    hole: tuple[Card, ...]
    five: tuple[Card, ...]
    title: str


class Showdown(NamedTuple):
    board: Sequence[Card]
    holdings: dict[str, Holding]
    winners: list[str]
    reason: str


class Street(NamedTuple):
    board: Sequence[Card | None]
    actions: list[str]
    pot: int


class PlayedHand(NamedTuple):
    setup: Setup
    streets: dict[str, Street]
    showdown: Showdown  # in the order of showing
    pots: list[tuple[int, list[str], list[str]]]  # chips, who may win them, and who does
    returned: list[tuple[str, int]]


class Betting(NamedTuple):
    big_blind: int
    pot: int
    stack: int
    bet: int
    first_bets: dict[str, list[Options]]  # on the flop, turn and river
    no_limit_raise: Options
    pot_limit_raise: Options


class Price(NamedTuple):
    bet: int
    pot: int  # with that bet in it
    needed: float
    worth_it: bool


class Draw(NamedTuple):
    board: tuple[Card, ...]
    hole: tuple[Card, ...]
    outs: int
    chance: float
    prices: list[Price]


def rankings() -> list[Ranking]:
    """Give an example of each category of hand, best first."""
    fives = [(best_five(parse_cards(cards)), meaning) for cards, meaning in _RANKED]
    return [
        Ranking(five.category.name.replace("_", " ").capitalize(), meaning, five)
        for five, meaning in sorted(fives, key=lambda pair: pair[0].strength, reverse=True)
    ]


def disputes() -> dict[str, Showdown]:
    return _settled(_DISPUTES, HOLDEM)


def omaha_disputes() -> dict[str, Showdown]:
    return _settled(_OMAHA_DISPUTES, OMAHA)


def words() -> dict[str, Holding]:
    """Give an example hand for each term of poker slang, such as "set" or "wheel"."""
    return {
        word: _holding(parse_cards(hole), best_five(parse_cards(f"{board} {hole}")))
        for word, (board, hole) in _SLANG.items()
    }


def whole_hand() -> PlayedHand:
    """Play a four-player hand in which the big blind checks and the flop is check-raised."""
    setup = Setup(_NAMES, (10_000,) * 4, (25,) * 4, (100, 200, 0, 0), opener=2, min_bet=200)
    script = {
        "": "call, call, fold, check",
        "Ks 9h 4d": "check, raise 400, fold, raise 1200, call",
        "2c": "check, check",
        "Jd": "check, raise 1000, call",
    }
    return _play(setup, script, {"Bo": "9c 4s", "Cy": "Kh Qc"})


def all_in() -> PlayedHand:
    """Play an all-in between three unequal stacks, in which the shortest has the best hand."""
    setup = Setup(_NAMES[:3], (500, 1_200, 3_000), (0,) * 3, (50, 100, 0), opener=2, min_bet=100)
    script = {"": "raise 3000, call, call", "Td 7c 2h": "", "5s": "", "3d": ""}
    return _play(setup, script, {"Ann": "As Ah", "Bo": "Kd Kc", "Cy": "Qs Jh"})


def betting() -> Betting:
    big_blind, pot, stack, bet = 10, 60, 500, 20

    def ask(limit: Limit, street: int, *wagers: int) -> Options:
        whole_pot = pot + sum(wagers)
        return options(
            betting_round(
                limit, big_blind=big_blind, street=street, wagers=wagers, pot=whole_pot, stack=stack
            )
        )

    first_bets = {_limit_label(limit): [ask(limit, n) for n in (1, 2, 3)] for limit in _LIMITS}
    raises = (ask(Limit(game), 1, bet) for game in (Game.NO_LIMIT, Game.POT_LIMIT))
    return Betting(big_blind, pot, stack, bet, first_bets, *raises)


def flush_draw() -> Draw:
    pot, bets = 500, (100, 500)
    board, hole = parse_cards("Kh 9h 4c 2s"), parse_cards("Ah 7h")
    seen = (*board, *hole)
    rivers = [best_five((*seen, card)) for card in DECK if card not in seen]
    outs = sum(five.category is Category.FLUSH for five in rivers)
    chance = chance_to_hit(outs, cards_to_come=1)
    needs = {bet: pot_odds(pot + bet, bet) for bet in bets}
    prices = [Price(bet, pot + bet, needed, chance > needed) for bet, needed in needs.items()]
    return Draw(board, hole, outs, chance, prices)


def _limit_label(limit: Limit) -> str:
    return f"{limit.game.label} {write_figures(limit.figures, limit.game)}".strip()


def _settled(examples: Mapping[str, Sequence[str]], variant: Variant) -> dict[str, Showdown]:
    return {
        subject: _showdown(
            parse_cards(board), list(map(parse_cards, holes)), _NAMES[: len(holes)], variant
        )
        for subject, (board, *holes) in examples.items()
    }


def _holding(hole: tuple[Card, ...], five: BestFive) -> Holding:
    return Holding(hole, five.cards, title(five))


def _showdown(
    board: Sequence[Card], holes: Sequence[tuple[Card, ...]], names: Sequence[str], variant: Variant
) -> Showdown:
    verdict = judge(board, holes, names, variant)
    holdings = dict(zip(names, map(_holding, holes, verdict.hands), strict=True))
    return Showdown(board, holdings, [names[i] for i in verdict.winners], verdict.reason)


def _play(setup: Setup, script: dict[str, str], holes: dict[str, str]) -> PlayedHand:
    """Play a hand from `script`, which has each street's cards and actions in turn order."""
    hand = replay(setup)
    for cards, actions in script.items():
        if cards:
            hand = act(hand, Action(Verb.DEAL, cards=parse_cards(cards)))
        for verb, *amount in map(str.split, filter(None, actions.split(","))):
            hand = act(hand, Action(Verb(verb), hand.turn, int(amount[0]) if amount else 0))
    streets = _streets(hand)

    def named(players: Sequence[int]) -> list[str]:
        return [setup.names[i] for i in players]

    order = yet_to_show(hand)
    shown = [parse_cards(holes[name]) for name in named(order)]
    for player, hole in zip(order, shown, strict=True):
        hand = act(hand, Action(Verb.SHOW, player, cards=hole))
    paid = settle(hand)
    return PlayedHand(
        setup,
        streets,
        _showdown(hand.known_board, shown, named(order), setup.variant),
        [(award.amount, named(award.players), named(award.winners)) for award in paid.awards],
        [(name, back) for name, back in zip(setup.names, paid.returned, strict=True) if back],
    )


def _streets(hand: Hand) -> dict[str, Street]:
    story = steps(hand.story, hand.setup.names, hand.setup.stacks, hand.board)
    groups = [list(group) for _, group in groupby(story, key=lambda step: step.board)]
    return {
        name: Street(group[0].board, [s.words for s in group if s.actor is not None], group[-1].pot)
        for name, group in zip(STREETS, groups, strict=True)
    }
