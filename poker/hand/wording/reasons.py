"""Why a hand wins, in sentences that can be read to the table."""

from poker.hand.decisions import Decision
from poker.hand.ranking import BestFive, Category
from poker.hand.wording.card_names import RANK
from poker.hand.wording.explanations import explanation
from poker.hand.wording.hand_names import KINDS, spoken
from poker.messages import ENGLISH, Catalog, pgettext_noop
from poker.words import capitalised

_BEATS = pgettext_noop("verdict", "%(winner)s beats %(loser)s.")
# In some languages the verb is plural.
_TWO_PAIR_BEATS = pgettext_noop("two pair wins", "%(winner)s beats %(loser)s.")
_HIGHER_CARD = pgettext_noop("verdict", "%(hand)s. The %(higher)s beats %(name)s's %(lower)s.")
_KICKER = pgettext_noop("verdict", "%(hand)s. The %(higher)s kicker beats %(name)s's %(lower)s.")
_BOARD_PLAYS = pgettext_noop("verdict", "The board plays: %(hand)s.")
_SPLIT = pgettext_noop("verdict", "The best five cards are equal, so the pot is split.")

# How many of the five cards a hand's spoken name identifies, where that is not all of them.
_NAMED_CARDS = {
    Category.HIGH_CARD: 1,
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FLUSH: 1,
    Category.FOUR_OF_A_KIND: 4,
}


def reason(
    decision: Decision, catalog: Catalog = ENGLISH, *, most_mistakes: int | None = None
) -> str:
    sentences, best = [], spoken(decision.best, catalog)
    if (loser := decision.runner_up) is not None:
        why = _why_it_beats(decision.best, decision.hands[loser], decision.names[loser], catalog)
        sentences.append(capitalised(why))
    if decision.board_plays:
        sentences.append(_BOARD_PLAYS.say(catalog, hand=best))
    elif loser is None:
        sentences.append(capitalised(f"{best}."))
    if len(decision.winners) > 1:
        sentences.append(_SPLIT.say(catalog))
    for player, mistake in decision.mistakes[:most_mistakes]:
        sentences.append(explanation(mistake, decision.names[player], catalog))
    return " ".join(sentences)


def _why_it_beats(winner: BestFive, loser: BestFive, loser_name: str, catalog: Catalog) -> str:
    best = spoken(winner, catalog)
    beats = _TWO_PAIR_BEATS if winner.category is Category.TWO_PAIR else _BEATS
    if winner.category != loser.category and loser.category is not Category.HIGH_CARD:
        return beats.say(catalog, winner=best, loser=KINDS[loser.category].say(catalog))
    named = _NAMED_CARDS.get(winner.category, 5)
    if winner.strength[: named + 1] != loser.strength[: named + 1]:
        return beats.say(catalog, winner=best, loser=spoken(loser, catalog))
    ranks = next((a, b) for a, b in zip(winner.ranks, loser.ranks, strict=True) if a != b)
    higher, lower = (RANK[rank].say(catalog) for rank in ranks)
    decides = _HIGHER_CARD if winner.category is Category.FLUSH else _KICKER
    return decides.say(catalog, hand=best, higher=higher, lower=lower, name=loser_name)
