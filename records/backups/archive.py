"""The backup archive: a zip of a manifest and one JSON line for each row, for either database.

The manifest names the migrations that the rows were written under. They are loaded into that
same schema and then migrated, so an old archive opens for as long as its migrations are kept.
"""

import base64
import contextlib
import hashlib
import itertools
import json
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from common import transactions
from common.compiled_queries import first, prepared
from poker.event.clock import epoch_ms
from poker.refusal import Refusal
from tournaments.models import Job
from tournaments.models.jobs import RestoreArguments

FORMAT = 1
RESTORE = "restore"  # the kind of job that records a restore, so that open screens reload
Migration = tuple[str, str]

_APPS = ("tournaments", "players", "tables")
# These models are left out. Their rows are short-lived, and mean nothing on another machine.
_TEMPORARY_MODELS = ("SignInLink", "Guess", "Television", "Job", "Upload")
_MANIFEST, _ROWS = "manifest.json", "rows.jsonl"
_CORRUPTION_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


class Manifest(NamedTuple):
    migrations: list[Migration]  # those that the rows were written under
    made: datetime


def applied() -> list[Migration]:
    return sorted(m for m in MigrationLoader(connection).applied_migrations if m[0] in _APPS)


def write(target: IO[bytes], *, tournament: str = "") -> None:
    """Write a consistent snapshot of the database, even while commands are being committed."""
    migrations, digest = applied(), hashlib.sha256()
    schema = _schema(migrations)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        with transactions.reading(), archive.open(_ROWS, "w", force_zip64=True) as rows:
            for model in _models(schema):
                if model.__name__ in _TEMPORARY_MODELS:
                    continue
                columns = [field.attname for field in model._meta.concrete_fields]
                values = model._default_manager.order_by("pk").values_list(*columns).iterator()
                for row in itertools.chain(
                    [{"model": model._meta.label, "columns": columns}], values
                ):
                    line = json.dumps(row, default=_encoded, separators=(",", ":")).encode() + b"\n"
                    rows.write(line)
                    digest.update(line)
        manifest = {
            "product": "shuffleup",
            "format": FORMAT,
            "made": timezone.now().isoformat(),
            "tournament": tournament,
            "migrations": migrations,
            "sha256": digest.hexdigest(),
        }
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))


def tournament_named(path: Path) -> str:
    """Return the name of the tournament that the backup was made for, or "" if none is readable."""
    try:
        with zipfile.ZipFile(path) as archive:
            return str(json.loads(archive.read(_member(archive, _MANIFEST)))["tournament"])
    except (KeyError, TypeError, OSError, *_CORRUPTION_ERRORS):
        return ""


