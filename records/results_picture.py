"""Choose and word everything on the picture of the results. The browser only draws it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NotRequired, TypedDict

from django.utils.translation import gettext, ngettext

from common import dates, languages, phrases
from players.models import Edition
from players.results import awards
from poker.event import points
from poker.figures import figure
from poker.words import ordinal, stopped
from records import league_news, results_export
from records.results_export import Line
from tournaments.models import Tournament
from tournaments.words import prize_words

_MOST_STEPS = 5  # A tie that would make the podium wider than this goes in the list.
_ROWS = 9  # in a column, including the one that says how many more there are
_MOST_STACKED = 2  # So few places would leave a hole beside the league table, so they go above it.
_LONGEST_HEADING = 26
_MOST_SHARING = 3  # If more players than this have the most knockouts, it is not news.


class Step(TypedDict):
    """One player on the podium."""

    place: int
    label: str
    name: str
    prize: str
    bounties: str


class Row(TypedDict):
    label: str
    name: str
    figure: str
    bounties: NotRequired[str]
    move: NotRequired[str]  # such as "up 2"
    climb: NotRequired[int]


class Column(TypedDict):
    heading: str
    aside: str
    rows: list[Row]
    more: str


class Card(TypedDict):
    heading: str
    text: str


class Picture(TypedDict):
    club: str
    title: str
    facts: str
    notes: str
    podium: list[Step]  # from first place down
    columns: list[Column]
    is_stacked: bool  # The columns go one above the other.
    cards: list[Card]
    footnote: str  # what the marks in the league table mean


def compose(
    tournament: Tournament,
    edition: Edition | None,
    lines: Sequence[Line],
    table: league_news.Table | None,
    now: datetime,
) -> Picture | None:
    """The picture of a finished night. There is none while it is still being played."""
    if not lines or not (edition or tournament.finished_at):
        return None
    is_free = not any(line.prize for line in lines)
    top = _on_the_podium(lines)
    rest = lines[len(top) :]
    is_narrow = table or len(rest) <= (_ROWS // 2 + 1 if top else _ROWS)
    columns = _places(tournament, rest, room=1 if is_narrow else 2, is_free=is_free)
    is_stacked = 0 < len(rest) <= _MOST_STACKED
    if columns:
        columns[0]["heading"] = gettext("Then") if top else gettext("Places")
    footnote = ""
    if table:
        column, footnote = _standings(table, _ROWS - len(rest) - 1 if is_stacked else _ROWS)
        columns.append(column)
    return Picture(
        club=tournament.club_name,
        title=tournament.name,
        facts=" · ".join(_facts(tournament, lines)),
        notes=" · ".join(_notes(tournament, edition, table)),
        podium=[_step(tournament, line, top, is_free=is_free) for line in top],
        columns=columns,
        is_stacked=is_stacked,
        cards=list(_cards(tournament, lines, now)),
        footnote=footnote,
    )


def description(picture: Picture) -> str:
    """The picture in words, for somebody who cannot see it."""
    parts: list[Iterable[str]] = [(picture["club"], picture["title"], picture["facts"])]
    parts.append([picture["notes"]])
    parts += [(f"{s['label']} {s['name']}", s["prize"], s["bounties"]) for s in picture["podium"]]
    for column in picture["columns"]:
        parts.append((column["heading"], column["aside"]))
        parts += [
            (f"{r['label']} {r['name']}", r["figure"], r.get("bounties", ""), r.get("move", ""))
            for r in column["rows"]
        ]
        parts.append([column["more"]])
    parts.append([picture["footnote"]])
    parts += [[gettext("%(heading)s: %(text)s") % card] for card in picture["cards"]]
    sentences = (", ".join(filter(None, part)) for part in parts)
    return " ".join(stopped(sentence) for sentence in sentences if sentence)


def prize(tournament: Tournament, line: Line, *, is_free: bool) -> str:
    """What a place won, apart from bounties. A night with no prize money shows points."""
    scored = awards.written_points(line.points) if is_free else ""
    return prize_words.with_money(tournament, line.prize, scored, line.words)


def _facts(tournament: Tournament, lines: Sequence[Line]) -> Iterator[str]:
    yield dates.written_date(tournament.day, "long")
    yield results_export.players_in_words(tournament, lines)
    if prizes := results_export.prizes_in_words(tournament, lines):
        yield prizes
    began, ended = tournament.started_at, tournament.finished_at
    if began and ended and (minutes := (ended - began) // timedelta(minutes=1)) > 0:
        yield phrases.duration(minutes)


def _notes(
    tournament: Tournament, edition: Edition | None, table: league_news.Table | None
) -> Iterator[str]:
    if edition and not edition.current:
        yield results_export.replacement_in_words(edition)
    elif edition and edition.reason:
        yield gettext("Corrected results, version %(number)s") % {"number": edition.number}
    if tournament.deals:
        yield gettext("The players made a deal")
    if raised := results_export.charity_in_words(tournament):
        yield raised
    yield from league_news.notes(tournament, edition)
    if table and table.warning:
        yield table.warning


def _on_the_podium(lines: Sequence[Line]) -> list[Line]:
    """The first three places. Players who tied are all on it, or none of them is."""
    for last in (3, 2, 1):
        top = [line for line in lines if line.place and line.place <= last]
        if len(top) <= _MOST_STEPS:
            return top
    return []


def _step(tournament: Tournament, line: Line, top: Sequence[Line], *, is_free: bool) -> Step:
    place = line.place or 0
    is_tied = sum(other.place == place for other in top) > 1
    return Step(
        place=place,
        label=gettext("Tied %(place)s") % {"place": ordinal(place)} if is_tied else ordinal(place),
        name=line.name,
        prize=prize(tournament, line, is_free=is_free),
        bounties=results_export.bounties_in_words(tournament, line.bounties),
    )


def _places(
    tournament: Tournament, lines: Sequence[Line], *, room: int, is_free: bool
) -> list[Column]:
    """List the places below the podium, in at most `room` columns of about equal length."""
    shown = lines if len(lines) <= room * _ROWS else lines[: room * _ROWS - 1]
    rows = [
        Row(
            label=ordinal(line.place or 0),
            name=line.name,
            figure=prize(tournament, line, is_free=is_free),
            bounties=results_export.bounties_in_words(tournament, line.bounties),
        )
        for line in shown
    ]
    length = (len(rows) + 1) // room if room > 1 else _ROWS
    columns = [
        Column(heading="", aside="", rows=rows[start : start + length], more="")
        for start in range(0, len(rows), length)
    ]
    if left_out := lines[len(shown) :]:
        winners = sum(bool(prize(tournament, line, is_free=False)) for line in left_out)
        columns[-1]["more"] = _more(len(left_out), winners)
    return columns


def _more(left_out: int, winners: int = 0) -> str:
    counts = {"more": figure(left_out), "winners": figure(winners)}
    if winners:
        return (
            ngettext(
                "and %(more)s more, %(winners)s of them with a prize",
                "and %(more)s more, %(winners)s of them with a prize",
                left_out,
            )
            % counts
        )
    return ngettext("and %(more)s more", "and %(more)s more", left_out) % counts


def _standings(table: league_news.Table, room: int) -> tuple[Column, str]:
    """The top of the league table, and the key to its marks."""
    shown = table.rows if len(table.rows) <= room else table.rows[: room - 1]
    left_out, marks = len(table.rows) - len(shown), table.marks(len(shown))
    column = Column(
        heading=table.league if len(table.league) <= _LONGEST_HEADING else gettext("League"),
        aside=ngettext("after %(n)s night", "after %(n)s nights", table.nights)
        % {"n": table.nights},
        rows=[
            Row(
                label=str(each.row.rank),
                name=each.row.name,
                figure=points.written(each.row.points) + marks.by_player[each.row.player],
                move=each.move,
                climb=each.climb,
            )
            for each in shown
        ],
        more=_more(left_out) if left_out else "",
    )
    return column, marks.key


def _cards(tournament: Tournament, lines: Sequence[Line], now: datetime) -> Iterator[Card]:
    most = max(line.knockouts for line in lines)
    # Unicode's isolates stop a name that reads from right to left from reordering the sentence.
    names = [f"\u2068{line.name}\u2069" for line in lines if line.knockouts == most]
    if most and len(names) <= _MOST_SHARING:
        shared = gettext("%(names)s, %(n)s each") % {"names": phrases.listed(names), "n": most}
        text = shared if len(names) > 1 else f"{names[0]}, {most}"
        yield Card(heading=gettext("Most knockouts"), text=text)
    if night := league_news.next_night(tournament, now):
        heading = gettext("Next night: the final") if night.is_final else gettext("Next night")
        yield Card(heading=heading, text=_when(night))


def _when(night: Tournament) -> str:
    if night.planned_date is None:
        return gettext("No date yet")
    day = dates.written_date(night.day, "weekday_long")
    if night.planned_time is None:
        return day
    with languages.with_figures_of(night):
        return f"{day}, {dates.written_time(night.planned_time)}"
