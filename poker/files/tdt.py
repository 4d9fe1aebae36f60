"""Parse Tournament Director saves. They are JavaScript expressions, and are never evaluated."""

import json
import re
from typing import Any

from poker.figures import figure
from poker.files.decoding import decode
from poker.files.rows import MAX_CELLS, require_at_most, require_depth, require_text_size
from poker.refusal import Refusal

_TOKEN = re.compile(
    r"""\s*+(?:(?P<string>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')"""
    r"|(?P<number>-?\d{1,30}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,3})?)"
    r"|(?P<name>-?[A-Za-z_$][\w$.]*+)|(?P<mark>.|$))",
    re.DOTALL,
)
_WORDS = {"true": True, "false": False} | dict.fromkeys(
    ("null", "undefined", "NaN", "Infinity", "-Infinity")
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def parse(data: bytes, encoding: str | None = None) -> dict[str, Any]:
    """Return the save as plain data: `new Name(x)` becomes x, and a Map becomes a dict."""
    require_text_size(len(data))
    save = parse_value(decode(data, encoding))
    if not isinstance(save, dict) or not isinstance(save.get("T"), dict):
        raise Refusal("This is not a Tournament Director save: it holds no tournament.")
    return save


def parse_value(text: str) -> Any:
    parser = _Parser(text)
    value = parser.value(0)
    parser.accept(";")
    if parser.token:
        raise parser.unexpected()
    return value


def player_name(player: Any) -> str:
    """Return the nickname, which that program shows and real saves have, or else the name."""
    first, last, nickname = (
        str(_at(player, "Name", part) or "").strip()
        for part in ("Firstname", "Lastname", "Nickname")
    )
    return nickname or f"{first} {last}".strip()


def levels_and_players(save: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    levels, players = _at(save, "T", "Levels", "Levels"), _at(save, "T", "Players", "Players")
    players = list(players.values()) if isinstance(players, dict) else players
    return {
        "Levels": [_level(level) for level in levels] if isinstance(levels, list) else [],
        "Players": [_player(player) for player in players] if isinstance(players, list) else [],
    }


def _level(level: Any) -> dict[str, Any]:
    if not isinstance(level, dict) or "BigBlind" not in level:
        return {"Type": "Break", "Minutes": _at(level, "Minutes")}
    limits = level.get("Limits")
    limits = limits if isinstance(limits, list) else [level.get("Limit1"), level.get("Limit2")]
    fields = {key: level.get(key) for key in ("SmallBlind", "BigBlind", "Ante", "Minutes")}
    return {"Type": "Level", **fields, "Limits": [limit for limit in limits if limit]}


def _player(player: Any) -> dict[str, Any]:
    info = _at(player, "Info")
    fields = info.items() if isinstance(info, dict) else ()
    email = next((value for key, value in fields if "mail" in key.lower() and value), "")
    return {"Name": player_name(player), "Email": email}


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.finditer(text)
        self.kind, self.token, self.position, self.values = "", "", 0, 0
        self.advance()

    def advance(self) -> str:
        passed = self.token
        if found := next(self.tokens, None):
            self.kind = found.lastgroup or ""
            self.token, self.position = found[self.kind], found.start(self.kind)
        return passed

    def accept(self, mark: str) -> bool:
        return self.token == mark and bool(self.advance())

    def expect(self, mark: str) -> None:
        if not self.accept(mark):
            raise self.unexpected()

    def unexpected(self) -> Refusal:
        row = self.text.count("\n", 0, self.position) + 1
        column = self.position - self.text.rfind("\n", 0, self.position)
        if not self.token:
            return Refusal(f"Row {row}, character {figure(column)}: the file is cut short.")
        return Refusal(
            f'Row {row}, character {figure(column)}: "{self.token[:20]}" is out of place.'
        )

    def value(self, depth: int) -> Any:
        self.values += 1
        require_at_most(self.values, MAX_CELLS, "values")
        require_depth(depth)
        if self.kind == "string":
            return self.string()
        if self.kind == "number":
            figure = self.advance()
            return int(figure) if figure.lstrip("-").isdigit() else float(figure)
        if self.token in _WORDS:
            return _WORDS[self.advance()]
        if self.accept("{"):
            return self.fields(depth + 1)
        if self.accept("["):
            return self.items("]", depth + 1)
        if self.accept("Map.from") or (self.accept("new") and self.kind == "name"):
            return self.constructed(depth + 1)
        raise self.unexpected()

    def string(self) -> str:
        text = self.advance()[1:-1]
        if "\\" not in text:
            return text
        text = re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", _unescape, text)
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def fields(self, depth: int) -> dict[str, Any]:
        fields = {}
        while not self.accept("}"):
            if self.kind == "mark":
                raise self.unexpected()
            key = self.string() if self.kind == "string" else self.advance()
            self.expect(":")
            fields[key] = self.value(depth)
            if self.token != "}":
                self.expect(",")
        return fields

    def items(self, end: str, depth: int) -> list[Any]:
        items = []
        while not self.accept(end):
            items.append(self.value(depth))
            if self.token != end:
                self.expect(",")
        return items

    def constructed(self, depth: int) -> Any:
        name = self.advance() if self.kind == "name" else "Map"
        self.expect("(")
        arguments = self.items(")", depth)
        value: Any = arguments[0] if len(arguments) == 1 else arguments or {}
        if name != "Map" or not isinstance(value, list):
            return value
        if not all(isinstance(pair, list) and len(pair) == 2 for pair in value):
            raise Refusal(
                f"Before character {figure(self.position)}: a Map holds something other than pairs."
            )
        if any(isinstance(key, list | dict) for key, _ in value):
            raise Refusal(
                f"Before character {figure(self.position)}: a Map has a key that is not text."
            )
        return {key if isinstance(key, str) else json.dumps(key): item for key, item in value}
