"""Turn the lists in parsed JSON into sheets, with a header row made from their keys."""

import re
from collections.abc import Iterator
from typing import Any

from poker.files.rows import MAX_CELLS, MAX_ROWS, Row, Sheet, make_row, require_at_most


def tables(value: Any) -> list[Sheet]:
    sheets, rows = [], 0
    for name, items, settings in _lists("", value, []):
        rows += len(items) + len(settings)
        require_at_most(rows, MAX_ROWS, "rows")
        if body := [row for row in _rows(items) if row.cells]:
            aligned = any(isinstance(item, dict | list) for item in items)
            sheets.append(Sheet(name, settings + body, aligned))
    return sheets


def _lists(
    name: str, value: Any, settings: list[Row]
) -> Iterator[tuple[str, list[Any], list[Row]]]:
    if isinstance(value, list):
        if value and all(_is_tournament(item) for item in value):
            for item in value:
                yield from _lists(str(item.get("name", name))[:60], item, settings)
        elif value:
            yield name, value, settings
        return
    if not isinstance(value, dict):
        return
    require_at_most(len(value), MAX_ROWS, "rows")
    members = list(value.values())
    columns = {key: item for key, item in value.items() if _is_flat_list(item)}
    if len(members) > 1 and all(re.search(r"\d|(?i:break)", key) for key in value):
        yield name, members, settings  # keyed by number or id
    elif len(columns) > 1 and len({len(column) for column in columns.values()}) == 1:
        records = zip(*columns.values(), strict=True)
        yield name, [dict(zip(columns, record, strict=True)) for record in records], settings
    else:
        plain = {k: v for k, v in _flatten(value, lists=False) if v and len(k) < 60}
        settings = (settings + [make_row(0, pair) for pair in list(plain.items())[:30]])[:30]
        for key, item in _with_breaks_placed(value).items():
            yield from _lists(key[:60], item, settings)


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict | list) for item in value)


def _is_tournament(item: Any) -> bool:
    """Return whether the item is a whole tournament, rather than a level or a player."""
    return isinstance(item, dict) and any(
        isinstance(member, list)
        and not _is_flat_list(member)
        and re.search("(?i)level|blind|player|round|structure|schedule", key)
        for key, member in item.items()
    )


def _with_breaks_placed(value: dict[str, Any]) -> dict[str, Any]:
    """Insert breaks among the levels, if they are listed apart with the level that each follows."""
    breaks = value.get("breaks")
    key = next((key for key in value if re.search("(?i)level|blind|round", key)), "")
    levels = value.get(key)
    if not isinstance(breaks, list) or not isinstance(levels, list):
        return value
    after: dict[int, list[dict[str, Any]]] = {}
    for item in breaks:
        fields = item if isinstance(item, dict) else {}
        level = next((v for k, v in fields.items() if re.search("(?i)after|level", k)), None)
        if not isinstance(level, int) or not 0 < level <= len(levels):
            return value
        after.setdefault(level, []).append(fields | {"isBreak": True})
    placed = [p for n, level in enumerate(levels, start=1) for p in (level, *after.get(n, ()))]
    return value | {key: placed, "breaks": []}


def _rows(items: list[Any]) -> Iterator[Row]:
    records = [dict(_flatten(item)) if isinstance(item, dict) else {} for item in items]
    keys = list(dict.fromkeys(key for record in records for key in record))
    require_at_most(len(keys) * len(items), MAX_CELLS, "cells")
    yield make_row(0, keys)
    for number, (item, record) in enumerate(zip(items, records, strict=True), start=1):
        if isinstance(item, dict):
            source = ", ".join(f"{key}: {text}" for key, text in record.items() if text)
            yield make_row(number, (record.get(key, "") for key in keys), source)
        else:
            yield make_row(number, map(_text, item if isinstance(item, list) else [item]))


def _flatten(
    record: dict[str, Any], path: str = "", lists: bool = True
) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{key[:60]} ", lists)
        elif lists or not isinstance(value, list):
            yield path + key[:100], _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return "/".join(map(_text, value.values() if isinstance(value, dict) else value))
    if isinstance(value, float):
        return f"{value:.4f}".removesuffix(".0000")
    return "" if value is None else str(value)
