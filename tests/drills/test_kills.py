"""A server that is killed outright while commands pour in."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.drills.books import REBUY, assert_intact
from tests.servers import Server, migrated
from tests.services import eventually

pytestmark = pytest.mark.drill


@pytest.fixture
def server(either_database, tmp_path):
    with Server(migrated(tmp_path), "demo", **either_database) as server:
        yield server


def test_twenty_kills_in_bursts_of_commands_lose_none_and_double_none(server, either_database):
    before, keys, answered = server.state(), itertools.count(), {}
    entry = before["entries"][0]["id"]

    def rebuy(key):
        return server.do("rebuy", key=f"key {key}", entry=entry)["command"]

    def rebuys():
        return (server.state()["prize_pool"] - before["prize_pool"]) / REBUY

    def until_cut_off():
        """Gives the key that got no answer."""
        while True:
            key = next(keys)
            try:
                answered[key] = rebuy(key)
            except httpx.TransportError:
                return key

    server.do("pause")
    for kill in range(20):
        enough = len(answered) + 3 + kill % 5
        with ThreadPoolExecutor(4) as pool:
            senders = [pool.submit(until_cut_off) for _ in range(4)]
            try:
                eventually(lambda enough=enough: len(answered) >= enough)
            finally:
                server.kill()
        server.start()
        assert len(answered) <= rebuys() <= len(answered) + len(senders)
        answered.update({sender.result(): rebuy(sender.result()) for sender in senders})
        assert rebuys() == len(answered)

    assert {key: rebuy(key) for key in answered} == answered
    assert rebuys() == len(set(answered.values())) == next(keys)
    if not either_database:
        assert_intact(server)
