"""What a league's final does with its pot, and how the standings have changed since its draw."""

from functools import partial

from players.leagues import final_draw, season_pot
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
        "draw_changes": partial(final_draw.changes, final),  # Only some pages show these.
    }
