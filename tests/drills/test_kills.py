"""A server that is killed outright while commands pour in."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.drills.books import REBUY, assert_intact
from tests.services import eventually

pytestmark = pytest.mark.drill


def test_twenty_kills_in_bursts_of_commands_lose_none_and_double_none(laptop):
    before, keys, answered = laptop.state(), itertools.count(), {}
    entry = before["entries"][0]["id"]

    def rebuy(key):
        return laptop.do("rebuy", key=f"key {key}", entry=entry)["command"]

    def rebuys():
        return (laptop.state()["prize_pool"] - before["prize_pool"]) / REBUY

    def until_cut_off():
        """Gives the key that got no answer."""
        while True:
            key = next(keys)
            try:
                answered[key] = rebuy(key)
            except httpx.TransportError:
                return key

    laptop.do("pause")
    for kill in range(20):
        enough = len(answered) + 3 + kill % 5
        with ThreadPoolExecutor(4) as pool:
            senders = [pool.submit(until_cut_off) for _ in range(4)]
            try:
                eventually(lambda enough=enough: len(answered) >= enough)
            finally:
                laptop.kill()
        laptop.start()
        assert len(answered) <= rebuys() <= len(answered) + len(senders)
        answered.update({sender.result(): rebuy(sender.result()) for sender in senders})
        assert rebuys() == len(answered)

    assert {key: rebuy(key) for key in answered} == answered
    assert rebuys() == len(set(answered.values())) == next(keys)
    assert_intact(laptop)
