"""The Compose file, as text. No container is run."""

import re

from shuffleup.cli.serving import serve
from tests.servers import ROOT

COMPOSE = (ROOT / "compose.yaml").read_text()


def test_the_proxy_is_reached_by_tcp_and_udp():
    [published] = re.findall(r"ports: \[(.+)]", COMPOSE)
    assert set(re.findall(r'"(.+?)"', published)) == {"80:80", "443:443", "443:443/udp"}


def test_the_database_takes_the_connections_of_the_most_processes_allowed():
    [option] = [option for option in serve.params if option.name == "processes"]
    threads = re.search(r"_REQUESTS_AT_ONCE = (\d+)", (ROOT / "shuffleup/asgi.py").read_text())
    each = int(threads[1]) + len(("snapshots", "listener", "jobs"))
    others = 20  # the worker, beat, a command line, and those that PostgreSQL reserves
    assert int(re.search(r"max_connections=(\d+)", COMPOSE)[1]) >= option.type.max * each + others
