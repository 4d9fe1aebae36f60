"""Work out all-in odds for the screens, in short turns so that no command waits."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from django.urls import reverse
from django.utils.http import urlencode

from common import languages
from poker import figures
from poker.hand import equity
from poker.hand.cards import Card, write_cards
from poker.hand.outs import Outs, outs
from poker.hand.variant import Variant
from poker.refusal import Refusal

_one_at_a_time = threading.Lock()
_TIMEOUT_SECONDS = 2
_TURN_SECONDS = 0.0003
_REST_SECONDS = 0.003  # so a server that is never idle still gives the odds a tenth of its time
_BUSY_SECONDS = 0.00002  # more than the error in reading the two clocks one after the other


def address(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], variant: Variant | None = None
) -> str:
    """Return the odds' URL. Snapshots carry that, so that rendering never waits for the odds.

    It asks for an answer in the language and the way of writing figures that are now in force.
    """
    query = {
        "board": write_cards(board),
        "hand": [write_cards(hole) for hole in holes],
        "variant": variant.key if variant else "",
        "language": languages.locale_in_force(),
        "figures": figures.style().locale,
    }
    return f"{reverse('chances')}?{urlencode(query, doseq=True)}"


def work_out(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], variant: Variant | None
) -> tuple[equity.Odds, list[Outs]]:
    equity.require_dealable(holes, board, variant)
    # The dealer's screen and the TV ask at once. The second then finds the answer in the cache.
    if not _one_at_a_time.acquire(timeout=_TIMEOUT_SECONDS):
        raise Refusal("Too many odds are being worked out. Try again in a moment.")
    try:
        return _odds_and_outs(tuple(map(tuple, holes)), tuple(board), variant)
    finally:
        _one_at_a_time.release()


@lru_cache(maxsize=64)
def _odds_and_outs(
    holes: tuple[tuple[Card, ...], ...], board: tuple[Card, ...], variant: Variant | None
) -> tuple[equity.Odds, list[Outs]]:
    found = equity.odds(holes, board, Random(0), variant, pause=_giving_way())
    return found, outs(holes, board, variant)


def _giving_way() -> Callable[[], None]:
    """Return a function that lets other threads run after each turn, and rests if any has.

    Python by itself would switch only every 5 ms, and a command needs a switch after each query.
    """
    turn_ends, used_by_others = 0.0, _used_by_other_threads()

    def pause() -> None:
        nonlocal turn_ends, used_by_others
        if time.perf_counter() < turn_ends:
            return
        before, used_by_others = used_by_others, _used_by_other_threads()
        time.sleep(_REST_SECONDS if used_by_others - before > _BUSY_SECONDS else 0)
        turn_ends = time.perf_counter() + _TURN_SECONDS

    return pause


def _used_by_other_threads() -> float:
    return time.process_time() - time.thread_time()
