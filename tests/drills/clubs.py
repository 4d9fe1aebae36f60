"""A club's processes: finding them, holding them still, and setting them up as Compose does."""

import contextlib
import os
import re
import secrets
import signal
import sys
from pathlib import Path

import httpx
import pytest

from tests.servers import ROOT
from tests.services import PATIENCE_SECONDS, eventually

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs /proc, or limits")


@contextlib.contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@contextlib.contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        eventually(lambda: "\nState:\tT" in Path(f"/proc/{pid}/status").read_text())
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def health(server):
    """On a new connection, which any web process may accept."""
    response = httpx.get(f"{server.url}/health", trust_env=False, timeout=PATIENCE_SECONDS)
    return response.status_code, response.json()


def further_web_processes(server):
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            is_child = f"\nPPid:\t{server.process.pid}\n" in (process / "status").read_text()
            if is_child and b"spawn_main" in (process / "cmdline").read_bytes():
                found.add(int(process.name))
    return found


def serving_pids(server):
    """Of its one or two web processes, once each answers."""
    if server.variables.get("SHUFFLEUP_PROCESSES", "1") == "1":
        return [server.process.pid]
    (second,) = eventually(lambda: further_web_processes(server))
    with frozen(server.process.pid):
        assert health(server)[0] == 200
    return [server.process.pid, second]


def compose_variables(**ours):
    """What compose.yaml sets for the domain club.example, with some of it replaced."""
    dot_env = {"DOMAIN": "club.example", "SECRET_KEY": secrets.token_urlsafe(50)}

    def filled(value):
        return re.sub(r"\$\{(\w+):[-?](.*?)}", lambda m: dot_env.get(m[1], m[2]), value)

    shared = (ROOT / "compose.yaml").read_text().partition("\nservices:")[0]
    lines = re.findall(r"^    ([A-Z_]+): (.*?)(?: #.*)?$", shared, re.MULTILINE)
    variables = {name: filled(value).strip('"') for name, value in lines}
    assert variables.keys() > ours.keys() >= {"DATABASE_URL", "CELERY_BROKER_URL"}
    return variables | ours
