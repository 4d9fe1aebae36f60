"""Write hands as a referee would tell them. Players are A, B, C... from the button's left."""

from poker.hand.cards import parse_cards
from poker.hand.play import act, replay
from poker.hand.state import Action, Manner, Setup, Verb
from poker.hand.structures import Game, Limit

NAMES = "ABCDEFGHIJ"
DEEP = 100_000
POT = Limit(Game.POT_LIMIT)


def setup(stacks, small=50, big=100, *, ante=0, bb_ante=0, **settings):
    """A posts the small blind and B the big, except heads-up, where B has the button."""
    count = len(stacks)
    big_blind = 0 if count == 2 else 1
    blinds = (big, small) if count == 2 else (small, big, *[0] * (count - 2))
    return Setup(
        names=tuple(NAMES[:count]),
        stacks=tuple(stacks),
        antes=tuple(bb_ante if bb_ante and i == big_blind else ante for i in range(count)),
        blinds=blinds,
        opener=(big_blind + 1) % count,
        min_bet=big,
        dead_antes=bool(bb_ante),
        **settings,
    )


def then(hand, script):
    """Such as "C raise 300, A early fold, deal Ah9c9d, B show AcKd"."""
    for step in filter(None, map(str.strip, script.split(","))):
        words = step.split()
        player = NAMES.index(words.pop(0)) if words[0] in NAMES else None
        manner = Manner(words.pop(0)) if words[0] in ("early", "overruled") else Manner.USUAL
        verb, detail = Verb(words[0]), "".join(words[1:])
        amount, cards = (int(detail), ()) if detail.isdigit() else (0, parse_cards(detail))
        hand = act(hand, Action(verb, player, amount, cards, manner))
    return hand


def preflop(stacks, script="", *blinds, **settings):
    return then(replay(setup(stacks, *blinds, **settings)), script)


def flop(stacks, script="", small=50, big=100, **settings):
    """Everyone limped in, and has these stacks behind."""
    hand = preflop([stack + big for stack in stacks], "", small, big, **settings)
    while hand.turn is not None:
        verb = Verb.CALL if hand.players[hand.turn].bet < hand.level else Verb.CHECK
        hand = act(hand, Action(verb, hand.turn))
    return then(hand, f"deal, {script}")
