"""Word an all-in's odds and outs for static/js/es5/odds.js."""

from collections.abc import Sequence
from typing import TypedDict

from django.utils.translation import gettext, gettext_lazy, ngettext

from poker.figures import percent
from poker.hand.cards import Card
from poker.hand.equity import Odds
from poker.hand.outs import Outs, Standing

_WITHOUT_OUTS = {
    Standing.LEADING: gettext_lazy("Best hand so far"),
    Standing.RUNNING_TO_WIN: gettext_lazy("Needs two running cards"),
    Standing.RUNNING_TO_TIE: gettext_lazy("Needs two running cards to tie"),
    Standing.DEAD: gettext_lazy("Drawing dead"),
}


class Line(TypedDict):
    label: str
    cards: list[list[str]]  # each card's label and its suit


class Shown(TypedDict):
    basis: str
    percents: list[str]
    outs: list[list[Line]]  # for each hand, or empty if it is not the flop or the turn


def shown(odds: Odds, outs: Sequence[Outs]) -> Shown:
    exact, approximate = gettext("Exact odds"), gettext("Approximate odds, from a sample")
    if len(odds.shares) > 2:
        exact = gettext("Exact odds, for the main pot")
    return {
        "basis": exact if odds.exact else approximate,
        "percents": [_percent(share, odds.exact) for share in odds.shares],
        "outs": list(map(_lines, outs)),
    }


def _percent(share: float, exact: bool) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if exact and share in (0, 1):
        return percent(100 * share, 0)
    if share < 0.001:
        return f"<{percent(0.1)}"
    if share > 0.999:
        return f">{percent(99.9)}"
    return percent(100 * share, 1) if exact else f"~{percent(100 * share, 0)}"


def _lines(outs: Outs) -> list[Line]:
    if outs.standing is not Standing.DRAWING:
        return [{"label": str(_WITHOUT_OUTS[outs.standing]), "cards": []}]
    lines = [
        _line(ngettext("%(outs)s out", "%(outs)s outs", len(outs.ahead)), outs.ahead),
        _line(ngettext("%(outs)s to tie", "%(outs)s to tie", len(outs.level)), outs.level),
    ]
    return [line for line in lines if line["cards"]]


def _line(label: str, cards: Sequence[Card]) -> Line:
    return {"label": label % {"outs": len(cards)}, "cards": [[c.label, c.suit] for c in cards]}
