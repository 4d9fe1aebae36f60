"""Replay against pokerkit: the same parsed hands, in the same process, one after the other."""

import time
import warnings
from collections import deque
from collections.abc import Iterator
from random import Random

import tomli_w
from pokerkit import HandHistory

from benchmarks.figures import Figure
from poker.files import phh, phh_export
from poker.hand.play import replay
from poker.hand.showdown import settle
from tests.poker.hand.random_hands import play_out
from tests.poker.hand.tables import setup
from tests.servers import ROOT

SAMPLES = ROOT.parent / "shared" / "hands"


def measure() -> Iterator[Figure]:
    records = _samples() or _generated()
    histories = [HandHistory.loads(tomli_w.dumps(record)) for record in records]

    began = time.perf_counter()
    for record in records:
        phh.finishing_stacks(record)
    ours = time.perf_counter() - began

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        began = time.perf_counter()
        for history in histories:
            deque(history, maxlen=1)
        theirs = time.perf_counter() - began

    yield Figure(f"Replay of {len(records):,} hands", ours, "s")
    yield Figure("The same hands in pokerkit", theirs, "s")
    yield Figure("Ours is faster by", theirs / ours, "x", at_least=5)


def _samples() -> list[phh.Record]:
    hands = (
        hand
        for path in sorted(SAMPLES.glob("*.phh*"))
        for hand in phh.read_hands(path.read_bytes())
    )
    return [record for _, record in hands if isinstance(record, dict)]


def _generated() -> list[phh.Record]:
    """Generate random hands, for a checkout that lacks the sample hands."""
    rng = Random(1)
    hands = (play_out(replay(setup([10_000] * 6)), rng) for _ in range(500))
    return [phh_export.record(h.setup, h.story, h.board, settle(h).stacks) for h in hands]
