"""Seeded hands of every structure, short-stacked so that edge cases come up."""

from poker.hand.cards import DECK
from poker.hand.limits import options
from poker.hand.play import act, replay, yet_to_show
from poker.hand.state import Action, Phase, Verb
from poker.hand.structures import Game, Limit
from tests.poker.hand.tables import setup

FIGURES = {
    Game.FIXED_LIMIT: [(4, 8), (4, 8, 16)],
    Game.SPREAD_LIMIT: [(4, 12), (4, 12, 20), (4, 8, 16, 20)],
}


def deal(game, rng):
    limit = Limit(
        game,
        rng.choice(FIGURES.get(game, [()])),
        cap=rng.choice([4, 5, None]),
        cap_lifts_for_two=rng.random() < 0.5,
        antes_count=rng.random() < 0.5,
    )
    stacks = [rng.randint(1, rng.choice([10, 70])) for _ in range(rng.randint(2, 7))]
    antes = rng.choice([{}, {"ante": 1}, {"bb_ante": 4}])
    absent = (rng.randrange(len(stacks)),) if rng.random() < 0.15 else ()
    return replay(setup(stacks, 2, 4, limit=limit, chip=rng.choice([1, 2]), absent=absent, **antes))


def offered(hand):
    """What the dealer's screen would have buttons or keys for."""
    may = options(hand)
    amounts = {may.smallest, may.largest} if may.fixed else range(may.smallest, may.largest + 1)
    return [
        Action(Verb.FOLD, may.player),
        Action(Verb.CALL if may.to_call else Verb.CHECK, may.player),
        *(Action(Verb.RAISE, may.player, amount) for amount in sorted(amounts) if not may.closed),
    ]


def ordinary_action(hand, rng):
    if hand.phase is Phase.BETTING:
        may = options(hand)
        choices = [(Verb.CALL if may.to_call else Verb.CHECK, 0)] * 3
        choices += [(Verb.FOLD, 0)] if may.to_call else []
        choices += [] if may.closed else [(Verb.RAISE, may.smallest), (Verb.RAISE, may.largest)]
        verb, amount = rng.choice(choices)
        return Action(verb, may.player, amount)
    unseen = [card for card in DECK if card not in hand.cards_seen]
    if hand.phase is Phase.SHOWDOWN and (waiting := yet_to_show(hand)):
        if not hand.is_all_in and rng.random() < 0.2:
            return Action(Verb.MUCK, waiting[0])
        return Action(
            Verb.SHOW, waiting[0], cards=tuple(rng.sample(unseen, hand.setup.variant.hole_cards))
        )
    return Action(Verb.DEAL, cards=tuple(rng.sample(unseen, hand.cards_to_deal)))


def play_out(hand, rng):
    while hand.phase is not Phase.OVER:
        hand = act(hand, ordinary_action(hand, rng))
    return hand
