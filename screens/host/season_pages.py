"""The context of a player's page in a league, and of the file that holds the whole season."""

import base64
import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext

from common.dates import written_date
from players.leagues import league_table, season_records
from players.leagues.league_table import Row
from players.leagues.season_records import Line, Record
from poker.event import points
from poker.words import ordinal
from records import results_export
from screens.host import standings_data
from screens.template_context import TemplateContext
from tournaments import house, logos
from tournaments.models import League, Logo, Tournament
from tournaments.words import prize_words

_LONGEST_FULL_GRID = 60  # nights. In a longer season, a grid leaves out those that were missed.
_STYLES = (
    *("tokens", "tv/themes", "symbols", "base"),
    *("results/paper", "results/season", "results/season-file"),
)


class Week(NamedTuple):
    """A square of a player's grid. It is all text, which a template writes faster than numbers."""

    address: str
    day: str
    place: str = ""  # empty if they missed the night
    points: str = ""
    times: str = ""  # the night's multiplier, if it has one
    kind: str = "missed"  # its classes in static/css/results/season.css


class Place(NamedTuple):
    """A line of a night's results, as text."""

    place: str
    player: str  # their id, or empty for a guest, who has no page
    name: str
    prize: str  # money, words or both
    bounties: str
    knockouts: str
    points: str


def player_page(league: League, row: Row) -> TemplateContext:
    nights, final = season_records.nights(league), season_records.unscored_final(league)
    (record,) = season_records.records(
        league, [row], nights, season_records.lines(league, row.player), final
    )
    weeks = _weeks(nights, [reverse("results", args=[night.code]) for night in nights])
    return {
        "league": league,
        "unscored": league_table.unscored(league),
        "player": _player(record, weeks),
    }


def whole_season(league: League) -> TemplateContext:
    context = standings_data.table(league)
    rows, nights = context["rows"], season_records.nights(league)
    lines, by_night = season_records.lines(league), defaultdict(list)
    for line in lines:
        by_night[line.night].append(line)
    weeks = _weeks(nights, [f"#n{number}" for number in range(1, len(nights) + 1)])
    members, times = {row.player: str(row.player) for row in rows}, league_table.multipliers(league)
    final = season_records.unscored_final(league)
    corrected = season_records.corrected(league, final)
    chapters = [
        _night(night, by_night[night.pk], members, corrected) | {"times": times.get(night.pk)}
        for night in nights
    ]
    # A final that scores no points is in no league, but it is still the end of the season.
    if final and (placed := season_records.lines_of(final)):
        chapters.append(_night(final, placed, members, corrected) | {"is_for_no_points": True})
    records = season_records.records(league, rows, nights, lines, final)
    return context | {
        **_look(league),
        "in_file": True,
        "latest": chapters[-1]["day"] if chapters else None,
        "nights": chapters,
        "players": [_player(record, weeks) for record in records],
    }


def _weeks(nights: Sequence[Tournament], addresses: Sequence[str]) -> dict[int, Week]:
    """By night, the square of a player who missed it."""
    is_long = nights and nights[-1].day - nights[0].day >= timedelta(days=365)
    return {
        night.pk: Week(address, written_date(night.day, "short_year" if is_long else "short"))
        for night, address in zip(nights, addresses, strict=True)
    }


def _player(record: Record, weeks: dict[int, Week]) -> TemplateContext:
    scores = record.row.scores
    grid = weeks.copy() if len(weeks) <= _LONGEST_FULL_GRID else {}
    for score in scores:
        week = weeks[score.tournament]
        grid[score.tournament] = Week(
            week.address,
            week.day,
            ordinal(score.place),
            points.written(score.points),
            "" if score.multiplier == points.POINT else points.written(score.multiplier),
            " ".join(["won"] * (score.place == 1) + ["dropped"] * (not score.counts)),
        )
    counted = [score.points for score in scores if score.counts]
    return {
        **record._asdict(),
        "grid": list(grid.values()),
        "earned": sum(score.points for score in scores),
        "counted": len(counted),
        "dropped": sum(counted) - sum(score.points for score in scores),
        "is_multiplied": any(score.multiplier != points.POINT for score in scores),
    }


def _night(
    night: Tournament, lines: Sequence[Line], members: dict[int, str], corrected: set[int]
) -> TemplateContext:
    """Buy-ins and rebuys are left out, because profit could be worked out from them."""
    words = prize_words.won(night, {line.player: line.place for line in lines})
    places = [
        Place(
            ordinal(line.place),
            members.get(line.player, ""),
            line.name,
            prize_words.with_money(night, line.prize, words.get(line.player, "")),
            results_export.bounties_in_words(night, line.bounties),
            str(line.knockouts or ""),
            points.written(line.points) if line.player in members else gettext("Guest"),
        )
        for line in lines
    ]
    return {
        "name": night.name,
        "day": night.day,
        "places": places,
        "has_deal": bool(night.deals),
        "is_corrected": night.pk in corrected,
        "winners": [line.name for line in lines if line.place == 1],
        "has_prizes": any(place.prize or place.bounties for place in places),
        "has_knockouts": any(place.knockouts for place in places),
    }


def _look(league: League) -> TemplateContext:
    """The club's name, logo and theme: the latest night's, or the house's where it has none."""
    home = house.current()
    night = league.tournaments.exclude(started_at=None).order_by("started_at", "pk").last() or home
    logo = Logo.objects.filter(pk=night.logo_id or home.logo_id or "").first()
    theme = home.theme if night.theme == Tournament.Theme.FELT else night.theme
    is_on_light = theme == Tournament.Theme.LIGHT
    webp = logos.visible(logo, is_on_light=is_on_light) if logo else b""
    folder = Path(settings.STATICFILES_DIRS[0], "css")
    styles = "".join((folder / f"{name}.css").read_text("utf-8") for name in _STYLES)
    return {
        "club": night.club_name or home.club_name,
        "logo": base64.b64encode(webp).decode(),
        "theme": theme,
        "styles": re.sub(r"(?s)/\*.*?\*/", "", styles),
    }
