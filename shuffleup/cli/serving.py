"""Commands that open the data folder.

Django reads its settings from the environment variables that these commands set, so any module
that imports a model is imported only after `_open_data` or `_set_up` has run.
"""

import contextlib
import importlib.util
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from common import command_line
from poker.refusal import Refusal
from shuffleup import data_dir as data_folder
from shuffleup.server.listener import Listener, listen

_data_option = click.option(
    "--data-dir", type=click.Path(path_type=Path), help="The folder that holds the database."
)


def _server_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the browser."),
        _data_option,
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            default=8000,
            show_default=True,
            help="The port to listen on.",
        ),
        click.option(
            "--host", default="0.0.0.0", help="The address to listen on. The default is all."
        ),
    ):
        command = option(command)
    return command


@click.command()
@_server_options
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    default=1,
    envvar="SHUFFLEUP_PROCESSES",
    help="The number of web processes. Only a club needs more than one.",
)
def serve(host: str, port: int, data_dir: Path | None, no_browser: bool, processes: int) -> None:
    """Serve Shuffle Up to this computer and the home network."""
    with listen(host, port) as listener:
        _open_data(data_dir, listener)
        from shuffleup.server import runner

        runner.run(
            listener, landing="/", links={}, open_browser=not no_browser, processes=processes
        )


@click.command()
@_server_options
def demo(host: str, port: int, data_dir: Path | None, no_browser: bool) -> None:
    """Serve a running tournament of 18 made-up players."""
    with listen(host, port) as listener, contextlib.ExitStack() as cleanup:
        if data_dir is None:
            scratch = tempfile.TemporaryDirectory(prefix="shuffleup-", ignore_cleanup_errors=True)
            data_dir = Path(cleanup.enter_context(scratch))
            os.environ.pop("DATABASE_URL", None)  # Temporary data stays out of a club's database.
        _open_data(data_dir, listener)
        from shuffleup.demo import open_demo
        from shuffleup.server import runner

        landing, links = open_demo()
        runner.run(listener, landing=landing, links=links, open_browser=not no_browser)


@click.command()
@_data_option
def token(data_dir: Path | None) -> None:
    """Create and print a director's API token, for the JSON commands."""
    _open_data(data_dir)
    from common import transactions
    from tournaments.access import api_tokens, directors

    with transactions.writing():
        secret = api_tokens.issue_api_token(directors.first_director())
    click.echo(secret)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_data_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Save a backup of all the data as FILE. Play can go on meanwhile."""
    _open_data(data_dir, must_exist=True)
    from records.backups import backup_files

    if file.is_file() and not zipfile.is_zipfile(file) and file.stat().st_size:
        raise Refusal(f"{file} exists, and is not a backup. Choose another name.")
    backup_files.save(file)
    click.echo(f"Saved {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_data_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Replace all the data with the backup FILE. The current data is backed up first."""
    _set_up(data_dir)
    from records.backups import archive, backup_files, corruption

    if not corruption.is_found():
        with _one_at_a_time():
            _migrate()
            saved = backup_files.restore(file)
        click.echo(f"Restored {file} into {_database_name()}")
        click.echo(f"What was there before is in {saved}")
        return
    migrations = archive.check(file)
    with corruption.set_aside() as aside, _one_at_a_time():
        _migrate()
        backup_files.restore_afresh(file, migrations)
    click.echo(f"The database was damaged. Its files have been moved to {aside}")
    click.echo(f"Restored {file} into a fresh database. If the server is running, restart it.")


@click.command()
@_data_option
def link(data_dir: Path | None) -> None:
    """Print a one-time sign-in link for the first director. Use it if you are locked out."""
    _open_data(data_dir, must_exist=True)
    from django.conf import settings

    from shuffleup.server import runner

    click.echo((settings.PUBLIC_URL or "http://localhost:8000") + runner.director_path())


def _open_data(
    folder: Path | None, listener: Listener | None = None, *, must_exist: bool = False
) -> None:
    _set_up(folder, listener, must_exist=must_exist)
    with _one_at_a_time():
        _migrate()


def _set_up(
    folder: Path | None, listener: Listener | None = None, *, must_exist: bool = False
) -> None:
    """Set Django up, without opening the database."""
    _require_our_tables_package()
    if folder is not None:
        os.environ[data_folder.VARIABLE] = str(folder)
    is_new = must_exist and not (data_folder.chosen() / data_folder.DATABASE_FILE).exists()
    if is_new and not os.environ.get("DATABASE_URL"):
        raise Refusal(
            f"There is no data in {data_folder.chosen()}. Name its folder with --data-dir."
        )
    if listener is not None:
        os.environ.setdefault("SHUFFLEUP_PUBLIC_URL", listener.urls[0])
        named = os.environ.get("SHUFFLEUP_ALLOWED_HOSTS", "")
        os.environ["SHUFFLEUP_ALLOWED_HOSTS"] = f"{named},{listener.hosts[0]}"
    os.environ["DJANGO_SETTINGS_MODULE"] = "shuffleup.settings"

    import django

    with _database_errors_explained():
        django.setup()


def _migrate() -> None:
    from django.core.management import call_command

    with _database_errors_explained():
        _require_not_newer()
        call_command("migrate", verbosity=0, skip_checks=True)


@contextlib.contextmanager
def _database_errors_explained() -> Iterator[None]:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, Error

    try:
        yield
    except (Error, ImproperlyConfigured) as error:
        message = f"Cannot open {_database_name()}: {str(error).strip()}."
        if type(error) is DatabaseError:  # SQLite reports a damaged file with no subclass.
            command = command_line.typed("restore FILE", settings.DATA_DIR)
            message += f" Put a backup in its place with `{command}`."
        elif getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_IOERR"):
            message += " Its disk may be full: make room, and start again."
        raise Refusal(message) from None


def _database_name() -> str:
    if command_line.needs_database_url():
        return "the database at DATABASE_URL"
    return f"the database in {data_folder.chosen()}"


def _require_our_tables_package() -> None:
    spec = importlib.util.find_spec("tables")
    if spec and spec.origin and "PyTables" in Path(spec.origin).read_text(encoding="utf-8"):
        raise Refusal(
            "PyTables is installed here, and it uses the same import name, `tables`, as a part of "
            "Shuffle Up. Install Shuffle Up in an environment of its own, with pipx or a new venv."
        )


def _require_not_newer() -> None:
    from django.db import connection
    from django.db.migrations.loader import MigrationLoader

    loader = MigrationLoader(connection)
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refusal(
            "This data is from a newer Shuffle Up. Upgrade, or restore a backup elsewhere."
        )


@contextlib.contextmanager
def _one_at_a_time() -> Iterator[None]:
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
