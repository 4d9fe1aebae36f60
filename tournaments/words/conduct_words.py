"""Word the rules of conduct and the penalties in the language that is in force.

A default rule is stored in English and translated when it is shown, so a change of language
rewrites nothing.
"""

from itertools import chain

from django.utils.translation import gettext, ngettext, pgettext

from common.languages import ENGLISH, locale_in_force
from poker.event.conduct import HOUSE_RULES, Kind, Sanction, parse_sanction
from poker.figures import figure

DEFAULT_WORDS = frozenset(chain.from_iterable(HOUSE_RULES))


def rule_words(text: str) -> str:
    """Translate a default rule's label or text. What the host has written is left as it is."""
    return pgettext("rule", text) if text in DEFAULT_WORDS else text


def offence_words(label: str) -> str:
    """Word a rule's label for the middle of a line. German nouns must keep their capitals."""
    return label.lower() if locale_in_force() == ENGLISH else rule_words(label)


def penalty_label(penalty: Sanction | str) -> str:
    """Word a sanction, or its stored code."""
    kind, amount = parse_sanction(penalty) if isinstance(penalty, str) else penalty
    match kind:
        case Kind.WARNING:
            return gettext("warning")
        case Kind.DISQUALIFICATION:
            return gettext("disqualification")
        case Kind.MINUTES:
            length = ngettext("%(count)s minute", "%(count)s minutes", amount)
        case Kind.HANDS:
            length = ngettext("%(count)s hand", "%(count)s hands", amount)
        case Kind.ROUNDS:
            length = ngettext("%(count)s round", "%(count)s rounds", amount)
    return length % {"count": figure(amount)}
