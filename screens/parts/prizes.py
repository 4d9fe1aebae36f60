"""The list of prizes that the Money tab, the players' page and the printouts share."""

from floor.planning import prize_commands
from players import entries
from players.guests import turnout
from players.results import awards
from poker.event.fixed_prizes import Trouble
from screens.template_context import TemplateContext
from tournaments.models import Tournament


def prize_list(tournament: Tournament, most: int | None = None) -> TemplateContext:
    expected = turnout.expected_totals(tournament)
    totals = expected or entries.totals(tournament)
    prizes = awards.by_place(tournament, totals)
    is_open = not tournament.finished_at and not tournament.deals
    is_short = is_open and totals.trouble is Trouble.SHORT
    return {
        "prizes": prizes[:most],
        "expected_totals": expected,
        "has_pool": bool(totals.pool),
        "paid": len(prizes),
        "has_points": any(prize.points for prize in prizes),
        "remark_on_points": awards.remark_on_points(tournament, totals),
        "short_pool": prize_commands.warning(tournament, totals) if is_short else "",
    }
