"""Format one version of a tournament's results for its page, a chat, a spreadsheet or mail."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext, ngettext

from common import charts, dates, money, phrases
from players import entries, placings
from players.models import Edition, Elimination
from players.money import bounties
from players.results import awards, result_versions
from poker.event import points
from poker.figures import figure
from poker.words import counted, ordinal
from records import league_news
from records.spreadsheets import Cell, Money
from tournaments.models import Tournament
from tournaments.words import prize_words

_MOST_NAMED = 6


class Line(NamedTuple):
    player: int
    name: str
    place: int | None
    prize: int
    bounties: int
    rebuys: int
    knockouts: int
    points: int
    exit: Elimination | None  # also None if a correction has changed the player's place
    is_scored: bool = True  # False if the league's formula failed on this night
    words: str = ""  # what they win besides money, such as "the trophy"


def lines(tournament: Tournament, edition: Edition | None) -> list[Line]:
    """Return a line for each player. With no edition, return the standings so far.

    A head count has no names, so it gets a line for each prize once it has finished.
    """
    if tournament.head_count:
        paid = awards.by_place(tournament, entries.totals(tournament))
        nameless = [Line(0, "", p.place, p.amount, 0, 0, 0, 0, None, words=p.words) for p in paid]
        return nameless if tournament.finished_at else []
    rows = _of_players(tournament, edition)
    words = prize_words.won(tournament, {row.player: row.place for row in rows if row.place})
    return [row._replace(words=words.get(row.player, "")) for row in rows]


def _of_players(tournament: Tournament, edition: Edition | None) -> list[Line]:
    if edition is None:
        tally, totals = bounties.tally(tournament), entries.totals(tournament)
        scores = awards.scored(tournament) if awards.is_for_points(tournament, totals) else {}
        return [
            Line(
                p := entry.player_id,
                entry.name,
                place,
                prize,
                tally.won[p],
                rebuys,
                tally.knockouts[p],
                scores.get(entry.pk, 0),
                exit_,
            )
            for entry, place, prize, rebuys, exit_ in placings.current(tournament, totals)
        ]
    results = edition.results.select_related("entry__player").order_by(
        "place", "entry__player__key"
    )
    played = {entry: place for entry, (place, _) in result_versions.as_played(tournament).items()}
    unmoved = {r.entry_id for r in results if r.place > 1 and r.place == played.get(r.entry_id)}
    exits = {e.entry_id: e for e in placings.eliminations(tournament) if e.entry_id in unmoved}
    return [
        Line(
            *(r.entry.player_id, r.entry.name, r.place, r.prize, r.bounties),
            *(r.rebuys, r.knockouts, r.points, exits.get(r.entry_id)),
            is_scored=not edition.points_error,
        )
        for r in results
    ]


def deals(tournament: Tournament, edition: Edition | None) -> list[str]:
    if not tournament.deals:
        return []
    is_corrected = result_versions.is_corrected(tournament, edition)
    names = dict(entries.field(tournament).values_list("pk", "player__name"))
    sentences = []
    for deal in tournament.deals:
        dealt = zip(deal["entries"], deal["shares"], strict=True)
        shares = phrases.listed(
            f"{names[entry]} {money.written(n, tournament)}" for entry, n in dealt
        )
        if is_corrected and deal["left"]:
            sentence = gettext(
                "A deal (%(method)s), as first agreed: %(shares)s, with %(left)s left to play for."
            )
        elif is_corrected:
            sentence = gettext("A deal (%(method)s), as first agreed: %(shares)s.")
        elif deal["left"]:
            sentence = gettext("A deal (%(method)s): %(shares)s, with %(left)s left to play for.")
        else:
            sentence = gettext("A deal (%(method)s): %(shares)s.")
        method = prize_words.deal_title(deal["method"])
        left = money.written(deal["left"], tournament)
        sentences.append(sentence % {"method": method, "shares": shares, "left": left})
    return sentences


def changes(tournament: Tournament) -> str:
    """Say whose winnings the latest version has changed, the biggest changes first."""
    latest, earlier = result_versions.of(tournament).reverse()[:2]
    gains = Counter({r.entry_id: r.prize + r.bounties for r in latest.results.all()})
    gains.subtract({r.entry_id: r.prize + r.bounties for r in earlier.results.all()})
    changed = sorted((e for e in gains if gains[e]), key=lambda e: (-abs(gains[e]), -gains[e], e))
    named = changed[:_MOST_NAMED]
    sentences = []
    for entry, name in zip(named, entries.names(named), strict=True):
        gap = money.written(abs(gains[entry]), tournament)
        sentences.append(
            f"{name} wins {gap} more." if gains[entry] > 0 else f"{name} wins {gap} less."
        )
    if others := len(changed) - len(named):
        sentences.append(f"The winnings of {counted(others, 'other player')} have changed too.")
    return " ".join(sentences)


def chart(tournament: Tournament, rows: Sequence[Line], now: datetime) -> charts.Chart | None:
    """Chart the number of players left against the time played."""
    exits = sorted(placings.eliminations(tournament).values_list("at", flat=True))
    began, times = tournament.started_at, exits[: max(len(rows) - 1, 0)]
    if began is None or not times:
        return None
    minutes = [
        max(0, (at - began).total_seconds() / 60) for at in (*times, tournament.finished_at or now)
    ]
    steps = [(0.0, len(rows))]
    for out, minute in enumerate(minutes[:-1]):
        steps += [(minute, len(rows) - out), (minute, len(rows) - out - 1)]
    steps.append((max(minutes), steps[-1][1]))
    summary = gettext("From %(first)s to %(last)s.") % {"first": len(rows), "last": steps[-1][1]}
    return charts.chart(
        gettext("Players left, by hours played"),
        summary,
        [("", steps)],
        x_ticks=charts.hours(max(minutes)),
    )


def players_in_words(tournament: Tournament, rows: Sequence[Line]) -> str:
    count = entries.totals(tournament).entries if tournament.head_count else len(rows)
    return ngettext("%(players)s player", "%(players)s players", count) % {"players": figure(count)}


def prizes_in_words(tournament: Tournament, rows: Sequence[Line]) -> str:
    pool = sum(row.prize for row in rows)
    return _with_amount(gettext("%(amount)s in prizes"), pool, tournament)


def bounties_in_words(tournament: Tournament, won: int) -> str:
    return _with_amount(gettext("%(amount)s in bounties"), won, tournament)


def charity_in_words(tournament: Tournament) -> str:
    raised = entries.totals(tournament).fees if tournament.fees_to_charity else 0
    return _with_amount(gettext("%(amount)s raised for charity"), raised, tournament)


def replacement_in_words(edition: Edition) -> str:
    return gettext("Version %(number)s, which has been replaced") % {"number": edition.number}


def _with_amount(phrase: str, amount: int, tournament: Tournament) -> str:
    """Nothing is said about an amount of zero."""
    return phrase % {"amount": money.written(amount, tournament)} if amount else ""


def as_text(
    tournament: Tournament,
    edition: Edition | None,
    rows: Sequence[Line],
    table: league_news.Table | None,
) -> str:
    prizes = prizes_in_words(tournament, rows) if tournament.finished_at else ""
    heading = [
        f"{tournament.name}, {dates.written_date(tournament.day, 'long')}",
        ", ".join(filter(None, (players_in_words(tournament, rows), prizes))),
    ]
    if raised := charity_in_words(tournament):
        heading.append(raised)
    if edition and not edition.current:
        heading.append(replacement_in_words(edition))
    elif edition and edition.reason:
        version = {"number": edition.number, "reason": edition.written_reason}
        heading.append(gettext("Version %(number)s: %(reason)s") % version)
    heading += league_news.notes(tournament, edition)
    places = []
    for row in rows:
        facts = [
            row.prize and money.written(row.prize, tournament),
            row.words,
            bounties_in_words(tournament, row.bounties),
            row.points and gettext("points: %(points)s") % {"points": points.written(row.points)},
        ]
        won = ", ".join(str(fact) for fact in facts if fact)
        who = f"{row.name} ({won})" if row.name and won else row.name or won
        still_in = gettext("In: %(name)s") % {"name": who}
        places.append(f"{ordinal(row.place)} {who}" if row.place else still_in)
    text = [*heading, "", *places]
    if agreed := deals(tournament, edition):
        text += ["", *agreed]
    if table:
        text += ["", *league_news.as_text(table)]
    return "\n".join(text)


def as_cells(tournament: Tournament, rows: Sequence[Line]) -> list[list[Cell]]:
    currency = tournament.currency
    header = [
        "Place",
        "Player",
        f"Prize ({currency})",
        f"Bounties ({currency})",
        "Rebuys",
        "Knockouts",
    ]
    cells: list[list[Cell]] = [[*header, "Points", "Level out", "Time out"]]
    for row in () if tournament.head_count else rows:  # A head count has no players to list.
        out = (
            (row.exit.level, _to_the_minute(row.exit.at.astimezone(tournament.zone)))
            if row.exit
            else (None, None)
        )
        amounts = Money(row.prize, tournament), Money(row.bounties, tournament)
        scored = Decimal(row.points) / points.POINT if row.is_scored else "Not scored"
        cells.append([row.place, row.name, *amounts, row.rebuys, row.knockouts, scored, *out])
    if tournament.fees_to_charity:
        fees = dict(entries.purchases(tournament).values_list("entry__player").annotate(Sum("fee")))
        cells[0].append(f"Raised for charity ({currency})")
        for line, row in zip(cells[1:], rows, strict=False):  # A head count has no lines.
            line.append(Money(fees.get(row.player, 0), tournament))
    if "words" in tournament.ladder:
        cells[0].append("Other prize")
        for line, row in zip(cells[1:], rows, strict=False):
            line.append(row.words or None)
    return cells


def _to_the_minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0, tzinfo=None)
