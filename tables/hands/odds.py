"""Work out all-in odds for the screens, in another process so that no command waits."""

import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from django.urls import reverse
from django.utils.http import urlencode

import poker
from poker.hand.cards import Card, write_cards
from poker.hand.equity import Odds, require_dealable
from poker.refusal import Refusal

_one_at_a_time = threading.Lock()
_TIMEOUT_SECONDS = 2


def address(holes: Sequence[Sequence[Card]], board: Sequence[Card]) -> str:
    """Return the odds' URL. Snapshots carry that, so that rendering never waits for the odds."""
    query = {"board": write_cards(board), "hand": [write_cards(hole) for hole in holes]}
    return f"{reverse('chances')}?{urlencode(query, doseq=True)}"


def work_out(holes: Sequence[Sequence[Card]], board: Sequence[Card]) -> Odds:
    require_dealable(holes, board)
    # The dealer's screen and the TV ask at once. The second then finds the answer in the cache.
    if not _one_at_a_time.acquire(timeout=_TIMEOUT_SECONDS):
        raise Refusal("Too many odds are being worked out. Try again in a moment.")
    try:
        return _in_another_process(write_cards(board), *map(write_cards, holes))
    finally:
        _one_at_a_time.release()


@lru_cache(maxsize=256)
def _in_another_process(*cards: str) -> Odds:
    """A thread would compete with every command for the interpreter's lock."""
    command = [sys.executable, "-E", "-S", "-m", "poker.hand.equity", *cards]
    home = Path(poker.__file__).parent.parent
    return Odds(*json.loads(subprocess.check_output(command, cwd=home, timeout=30)))
