"""Open the data folder for a command: set Django up, and bring the database up to date.

Django reads its settings from the environment variables that the commands set, so any module
that imports a model is imported only after `open_data` or `set_up` has run.
"""

import contextlib
import importlib.util
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import click

from common import command_line
from poker.refusal import Refusal
from shuffleup import data_dir as data_folder

data_option = click.option(
    "--data-dir", type=click.Path(path_type=Path), help="The folder that holds the database."
)


def open_data(folder: Path | None, *, must_exist: bool = False) -> None:
    set_up(folder, must_exist=must_exist)
    with one_at_a_time():
        migrate()


def open_data_for_long(folder: Path) -> None:
    """Let another process do any migrating, since Django never frees the memory that it takes."""
    set_up(folder)
    with one_at_a_time(), _database_errors_explained():
        if not _is_out_of_date():
            return
    command_line.run_ourselves("migrate", variables=os.environ)
    with one_at_a_time():
        migrate()  # If that failed, this fails too, and says why.


@click.command("migrate", hidden=True)
def migrate_and_exit() -> None:
    open_data(None)


def set_up(folder: Path | None, *, must_exist: bool = False) -> None:
    """Set Django up, without opening the database."""
    _require_our_tables_package()
    choose(folder)
    is_new = must_exist and not (data_folder.chosen() / data_folder.DATABASE_FILE).exists()
    if is_new and not os.environ.get("DATABASE_URL"):
        raise Refusal(
            f"There is no data in {data_folder.chosen()}. Name its folder with --data-dir."
        )
    os.environ["DJANGO_SETTINGS_MODULE"] = "shuffleup.settings"

    import django

    with _database_errors_explained():
        django.setup()


def choose(folder: Path | None) -> None:
    if folder is not None:
        os.environ[data_folder.VARIABLE] = str(folder)


def is_empty() -> bool:
    from django.db import connection

    with _database_errors_explained():
        return not connection.introspection.table_names()


def migrate() -> None:
    from django.core.management import call_command

    with _database_errors_explained():
        if _is_out_of_date():
            _require_nobody_else()
            call_command("migrate", verbosity=0, skip_checks=True)


@contextlib.contextmanager
def _database_errors_explained() -> Iterator[None]:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, Error

    try:
        yield
    except (Error, ImproperlyConfigured) as error:
        message = f"Cannot open {database_name()}: {str(error).strip()}."
        if type(error) is DatabaseError:  # SQLite reports a damaged file with no subclass.
            command = command_line.typed("restore FILE", settings.DATA_DIR)
            message += f" Put a backup in its place with `{command}`."
        elif getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_IOERR"):
            message += " Its disk may be full: make room, and start again."
        raise Refusal(message) from None


def database_name() -> str:
    if command_line.needs_database_url():
        return "the database at DATABASE_URL"
    return f"the database in {data_folder.chosen()}"


def _require_our_tables_package() -> None:
    if command_line.IS_PACKAGED:
        return
    spec = importlib.util.find_spec("tables")
    if spec and spec.origin and "PyTables" in Path(spec.origin).read_text(encoding="utf-8"):
        raise Refusal(
            "PyTables is installed here, and it uses the same import name, `tables`, as a part of "
            "Shuffle Up. Install Shuffle Up in an environment of its own, with pipx or a new venv."
        )


def _require_nobody_else() -> None:
    """Refuse to upgrade a SQLite file beneath an older server, which may have left no note."""
    from django.db import connection

    if connection.vendor != "sqlite" or is_empty():
        return
    connection.close()
    with contextlib.closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=2)) as probe:
        try:
            # With a write-ahead log, even an idle connection prevents this.
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(
                    f"This version has to upgrade {database_name()}, but another program is using "
                    "it. If that is an earlier Shuffle Up, close its window, and start again."
                ) from None


def _is_out_of_date() -> bool:
    """Whether the database needs migrating. One from a newer version is refused."""
    from django.db import connection
    from django.db.migrations.loader import MigrationLoader

    loader = MigrationLoader(connection)
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refusal(
            "This data is from a newer Shuffle Up. Upgrade, or restore a backup elsewhere."
        )
    return loader.applied_migrations.keys() != loader.disk_migrations.keys()


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Take a lock, so that servers that start together do not migrate at the same time."""
    from django.conf import settings
    from django.db import connection

    with data_folder.setup_lock(settings.DATA_DIR):
        try:
            if connection.vendor == "postgresql":  # A club's servers need not share a folder.
                with _database_errors_explained(), connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(hashtext('shuffleup migrate'))")
            yield
        finally:
            connection.close()  # This releases PostgreSQL's lock.
