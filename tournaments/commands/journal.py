"""Run a command and record it in the journal. Every change to a tournament goes through `run`.

It locks the tournament, calls the command, adds the journal row, commits, and then tells the live
screens.
"""

import contextlib
import json
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from random import Random, SystemRandom

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext

from common import system_clock
from common.compiled_queries import first, prepared
from common.tokens import digest
from common.transactions import after_writing, writing
from poker.refusal import Refusal
from tournaments.access.roles import DEALER, SERVER
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.models import Command, Tournament

CHANNEL = "shuffleup"  # PostgreSQL announces each command here, as "TOURNAMENT PROCESS TABLE"
PROCESS = secrets.token_hex(8)

_UPDATE = f"UPDATE {Tournament._meta.db_table} SET {{}} WHERE id = %s"
_LOCK = _UPDATE.format("sequence = sequence + 1")

# Sent after a command has committed, with `tournament_id` and `table`. That is the number of the
# only table that it concerns, or 0 if it concerns everyone.
committed = Signal()

_after_the_end: list[Callable[[Tournament], None]] = []


@dataclass(frozen=True)
class Origin:
    """Who sent a command, and its idempotency key. Tests also pass in the time and randomness."""

    key: str
    role: str = "director"
    user_id: int | None = None
    clock: Callable[[], datetime] = timezone.now
    rng: Random = field(default_factory=SystemRandom)


def run(
    tournament_id: int,
    kind: str,
    perform: Callable[[Context], Details],
    *,
    origin: Origin,
    request: object,
) -> Command:
    """Perform a command once. A retry under the same key gets the first attempt's journal row.

    `kind` must be in the registry. `request` is what was asked for, so that a key which is reused
    for something else can be refused.
    """
    declared = registry.find(kind, at_table=origin.role == DEALER)
    if origin.role not in declared.roles:
        raise Refusal(declared.wrong_role)
    key = digest(origin.key)
    asked = digest(json.dumps([kind, request], sort_keys=True, default=str))
    with writing():
        tournament = lock(tournament_id)
        # Looked up under the lock, so that a retry which races the original waits for it.
        if earlier := first(_with_key(tournament_id, key)):
            if earlier.request != asked:
                raise Refusal("That key was used for a different command. Send a new key.")
            transaction.set_rollback(True)
            return earlier

        # The time is read under the lock too, so that it rises with the sequence.
        context = Context(tournament, origin.clock(), origin.rng, origin.role)
        # The system clock may have jumped while this waited for the lock. Until the tournament's
        # clock has been corrected for that, its reading would be wrong.
        if origin.role != SERVER and system_clock.is_set_back():
            raise Refusal(gettext("The computer's clock has just been changed. Try again."))
        before = _columns(tournament)
        details = dict(perform(context))
        for name in ("moved_back", "displaced"):
            details |= {name: getattr(context, name)} if getattr(context, name) else {}
        _save_changes(tournament, before)
        _announce(tournament_id, (context.table or 0) if context.table_only else 0)
        command = Command.objects.create(
            tournament=tournament,
            sequence=tournament.sequence,
            kind=kind,
            details=details,
            at=context.now,
            role=origin.role,
            user_id=origin.user_id,
            key=key,
            request=asked,
            table=context.table,
            table_only=context.table_only,
            routine=context.routine,
        )
        if tournament.finished_at or before["finished_at"]:
            for follow in _after_the_end:
                follow(tournament)
        return command


def after_the_end(follow: Callable[[Tournament], None]) -> Callable[[Tournament], None]:
    """Have a function called, under the lock, after every command on a finished tournament.

    The commands that finish it and reopen it count too.
    """
    _after_the_end.append(follow)
    return follow


@contextlib.contextmanager
def rehearsal(tournament_id: int, origin: Origin) -> Iterator[Context]:
    """A context whose changes are rolled back, to see what a command would do."""
    with writing():
        yield Context(lock(tournament_id), origin.clock(), origin.rng, origin.role)
        transaction.set_rollback(True)


def lock(tournament_id: int) -> Tournament:
    """Lock the tournament by raising its sequence by one. Call this inside `writing`."""
    with connection.cursor() as cursor:
        cursor.execute(_LOCK, [tournament_id])
    return load(tournament_id)


def load(tournament_id: int) -> Tournament:
    if tournament := first(_with_id(tournament_id)):
        return tournament
    raise Tournament.DoesNotExist


def in_effect(tournament: Tournament) -> QuerySet[Command]:
    """The commands whose effect is still in place, newest first."""
    rows = Command.objects.filter(tournament=tournament, undone=False)
    return rows.exclude(kind="undo").order_by("-sequence")


def followed_by(command: Command, *kinds: str, **others: object) -> bool:
    """Whether a later command of one of these kinds is still in effect."""
    later = in_effect(command.tournament).filter(sequence__gt=command.sequence)
    return later.filter(kind__in=kinds, **others).exists()


def _save_changes(tournament: Tournament, before: dict[str, object]) -> None:
    """Django's `save` would take ten times as long to build this statement as it takes to run."""
    changes = {
        each.column: each.get_db_prep_save(value, connection)
        for each in Tournament._meta.concrete_fields
        if (value := getattr(tournament, each.attname)) != before[each.attname]
    }
    if changes:
        columns = ", ".join(f'"{column}" = %s' for column in changes)
        with connection.cursor() as cursor:
            cursor.execute(_UPDATE.format(columns), [*changes.values(), tournament.pk])


def _announce(tournament_id: int, table: int) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            notice = f"{tournament_id} {PROCESS} {table}"
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, notice])
    after_writing(lambda: committed.send(Command, tournament_id=tournament_id, table=table))


@prepared
def _with_id(tournament_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id)


@prepared
def _with_key(tournament_id: int, key: str) -> QuerySet[Command]:
    return Command.objects.filter(tournament=tournament_id, key=key)


def _columns(tournament: Tournament) -> dict[str, object]:
    return {f.attname: getattr(tournament, f.attname) for f in Tournament._meta.concrete_fields}
