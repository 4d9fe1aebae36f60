"""The context of templates/parts/final.html, which says what a league's final does with its pot."""

from players.leagues import season_pot
from screens.template_context import TemplateContext
from tournaments.models import Final


def summary(final: Final | None) -> TemplateContext:
    if final is None:
        return {}
    return {
        "final": final.tournament,
        "final_of": final.league,
        "pot_payout": season_pot.payout(final),
        "pot_change": season_pot.change(final),
    }
