"""Parse JSON, after checking that it is within the limits."""

import itertools
import json
import re
from typing import Any

from poker.figures import figure
from poker.files.rows import MAX_CELLS, require_at_most, require_depth
from poker.refusal import Refusal

_JSON_LINES = re.compile(r"\s*+\{[^\n]*\}[ ,]*+\n\s*+\{")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING.pattern})|,(?=\s*+[]}}])", re.DOTALL)
# An escaped backslash, an escaped surrogate pair, or (in the group) half of a pair.
_ESCAPE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)", re.IGNORECASE)


def parse(text: str) -> Any:
    """Return the value of a JSON document, or a list if the text has one record on each line."""
    if _JSON_LINES.match(text):
        lines = [line.strip(" ,") for line in text.split("\n") if line.strip()]
        text = "[" + ",\n".join(lines) + "]"
    _check_limits(text)
    # People who edit JSON by hand often leave a comma after the last item.
    text = _TRAILING_COMMA.sub(lambda found: found[1] or " ", text)
    # `json` lets half a surrogate pair through, and such text cannot be printed or stored.
    text = _ESCAPE.sub(lambda found: r"\ufffd" if found[1] else found[0], text)
    try:
        return json.loads(text, strict=False, parse_constant=lambda name: None)
    except json.JSONDecodeError as error:
        place = f"Row {error.lineno}, character {figure(error.colno)}"
        if error.pos == len(text):
            raise Refusal(f"{place}: the file is cut short.") from None
        raise Refusal(
            f"{place}: this is not valid JSON. Look for a missing or extra comma or quotation mark."
        ) from None
    except ValueError:
        raise Refusal("The file holds a number with too many digits.") from None


def _check_limits(text: str) -> None:
    """`json` has no limits of its own, so count the punctuation outside the strings."""
    punctuation = _STRING.sub("", text)
    require_at_most(sum(map(punctuation.count, ",[{")), MAX_CELLS, "values")
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", punctuation))
    require_depth(max(itertools.accumulate(steps), default=0))
