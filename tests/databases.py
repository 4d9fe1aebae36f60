"""Make the test database the same at every run, and unkind to code that leans on luck.

PostgreSQL does not roll its sequences back, so a test's ids would depend on the tests before it.
SQLite starts every table at 1, where one table's id passes for another's, and gives unordered rows
oldest first, which PostgreSQL does only until one is updated. tests/settings.py reverses those.
"""

from random import Random

from django.apps import apps
from django.db import connection, models

# A few rows after each of these, a small set wraps round or an id gains a digit.
_EDGES = (8, 16, 32, 64, 100, 128, 256, 1_000, 1_024, 10_000)


def start_ids(seed):
    """Each table's ids start at a number of its own, which only the seed decides."""
    tables = sorted(
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if isinstance(model._meta.pk, models.AutoField)
    )
    starts = [edge - short for edge in _EDGES for short in range(2, 7)]
    last = list(zip(tables, Random(seed).sample(starts, len(tables)), strict=True))
    values = "VALUES " + ", ".join(f"('{table}', {number})" for table, number in last)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
            cursor.execute(f"INSERT INTO sqlite_sequence (name, seq) {values}")
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(name, 'id'), number) "
                f"FROM ({values}) AS last (name, number)"
            )
