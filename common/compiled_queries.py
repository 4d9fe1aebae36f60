"""Queries that are compiled once, for the code that runs on every tap.

Building and compiling a queryset costs several times as much as running a small query, and
Django does both every time. This is the only module that uses Django's private compiler. On a
Django version that it has not been tested with, it runs ordinary querysets instead.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import wraps
from itertools import count
from typing import Any, Generic, ParamSpec, TypeVar

import django
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, Value, query

_P = ParamSpec("_P")
_Row = TypeVar("_Row")

_TESTED_DJANGO_VERSIONS = {(5, 2)}
_LONGEST_LIST = 12  # Each length of list is compiled separately, and a table seats ten.


def prepared(build: Callable[_P, QuerySet[Any, _Row]]) -> Callable[_P, list[_Row]]:
    """Compile the queryset that `build` returns once. The result returns a list of its rows.

    The rows may be model instances or `values_list` tuples. `build` must pass its arguments
    straight to lookups, without inspecting them. They may be model instances, integers, strings,
    datetimes or short lists. With any other argument, an ordinary queryset is run.
    """
    statements: dict[tuple[object, ...], _Statement[_Row]] = {}

    @wraps(build)
    def fetch(*args: _P.args, **kwargs: _P.kwargs) -> list[_Row]:
        given = [each.pk if isinstance(each, Model) else each for each in args]
        shape = tuple(map(_shape, given))
        if kwargs or None in shape or django.VERSION[:2] not in _TESTED_DJANGO_VERSIONS:
            return list(build(*args, **kwargs))
        if shape not in statements:
            statements[shape] = _Statement(build(*_slots(given, count())))  # type: ignore[call-arg]
        return statements[shape].fetch(
            [value for each in given for value in (each if isinstance(each, list) else [each])]
        )

    return fetch


def first(rows: Sequence[_Row]) -> _Row | None:
    return rows[0] if rows else None


class _Slot(Value):
    """A placeholder for an argument. The compiler returns it in the list of SQL parameters."""

    def __init__(self, value: object, position: int) -> None:
        super().__init__(value)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement(Generic[_Row]):
    def __init__(self, queryset: Any) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        self._converters = compiler.get_converters(columns)
        self._compiler = compiler
        self._model = None if queryset.query.values_select else queryset.model
        if self._model:
            own = compiler.klass_info["select_fields"]
            self._names = [columns[at].target.attname for at in own]
            self._related = query.get_related_populators(  # type: ignore[call-arg]
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def fetch(self, values: Sequence[object]) -> list[_Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.output_field.get_db_prep_value(values[each.position], connection)
            if isinstance(each, _Slot)
            else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows: list[Any] = cursor.fetchall()
        if self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        return list(map(self._instance, rows)) if self._model else rows

    def _instance(self, row: tuple[object, ...]) -> Any:
        assert self._model
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[: len(self._names)])
        for related in self._related:
            related.populate(row, instance)
        return instance


def _shape(argument: object) -> object:
    """The argument's part of the cache key, or None if the SQL would depend on its value.

    That is so for None, an empty list, and an integer that is too big for the database.
    """
    if isinstance(argument, list):
        shapes = tuple(map(_shape, argument))
        return shapes if 0 < len(shapes) <= _LONGEST_LIST and None not in shapes else None
    if type(argument) is int:
        return int if abs(argument) < 2**63 else None
    return type(argument) if isinstance(argument, str | datetime) else None


def _slots(arguments: Sequence[object], positions: Iterator[int]) -> list[Any]:
    return [
        _slots(each, positions) if isinstance(each, list) else _Slot(each, next(positions))
        for each in arguments
    ]
