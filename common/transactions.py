"""Transactions that behave alike on SQLite and PostgreSQL."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial

from django.db import OperationalError, connection, transaction

from poker.refusal import Refusal

# SQLite makes waiting writers sleep and retry; queueing them here is fair, and much quicker.
_sqlite_writer = threading.RLock()


class _Due(threading.local):
    def __init__(self) -> None:
        self.actions: list[Callable[[], object]] = []


_due = _Due()


@contextlib.contextmanager
def writing() -> Iterator[None]:
    """Open a transaction for writing. A full disk raises a `Refusal`."""
    queue = _sqlite_writer if connection.vendor == "sqlite" else contextlib.nullcontext()
    is_outermost = not connection.in_atomic_block
    try:
        with queue, transaction.atomic():
            yield
    except OperationalError as error:
        if is_outermost and _is_out_of_space(error.__cause__):
            raise Refusal(
                "Nothing was saved: the server's disk is full, or cannot be written to. "
                "Make room on it, and try again."
            ) from error
        raise
    while is_outermost and _due.actions:
        _due.actions.pop(0)()


def after_writing(action: Callable[[], object]) -> None:
    """Call this once the outermost `writing` has committed, and has let the next writer in."""
    transaction.on_commit(partial(_due.actions.append, action))


def _is_out_of_space(cause: BaseException | None) -> bool:
    in_sqlite = getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
    return in_sqlite or getattr(cause, "sqlstate", "") == "53100"


@contextlib.contextmanager
def reading() -> Iterator[None]:
    """Open a transaction whose queries all see one state, even if a command commits meanwhile.

    `atomic` cannot do this. On SQLite it takes the write lock, and on PostgreSQL each statement
    sees the latest commits.
    """
    if connection.in_atomic_block:
        yield
        return
    isolation = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("COMMIT")  # A ROLLBACK would discard psycopg's prepared statements.
