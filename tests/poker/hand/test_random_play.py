from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from poker.hand import story
from poker.hand.play import act, replay
from poker.hand.rulings import Gesture, Said, correction, rule
from poker.hand.showdown import settle
from poker.hand.state import Action, Manner, Phase, Verb
from poker.hand.structures import Game
from poker.refusal import Refusal
from tests.poker.hand.random_hands import deal, offered, ordinary_action


def is_accepted(hand, action):
    with suppress(Refusal):
        return bool(act(hand, action))
    return False


@pytest.mark.parametrize("game", Game)
def test_what_is_offered_is_accepted_and_nothing_else_is(game):
    rng, turns = Random(game), 0
    for _ in range(60):
        hand = deal(game, rng)
        while hand.phase is not Phase.OVER:
            if hand.phase is Phase.BETTING:
                verbs = (Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.MUCK)
                tries = [Action(verb, i) for i in range(len(hand.players)) for verb in verbs]
                tries += [Action(Verb.RAISE, hand.turn, amount) for amount in range(73)]
                tries += [Action(Verb.DEAL), Action(Verb.RAISE, hand.turn - 1, 8)]
                assert {a for a in tries if is_accepted(hand, a)} == set(offered(hand))
                turns += 1
            hand = act(hand, ordinary_action(hand, rng))
    assert turns > 200


def unruly_action(hand, rng, happened):
    """Something that happens at real tables, or an ordinary action if that is not possible."""
    player = rng.choice(hand.live)
    if rng.random() < 0.25:
        chips = tuple(rng.choices([1, 5, 25], k=rng.randrange(4)))
        said = rng.choice([*Said, *[Said.NOTHING] * 6])
        gesture = Gesture(
            player, said, rng.choice([0, 0, 1, 9]), chips, taken_back=rng.choice([0, 0, 2])
        )
        with suppress(Refusal):
            if choices := rule(hand, gesture).choices:
                happened["a ruling"] += 1
                return rng.choice(choices).action  # A ruling must always be accepted.
    if (ruling := correction(hand)) and rng.random() < 0.4:
        happened["a correction"] += 1
        return ruling.choices[0].action
    wild = rng.choice(
        [
            Action(Verb.RAISE, hand.turn, hand.level + rng.randint(1, 30), manner=Manner.OVERRULED),
            Action(rng.choice([Verb.KILL, Verb.KILL, Verb.AWARD]), player),
            Action(Verb.MUCK, player, manner=Manner.OVERRULED),
            Action(Verb.AMEND, amount=rng.randint(1, 20)),
        ]
    )
    if rng.random() < 0.2 and is_accepted(hand, wild):
        happened[wild.verb] += 1
        return wild
    return ordinary_action(hand, rng)


@pytest.mark.parametrize("unruly", [False, True], ids=["ordinary", "unruly"])
@pytest.mark.parametrize("game", Game)
def test_every_hand_ends_with_its_chips_conserved_and_undo_restores_it(game, unruly):
    rng, happened = Random(game), Counter()
    choose = partial(unruly_action, happened=happened) if unruly else ordinary_action
    for _ in range(300):
        hand = deal(game, rng)
        setup, states, actions = hand.setup, [hand], []
        while hand.phase is not Phase.OVER:
            actions.append(choose(hand, rng))
            states.append(hand := act(hand, actions[-1]))
            assert len(actions) < 200
            assert hand.pot + sum(player.stack for player in hand.players) == sum(setup.stacks)
            assert min(min(player.stack, player.bet) for player in hand.players) >= 0

        stacks = settle(hand).stacks
        assert sum(stacks) == sum(setup.stacks)
        assert min(stacks) >= 0
        # Nobody wins more from a player than they had themselves, except a blind that was
        # posted for an absent player, or chips that a ruling left in the pot.
        forfeits = [
            player.paid if i in setup.absent or (unruly and i not in hand.live) else 0
            for i, player in enumerate(hand.players)
        ]
        for before, after in zip(setup.stacks, stacks, strict=True):
            won = map(max, forfeits, (min(other, before) for other in setup.stacks))
            assert after <= sum(won) + hand.dead
        kept = rng.randrange(len(states))
        assert replay(setup, actions[:kept]) == states[kept]
        *_, last = story.steps(hand.story, setup.names, setup.stacks, hand.board)
        assert (last.pot, [p.stack for p in last.players]) == (
            hand.pot,
            [p.stack for p in hand.players],
        )
    if unruly:
        kinds = ("a ruling", "a correction", Verb.RAISE, Verb.KILL, Verb.AWARD, Verb.MUCK)
        assert min(happened[kind] for kind in kinds) >= 3, happened
