"""The TV's scenes besides the clock. Each is one or more pages, which the TV turns by itself."""

import contextlib
import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from django.utils.translation import gettext

from floor.deals import comparison
from players import chip_demand, entries, placings
from players.guests import turnout
from players.leagues import league_table, live_table, season_pot
from players.results import awards, night_points, result_versions
from poker.event import chips
from poker.event.offers import Sale
from poker.event.schedules import level_number
from poker.refusal import Refusal
from screens.template_context import TemplateContext
from tables import seats
from tables.seating import moves
from tournaments.models import Rule, Tournament
from tournaments.words import chip_words, conduct_words, prize_words

_Item = TypeVar("_Item")

_TABLES_SIDE_BY_SIDE = 4  # with more, a player is quicker found by name
_LEAGUE_ROWS = 60
_RULE_LINES, _RULE_WIDTH = 10, 56
_OLDER_MOVES = timedelta(minutes=30)


def _in_groups(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _pages(items: Sequence[_Item], *, rows: int, columns: int) -> list[Sequence[Sequence[_Item]]]:
    return _in_groups(_in_groups(items, rows), columns)


def welcome(tournament: Tournament, now: datetime) -> TemplateContext:
    pages: list[list[Rule]] = [[]]
    used = 0.0
    for rule in tournament.rules_in_force:
        text = conduct_words.rule_words(rule.text or rule.label)
        width = sum(2.4 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
        lines = math.ceil(width / _RULE_WIDTH) + 0.25
        if pages[-1] and used + lines > _RULE_LINES:
            pages.append([])
            used = 0
        pages[-1].append(rule)
        used += lines
    penalties = {rule.penalty for page in pages for rule in page}
    return {
        "buy_in": tournament.offer(Sale.BUY_IN),
        "rule_pages": pages,
        "penalty": penalties.pop() if len(penalties) == 1 else "",
    }


def seating(tournament: Tournament, now: datetime) -> TemplateContext:
    seated = list(seats.occupied(tournament).select_related("table", "entry__player"))
    tables = sorted({seat.table for seat in seated}, key=lambda table: table.number)
    if len(tables) > _TABLES_SIDE_BY_SIDE:
        seated.sort(key=lambda seat: unicodedata.normalize("NFD", seat.entry.player.key))
        return {"name_pages": _pages(seated, rows=10, columns=3)}
    return {"tables": [(table, [s for s in seated if s.table == table]) for table in tables]}


def opening(tournament: Tournament, now: datetime) -> TemplateContext:
    seated = seating(tournament, now)
    if tournament.planned_date and not tournament.started_at:
        seated = _arrivals(tournament, seated)
    return seated | welcome(tournament, now)


def _arrivals(tournament: Tournament, seated: TemplateContext) -> TemplateContext:
    """Lay the seats out two columns to a page, which leaves room for the countdown."""
    tables = seated.get("tables", [])
    by_name = [column for page in seated.get("name_pages", []) for column in page]
    return {
        "arrival_pages": _in_groups(tables or by_name, 2) or [[]],
        "is_by_name": bool(by_name),
        "turnout": turnout.of(tournament),
    }


def next_break(tournament: Tournament, now: datetime) -> TemplateContext:
    schedule, clock = tournament.schedule, tournament.clock_at(now)
    at = next((i for i in range(clock.position, len(schedule)) if schedule[i].is_break), None)
    if at is None:
        return {}
    until_back = clock.remaining_ms + sum(
        p.length_ms for p in schedule[clock.position + 1 : at + 1]
    )
    back_at = (now + timedelta(milliseconds=until_back)).astimezone(tournament.zone)
    total = chip_demand.to_cover(tournament, now)
    return {
        "rest": schedule[at],
        "after_level": level_number(schedule, at) - 1,
        "back_at": back_at.time() if clock.running else None,
        "colour_up": chip_words.colour_ups(schedule, tournament.chips, total).get(at),
        "leaving": chips.colour_ups(schedule, tournament.chips, total).get(at),
    }


def table_moves(tournament: Tournament, now: datetime) -> TemplateContext:
    moved = moves.recent(tournament, now) or moves.recent(tournament, now, _OLDER_MOVES)
    seated = moves.whereabouts(tournament, list(moved))
    newest = sorted(seated, key=lambda entry: (-moved[entry].command, seated[entry]["name"]))
    return {"move_pages": _pages([seated[entry] for entry in newest], rows=5, columns=2)}


def bubble(tournament: Tournament, now: datetime) -> TemplateContext:
    totals = entries.totals(tournament)
    prizes = awards.by_place(tournament, totals)
    in_the_money = (
        placings.ladder(tournament, totals) if tournament.deals else [p for p in prizes if p.amount]
    )
    paid = prize_words.places_paid(tournament, in_the_money, totals.entries)
    has_points = any(prize.points for prize in prizes)
    return {
        "totals": totals,
        "paid": paid,
        "to_go": totals.live - paid,
        "has_other_prizes": paid > len(in_the_money),
        "has_points": has_points,
        "remark_on_points": has_points and awards.remark_on_points(tournament, totals),
        "prizes": prizes[:5] if has_points or len(prizes) <= 5 else [*prizes[:3], *prizes[-2:]],
    }


def final_table(tournament: Tournament, now: datetime) -> TemplateContext:
    context = seating(tournament, now)
    if len(context.get("tables", ())) != 1:
        return context
    table, seated = context["tables"][0]
    return {"final": table, "columns": _in_groups(seated, 5)}


def results(tournament: Tournament, now: datetime) -> TemplateContext:
    placed = [row for row in placings.current(tournament) if row.place]
    top = placed[:5] if tournament.finished_at else []
    scene = bubble(tournament, now)
    return scene | {
        "top": top,
        "multiplier_note": scene["has_points"] and night_points.multiplier_note(tournament),
        "besides": awards.besides_money(tournament, entries.totals(tournament)),
        "shared": [row.place for row in top].count(1) > 1,
        "place_pages": _pages(placed, rows=10, columns=2) if len(placed) > len(top) else [],
    }


def deal(tournament: Tournament, now: datetime) -> TemplateContext:
    """Compare the proposed deals side by side, or else show the deal that was agreed."""
    names = dict(entries.field(tournament).values_list("pk", "player__name"))
    if asked := tournament.deal_on_tv:
        with contextlib.suppress(Refusal):  # Somebody has gone out since.
            proposal = comparison.propose(
                tournament, dict(asked["stacks"]), asked["left"], asked["note"]
            )
            columns = [c for c in comparison.compare(tournament, proposal) if c.shares]
            rows = [
                (player.name, proposal.stacks[i], [column.shares[i] for column in columns])
                for i, player in enumerate(proposal.players)
            ]
            titles = [prize_words.deal_title(column.method) for column in columns]
            return _deal_pages(gettext("A deal?"), titles, rows, proposal.left)
    if not tournament.deals:
        return bubble(tournament, now)
    agreed = tournament.deals[-1]
    dealt = zip(agreed["entries"], agreed["stacks"], agreed["shares"], strict=True)
    rows = [(names[entry], stack, [share]) for entry, stack, share in dealt]
    title = prize_words.deal_title(agreed["method"])
    if len(tournament.deals) > 1:  # Their players and chips differ, so show only the totals.
        totals = Counter(placings.terms(tournament, ()).shares).most_common()
        title, rows = gettext("In all"), [(names[entry], 0, [total]) for entry, total in totals]
    heading = (
        gettext("The deal, as first agreed")
        if result_versions.is_corrected(tournament)
        else gettext("The deal")
    )
    return _deal_pages(heading, [title], rows, agreed["left"])


def _deal_pages(
    heading: str, titles: list[str], rows: list[tuple[str, int, list[int]]], left: int
) -> TemplateContext:
    rows.sort(key=lambda row: -row[1])
    return {"heading": heading, "titles": titles, "deal_pages": _in_groups(rows, 7), "left": left}


def league(tournament: Tournament, now: datetime) -> TemplateContext:
    if (season := season_pot.league_of(tournament)) is None:
        return {}
    live = live_table.now(season, tournament)
    finished = league_table.standings(season) if live.outlook else live.rows
    marks = league_table.marks(live.rows, _LEAGUE_ROWS)
    times = night_points.multiplier_note(tournament) if tournament.started_at else ""
    key = " · ".join(filter(None, (marks.key, times)))
    rows = 10 - bool(live.outlook) - bool(key)
    return live._asdict() | {
        "marks": marks.by_player,
        "key": key,
        "league": season,
        "league_pages": _pages(live.rows[:_LEAGUE_ROWS], rows=rows, columns=2),
        "unscored": len(league_table.unscored(season)) + live.has_failed,
        "chart": league_table.race(season, finished),
    }


SCENES: dict[str, Callable[[Tournament, datetime], TemplateContext]] = {
    "opening": opening,
    "welcome": welcome,
    "seats": seating,
    "break": next_break,
    "moves": table_moves,
    "bubble": bubble,
    "final_table": final_table,
    "deal": deal,
    "results": results,
    "league": league,
}
