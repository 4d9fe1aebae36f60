"""The context of templates/parts/standings.html, for a league's page and its season's file."""

from django.utils.translation import gettext

from players.leagues import league_table, season_pot, special_points
from poker.event import points
from poker.figures import percent
from screens.parts import finals
from screens.template_context import TemplateContext
from tournaments.models import League


def table(league: League) -> TemplateContext:
    rows = league_table.standings(league)
    return {
        "league": league,
        "rows": rows,
        "chart": league_table.race(league, rows),
        "pot": league_table.pot(league),
        **finals.summary(season_pot.final_of(league)),
        "scale": _scale(league),
        "is_adjusted": any(row.adjustments for row in rows),
        "unscored": league_table.unscored(league),
        "non_scorers": [guest.name for guest in special_points.non_scorers(league)],
        "played": league.tournaments.exclude(finished_at=None).count(),
    }


def _scale(league: League) -> str:
    """What the places score, unless the host has typed a formula."""
    figures = [points.written(each) for each in league.table]
    # Where a comma marks the decimals, it cannot also separate the figures.
    separator = "; " if any("," in each for each in figures) else ", "
    return {
        "linear": gettext("One for each player you outlast, and one for you"),
        "dr_neau": gettext("Dr. Neau: by field and finish, less for rebuys"),
        "pokerstars": gettext("PokerStars: the top %(share)s, by field and buy-in")
        % {"share": percent(15)},
    }.get(league.formula, separator.join(figures))
