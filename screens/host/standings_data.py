"""The context of templates/parts/standings.html, for a league's page and its season's file."""

from players.leagues import league_table, season_pot, special_points
from poker.event import points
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
        "points_by_place": [points.written(each) for each in league.table],
        "is_adjusted": any(row.adjustments for row in rows),
        "unscored": league_table.unscored(league),
        "non_scorers": [guest.name for guest in special_points.non_scorers(league)],
        "played": league.tournaments.exclude(finished_at=None).count(),
    }
