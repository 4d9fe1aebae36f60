"""Work out who is serving a penalty, and for how much longer.

Penalties run on the penalty clock. By default that is the total time played, which stands still in
breaks and pauses. A tournament can choose wall time instead.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import BigIntegerField, Case, F, Max, Q, QuerySet, Sum, Value, When
from django.utils.translation import gettext

from common.compiled_queries import prepared
from players.models import Entry, Penalty, Player
from poker.event.clock import epoch_ms
from poker.event.conduct import Kind, Sanction, SitOut, when_they_end
from poker.event.schedules import MINUTE_MS
from tournaments.commands.context import Context
from tournaments.models import Tournament
from tournaments.read_cache import cached
from tournaments.words.conduct_words import penalty_label

_RETURN_ANNOUNCED_MS = 30_000
_NEVER = 2**30  # a minute on the penalty clock
# The columns that `_to_serve` reads. They are enough to tell whether a penalty is long over.
_Terms = tuple[int, int, str, int | None, int, dict[str, int], int | None]


class Serving(NamedTuple):
    """The penalty that a player is serving now."""

    penalty: Penalty
    ends_ms: int | None  # on the penalty clock; None unless it is counting down
    remaining_ms: int | None  # None if it is counted in hands
    hands_left: int
    queued: list[Penalty]  # to be served afterwards

    @property
    def words(self) -> str:
        """What a screen shows in place of a countdown."""
        if self.penalty.start_ms is None:
            return gettext("after this hand")
        return penalty_label(Sanction(Kind.HANDS, self.hands_left)) if self.hands_left else ""


class Conduct(NamedTuple):
    away: dict[int, Serving]  # by entry
    back: dict[int, Penalty]  # by entry, for players whose last penalty has just ended
    changes_in: list[int]  # ms on the penalty clock until each change to `away` or `back`


def log(tournament: Tournament) -> QuerySet[Penalty]:
    given = Penalty.objects.filter(entry__tournament=tournament)
    return given.select_related("entry__player", "rule").order_by("pk")


def history(player: Player) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry__player=player).order_by("-pk")


def clock_ms(tournament: Tournament, now: datetime) -> int:
    return _clocks(tournament, now)[tournament.penalties_on_wall_time]


@cached
def current(tournament: Tournament, now: datetime) -> Conduct:
    """Return who is serving a penalty now, and who has just finished one."""
    since = clock_ms(tournament, now) - _news_for(tournament)
    return _conduct(tournament, _of_the_field(tournament, since // MINUTE_MS), now)


def among(tournament: Tournament, entries: list[int], now: datetime) -> Conduct:
    """Return the same for a few entries, at a cost that does not grow with the field."""
    return _conduct(tournament, _of_entries(entries), now)


def _to_serve(penalties: QuerySet[Penalty]) -> QuerySet[Penalty, _Terms]:
    rows = penalties.filter(entry__status=Entry.Status.LIVE, due__gt=0).order_by("pk")
    return rows.values_list("pk", "entry", "kind", "start_ms", "due", "missed", "lifted_ms")


@prepared
def _of_the_field(tournament: Tournament, since_minute: int) -> QuerySet[Penalty, _Terms]:
    """Leave out each player whose penalties must all have ended before that minute.

    They end, at the latest, when all their minutes have been served after the last one's start.
    """
    last_start = Case(
        When(lifted_ms__isnull=False, then=F("lifted_ms") / MINUTE_MS),
        When(kind=Kind.MINUTES, start_ms__isnull=False, then=F("start_ms") / MINUTE_MS),
        default=Value(_NEVER),
        output_field=BigIntegerField(),
    )
    minutes = Sum("due", filter=Q(lifted_ms=None), default=0, output_field=BigIntegerField())
    given = Penalty.objects.filter(entry__tournament=tournament, due__gt=0).values("entry")
    recent = given.annotate(ends=Max(last_start) + minutes).filter(ends__gte=since_minute)
    return _to_serve(Penalty.objects.filter(entry__in=recent.order_by().values("entry")))


@prepared
def _of_entries(entries: list[int]) -> QuerySet[Penalty, _Terms]:
    # If this filtered by tournament too, PostgreSQL might start by reading the whole field.
    return _to_serve(Penalty.objects.filter(entry__pk__in=entries))


@prepared
def _with_ids(wanted: list[int]) -> QuerySet[Penalty]:
    return (
        Penalty.objects.filter(pk__in=wanted).select_related("entry__player", "rule").order_by("pk")
    )


def _news_for(tournament: Tournament) -> int:
    """In hand-for-hand play, the clock moves two minutes at a time."""
    return 2 * MINUTE_MS if tournament.hand_for_hand else _RETURN_ANNOUNCED_MS


def _conduct(tournament: Tournament, given: list[_Terms], now: datetime) -> Conduct:
    conduct = Conduct({}, {}, [])
    if not given or tournament.status != Tournament.Status.RUNNING:
        return conduct
    moment = clock_ms(tournament, now)
    news_for = _news_for(tournament)
    recent = {
        terms[0]: ends
        for terms, ends in zip(given, when_they_end(map(_sit_out, given)), strict=True)
        if ends is None or moment < ends + news_for
    }
    for penalty in _with_ids(list(recent)) if recent else ():
        entry, ends = penalty.entry_id, recent[penalty.pk]
        if ends is not None and (ends <= moment or penalty.lifted_ms is not None):
            if entry not in conduct.away:
                conduct.back[entry] = penalty
                conduct.changes_in.append(ends + news_for - moment)
        elif entry in conduct.away:
            conduct.away[entry].queued.append(penalty)
        else:
            conduct.back.pop(entry, None)
            conduct.away[entry] = _serving(penalty, ends, moment)
            conduct.changes_in.extend([] if ends is None else [ends - moment])
    return conduct


def count_missed_hand(context: Context, absent: Sequence[int], *, counted_by: str) -> bool:
    """Count a hand for each absent entry whose penalty is in hands. Return whether any was.

    `counted_by` names the hand or the tap, so that its undo can find the count.
    """
    away = among(context.tournament, list(absent), context.now).away
    counting = [away[e].penalty for e in absent if e in away and away[e].hands_left]
    for penalty in counting:
        penalty.missed[counted_by] = clock_ms(context.tournament, context.now)
        penalty.save(update_fields=["missed"])
    return bool(counting)


def uncount_missed_hand(entries: Sequence[int], *, counted_by: str) -> None:
    for penalty in Penalty.objects.filter(entry__in=entries, missed__has_key=counted_by):
        del penalty.missed[counted_by]
        penalty.save(update_fields=["missed"])


def move_to_new_clock(context: Context) -> None:
    """Convert the penalties after the choice of clock has changed, keeping their time left."""
    played, wall = _clocks(context.tournament, context.now)
    by_ms = wall - played if context.tournament.penalties_on_wall_time else played - wall
    shift(context.tournament, by_ms)


def shift(tournament: Tournament, by_ms: int) -> None:
    """Move every stored moment along with a penalty clock that has jumped."""
    for penalty in log(tournament):
        penalty.start_ms = None if penalty.start_ms is None else penalty.start_ms + by_ms
        penalty.lifted_ms = None if penalty.lifted_ms is None else penalty.lifted_ms + by_ms
        penalty.missed = {key: moment + by_ms for key, moment in penalty.missed.items()}
        penalty.save()


def _clocks(tournament: Tournament, now: datetime) -> tuple[int, int]:
    return tournament.clock_at(now).played_ms, epoch_ms(now)


def _sit_out(terms: _Terms) -> SitOut:
    _, entry, kind, start, due, missed, lifted = terms
    length_ms, hands = (due * MINUTE_MS, 0) if kind == Kind.MINUTES else (0, due)
    return SitOut(entry, start, length_ms, hands, sorted(missed.values()), lifted)


def _serving(penalty: Penalty, ends: int | None, moment: int) -> Serving:
    if penalty.kind != Kind.MINUTES:
        return Serving(penalty, None, None, penalty.due - len(penalty.missed), [])
    return Serving(penalty, ends, penalty.due * MINUTE_MS if ends is None else ends - moment, 0, [])