def check(path: Path, *, called: str = "") -> Manifest:
    """Validate the archive. A refusal names it by its path, unless it is `called` otherwise."""
    name = called or path
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_member(archive, _MANIFEST)))
            if manifest["product"] != "shuffleup":
                raise KeyError("product")
            newer = Refusal(f"{name} is from a newer Shuffle Up. Upgrade, and then restore it.")
            if manifest["format"] > FORMAT:
                raise newer
            migrations = [(app, migration) for app, migration in manifest["migrations"]]
            if not set(migrations) <= MigrationLoader(None).disk_migrations.keys():
                raise newer
            with archive.open(_member(archive, _ROWS)) as rows:
                if hashlib.file_digest(rows, "sha256").hexdigest() != manifest["sha256"]:  # type: ignore[call-overload]
                    raise zipfile.BadZipFile("its rows do not match their checksum")
            return Manifest(migrations, datetime.fromisoformat(manifest["made"]))
    except (KeyError, TypeError):
        raise Refusal(f"{name} is not a Shuffle Up backup, or a part of it is missing.") from None
    except _CORRUPTION_ERRORS as error:
        raise Refusal(f"{name} is damaged, or is not a backup: {error}.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from None


def rows_of(path: Path, *models: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield these models' rows as they were stored, under whatever schema that was."""
    with zipfile.ZipFile(path) as archive, archive.open(_member(archive, _ROWS)) as lines:
        header = {"model": ""}
        for line in lines:
            if line.startswith(b"{"):
                header = json.loads(line)
            elif header["model"] in models:
                yield header["model"], dict(zip(header["columns"], json.loads(line), strict=True))


@contextlib.contextmanager
def without_other_writers() -> Iterator[None]:
    """Open a transaction during which nothing else can change the data."""
    with transactions.writing():
        if connection.vendor == "postgresql":
            tables = [connection.ops.quote_name(model._meta.db_table) for model in _models(apps)]
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        yield


def load(path: Path, migrations: list[Migration]) -> None:
    """Replace all data with the archive's. With the current schema, this is one transaction."""
    if migrations != applied():
        if applied():
            with transactions.writing():
                _delete_all_rows(_schema(applied()))
        _migrate_to(migrations)
    schema = _schema(migrations)
    with transactions.writing(), connection.cursor() as cursor:
        _delete_all_rows(schema)
        for model, fields, rows in _tables(path, schema):
            table, columns = model._meta.db_table, [field.column or "" for field in fields]
            names = ", ".join(map(connection.ops.quote_name, columns))
            marks = ", ".join(["%s"] * len(columns))
            insert = f"INSERT INTO {connection.ops.quote_name(table)} ({names}) VALUES ({marks})"
            cursor.executemany(insert, [list(map(_decoded, fields, row)) for row in rows])
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), _models(schema)):
            cursor.execute(statement)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    with transactions.writing():
        Job.objects.create(
            kind=RESTORE,
            arguments=RestoreArguments(),
            status=Job.Status.DONE,
            touched_at=timezone.now(),
        )


def last_restore() -> int:
    """Return when a backup was last restored, in milliseconds, or 0 if none has been."""
    moment = first(_restores())
    return epoch_ms(moment[0]) if moment else 0


@prepared
def _restores() -> models.QuerySet[Job, tuple[datetime]]:
    return Job.objects.filter(kind=RESTORE).values_list("touched_at")


def _member(archive: zipfile.ZipFile, name: str) -> str:
    """Safari unpacks a download, and a folder that is zipped again has its files one level down."""
    return next((each for each in archive.namelist() if each.endswith(f"/{name}")), name)


def _migrate_to(wanted: list[Migration]) -> None:
    latest: dict[str, str | None] = dict.fromkeys(_APPS) | dict(sorted(wanted))
    for target in (*MigrationLoader(None).graph.leaf_nodes("auth"), *latest.items()):
        MigrationExecutor(connection).migrate([target])


def _schema(migrations: list[Migration]) -> Apps:
    loader = MigrationLoader(None)
    return loader.project_state([*migrations, *loader.graph.leaf_nodes("auth")]).apps


def _models(schema: Apps) -> list[type[models.Model]]:
    everything = schema.get_models(include_auto_created=True)
    return [m for m in everything if m._meta.app_label in _APPS or m._meta.label == "auth.User"]


def _delete_all_rows(schema: Apps) -> None:
    """Foreign keys are checked only at the commit, so the order does not matter."""
    with connection.cursor() as cursor:
        for model in _models(schema):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def _tables(path: Path, schema: Apps) -> Iterator[tuple[type[models.Model], list[Any], list[Any]]]:
    """Yield each model with its fields and its rows, in batches of a thousand."""
    with zipfile.ZipFile(path) as archive, archive.open(_member(archive, _ROWS)) as lines:
        model = None
        for is_header, group in itertools.groupby(
            map(json.loads, lines), lambda row: isinstance(row, dict)
        ):
            if is_header:
                *_, header = group
                model = schema.get_model(header["model"])
                if model not in _models(schema):
                    raise LookupError(header["model"])
                fields = [model._meta.get_field(column) for column in header["columns"]]
            if model is None:
                raise ValueError("its first rows belong to no table")
            while not is_header and (rows := list(itertools.islice(group, 1_000))):
                yield model, fields, rows


def _encoded(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"{type(value).__name__} has no form in the archive")


def _decoded(field: "models.Field[Any, Any]", value: Any) -> Any:
    if isinstance(field, models.DateField | models.TimeField | models.BinaryField):
        value = field.to_python(value)
    return field.get_db_prep_save(value, connection)
