"""Penalties while they are served.

They run on the penalty clock. That is the total of time played, which stands still in breaks and
pauses, unless the tournament has chosen wall time.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from players.models import Entry, Penalty, PenaltyChange, Player
from poker.event.clock import epoch_ms
from poker.event.conduct import Kind, Sentence, when_they_end
from poker.event.schedules import MINUTE_MS
from poker.refusal import Refusal
from poker.words import counted
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament
from tournaments.read_cache import once

_BACK_IS_NEWS_MS = 30_000
# Enough of a row to tell whether it is long over: see _to_serve.
_Terms = tuple[int, int, str, int | None, int, dict[str, int], int | None]


class Serving(NamedTuple):
    penalty: Penalty
    ends_ms: int | None  # on the penalty clock; None unless it is counting down
    remaining_ms: int | None  # None if it is counted in hands
    hands_left: int
    queued: list[Penalty]  # to be served afterwards

    @property
    def words(self) -> str:
        """For a screen, where there is no countdown."""
        if self.penalty.start_ms is None:
            return "after this hand"
        return counted(self.hands_left, "hand") if self.hands_left else ""


class Conduct(NamedTuple):
    away: dict[int, Serving]  # by entry
    back: dict[int, Penalty]  # those whose last penalty has just ended
    changes_in: list[int]  # ms on the penalty clock until either of those changes by itself


def log(tournament: Tournament) -> QuerySet[Penalty]:
    given = Penalty.objects.filter(entry__tournament=tournament)
    return given.select_related("entry__player", "rule").order_by("pk")


def history(player: Player) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry__player=player).order_by("-pk")


def clock_ms(tournament: Tournament, now: datetime) -> int:
    return _clocks(tournament, now)[tournament.penalties_on_wall_time]


@once
def standing(tournament: Tournament, now: datetime) -> Conduct:
    return _conduct(tournament, _of_the_field(tournament), now)


def among(tournament: Tournament, entries: list[int], now: datetime) -> Conduct:
    """The same for a few entries, at a cost that does not grow with the field."""
    return _conduct(tournament, _of_entries(entries), now)


def _to_serve(penalties: QuerySet[Penalty]) -> QuerySet[Penalty, _Terms]:
    rows = penalties.filter(entry__status=Entry.Status.LIVE, due__gt=0).order_by("pk")
    return rows.values_list("pk", "entry", "kind", "start_ms", "due", "missed", "lifted_ms")


@prepared
def _of_the_field(tournament: Tournament) -> QuerySet[Penalty, _Terms]:
    return _to_serve(log(tournament))


@prepared
def _of_entries(entries: list[int]) -> QuerySet[Penalty, _Terms]:
    # Told the tournament too, PostgreSQL may start from its whole field.
    return _to_serve(Penalty.objects.filter(entry__pk__in=entries))


@prepared
def _with_ids(wanted: list[int]) -> QuerySet[Penalty]:
    return (
        Penalty.objects.filter(pk__in=wanted).select_related("entry__player", "rule").order_by("pk")
    )


def _conduct(tournament: Tournament, given: list[_Terms], now: datetime) -> Conduct:
    conduct = Conduct({}, {}, [])
    if not given or tournament.status != Tournament.Status.RUNNING:
        return conduct
    moment = clock_ms(tournament, now)
    # Hand for hand, the clock moves two minutes at a time.
    news_for = 2 * MINUTE_MS if tournament.hand_for_hand else _BACK_IS_NEWS_MS
    lately = {
        terms[0]: ends
        for terms, ends in zip(given, when_they_end(map(_sentence, given)), strict=True)
        if ends is None or moment < ends + news_for
    }
    for penalty in _with_ids(list(lately)) if lately else ():
        entry, ends = penalty.entry_id, lately[penalty.pk]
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


def change(context: Context, *, penalty: int, by: int, reason: str) -> Details:
    """Shorten or extend it, by minutes or by hands. Shortened to nothing, it is lifted."""
    if not by:
        raise Refusal("Say by how much to shorten or extend it.")
    row, serving = _unserved(context, penalty)
    left = row.due
    if serving.penalty == row:
        left = serving.hands_left or -(-(serving.remaining_ms or 0) // MINUTE_MS)
    return _change(context, row, by, reason, lifted=left + by <= 0)


def lift(context: Context, *, penalty: int, reason: str) -> Details:
    return _change(context, _unserved(context, penalty)[0], 0, reason, lifted=True)


def undo_change(context: Context, command: Command) -> None:
    made = PenaltyChange.objects.filter(pk=command.details["change"]).first()
    if made is None or made != made.penalty.changes.last():
        raise Refusal("That penalty has been changed or undone since.")
    made.penalty.due -= 0 if made.lifted else made.by
    made.penalty.lifted_ms = None
    made.penalty.save()
    made.delete()


def miss_a_hand(context: Context, absent: Sequence[int], *, counted_by: str) -> bool:
    """Count it for those whose penalty is in hands. Says whether there were any."""
    away = among(context.tournament, list(absent), context.now).away
    counting = [away[e].penalty for e in absent if e in away and away[e].hands_left]
    for penalty in counting:
        penalty.missed[counted_by] = clock_ms(context.tournament, context.now)
        penalty.save(update_fields=["missed"])
    return bool(counting)


def unmiss(entries: Sequence[int], *, counted_by: str) -> None:
    for penalty in Penalty.objects.filter(entry__in=entries, missed__has_key=counted_by):
        del penalty.missed[counted_by]
        penalty.save(update_fields=["missed"])


def count_missed_hand(context: Context, *, penalty: int, left: int | None = None) -> Details:
    """For a table where nobody enters hands. `left` is how many the sender believes remain."""
    row, serving = _unserved(context, penalty)
    if serving.penalty != row or not serving.hands_left or row.start_ms is None:
        raise Refusal("That penalty is not counting hands at the moment.")
    if left not in (None, serving.hands_left):
        raise Refusal("That hand has just been counted.")
    miss_a_hand(context, [row.entry_id], counted_by=f"tap {context.tournament.sequence}")
    return {"entry": row.entry_id}


def undo_missed_hand(context: Context, command: Command) -> None:
    # The penalty may have followed its player into a re-entry.
    theirs = Entry.objects.filter(
        tournament=context.tournament, player__entries=command.details["entry"]
    )
    unmiss(list(theirs.values_list("pk", flat=True)), counted_by=f"tap {command.sequence}")


def move_to_new_clock(context: Context) -> None:
    """After the choice of clock has changed: everyone keeps the time that they had left."""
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


def _sentence(terms: _Terms) -> Sentence:
    _, entry, kind, start, due, missed, lifted = terms
    length_ms, hands = (due * MINUTE_MS, 0) if kind == Kind.MINUTES else (0, due)
    return Sentence(entry, start, length_ms, hands, sorted(missed.values()), lifted)


def _serving(penalty: Penalty, ends: int | None, moment: int) -> Serving:
    if penalty.kind != Kind.MINUTES:
        return Serving(penalty, None, None, penalty.due - len(penalty.missed), [])
    return Serving(penalty, ends, penalty.due * MINUTE_MS if ends is None else ends - moment, 0, [])


def _unserved(context: Context, penalty: int) -> tuple[Penalty, Serving]:
    for serving in standing(context.tournament, context.now).away.values():
        for row in (serving.penalty, *serving.queued):
            if row.pk == penalty:
                return row, serving
    raise Refusal("That penalty is already over.")


def _change(context: Context, row: Penalty, by: int, reason: str, *, lifted: bool) -> Details:
    if lifted:
        row.lifted_ms = clock_ms(context.tournament, context.now)
    else:
        row.due += by
    row.save()
    made = row.changes.create(
        by=by, lifted=lifted, reason=reason, role=context.role, at=context.now
    )
    return {"entry": row.entry_id, "change": made.pk, "by": by, "unit": row.unit}
