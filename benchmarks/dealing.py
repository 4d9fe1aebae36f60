"""The dealer's screen on a real server: taps at a table of nine, and all-in odds."""

import json
import statistics
import tempfile
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path
from random import Random
from re import findall, search
from typing import Any

from benchmarks.figures import Figure
from poker.hand.cards import DECK, write_cards
from tests.servers import Server

TAPS = 200
ODDS = 12
# The table screen has no button for this, but takes the command.
_DEAL: tuple[str, Any] = ("do/deal", {})


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "demo") as server:
        server.http.get(server.links["Dealer"], follow_redirects=True).raise_for_status()
        with server.stream("table/1/live") as snapshots:
            taps = _taps(server, snapshots)
            quiet = statistics.median(next(taps) for _ in range(TAPS))
            yield Figure("Dealer's tap to the redrawn screen, median", quiet, "ms", at_most=50)

            rng = Random(1)
            slowest = max(_odds(server, rng) for _ in range(ODDS))
            yield Figure(f"All-in odds, slowest of {ODDS}", slowest, "ms", at_most=300)

            with ThreadPoolExecutor(1) as pool:
                asking, busy = [pool.submit(_odds, server, rng) for _ in range(3 * ODDS)], []
                while not asking[-1].done():
                    busy.append(next(taps))
            name = "The same tap while odds are worked out"
            yield Figure(name, statistics.median(busy), "ms", at_most=50)


def _taps(server: Any, snapshots: Iterator[Any]) -> Iterator[float]:
    """Press what the screen offers: everyone calls or checks to the river, and then mucks."""
    headers = {"X-CSRFToken": server.http.cookies["shuffleup_csrf"]}
    html = next(snapshots)["html"]
    while True:
        revision = search(r'data-revision="(\d+)"', html)
        assert revision
        offered: list[tuple[str, Any]] = [
            (kind, json.loads(unescape(values)))
            for kind, values in findall(
                r'<button[^>]*data-command="(.*?)" data-values="(.*?)"', html
            )
        ]
        kind, values = next(
            (
                (kind, values)
                for kind, values in offered
                if values.get("verb") in ("call", "check", "deal", "muck") or kind == "do/deal"
            ),
            _DEAL,
        )
        if values.get("verb") == "deal":
            seen = search(r'data-used="(.*?)"', html)
            assert seen
            values["cards"] = "2c7d9hJs3c"[len(seen[1]) :][: 2 if seen[1] else 6]
        time.sleep(0.05)
        began = time.perf_counter()
        server.http.post(
            f"{server.url}/t/{server.code}/table/1/{kind}",
            data=values | {"revision": revision[1]},
            headers=headers | {"Idempotency-Key": uuid.uuid4().hex},
        ).raise_for_status()
        html = next(snapshots)["html"]
        yield (time.perf_counter() - began) * 1000


def _odds(server: Any, rng: Random) -> float:
    """Time the odds for new random cards: 2 to 9 hands, before the flop or on it."""
    cards = rng.sample(DECK, 21)
    hands = [write_cards(cards[i : i + 2]) for i in range(0, 2 * rng.choice([2, 3, 9]), 2)]
    query = {"hand": hands, "board": rng.choice(["", write_cards(cards[-3:])])}
    began = time.perf_counter()
    server.http.get(f"{server.url}/help/chances.json", params=query).raise_for_status()
    return (time.perf_counter() - began) * 1000
