"""A whole night on the TV's page in Chromium 69, which televisions of 2020 have."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.browser.screens import TEXT_FAULTS
from tests.platforms.programs import required
from tests.services import eventually

pytestmark = pytest.mark.platform


class OldTv:
    def __init__(self, process, pictures):
        self._process, self._pictures = process, pictures

    def _ask(self, line):
        print(line, file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        assert answer["errors"] == []
        return answer["value"]

    def run(self, script):
        return self._ask(json.dumps(script))

    def shows(self, selector, pattern):
        script = f"(document.querySelector('{selector}') || {{ innerText: '' }}).innerText"
        eventually(lambda: re.search(pattern, self.run(script) or "", re.DOTALL | re.IGNORECASE))

    def is_readable(self, moment):
        eventually(
            lambda: self.run(f"document.fonts.status === 'loaded' && !({TEXT_FAULTS}\n)()[0]")
        )
        if self._pictures:
            self._ask(f"picture {self._pictures}/chromium-69-{moment}.png")


@pytest.fixture
def tv(request, server, proxy, display, tmp_path):
    server.submit("/new", names="Ann\nBo\nCy\nZoë", buy_in="20", currency="USD")
    server.set_levels((20, 25, 50), (10,), (20, 50, 100, 10))
    flags = ["--disable-gpu", f"--proxy-server=127.0.0.1:{proxy}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else ["--disable-seccomp-filter-sandbox"]
    variables = {
        "HOME": str(tmp_path),
        "DISPLAY": display,
        "QTWEBENGINE_CHROMIUM_FLAGS": " ".join(flags),
        "http_proxy": f"http://127.0.0.1:{proxy}",
        "QT_XCB_GL_INTEGRATION": "none",
        "QT_QUICK_BACKEND": "software",
    }
    script = Path(__file__).with_name("old_tv.py")
    command = [required("old-tv/bin/python"), "-I", script, f"http://tv.test/tv/{server.code}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=variables, text=True, **pipes) as process:
        yield OldTv(process, request.config.getoption("pictures"))
        process.kill()


def test_a_whole_night(server, tv):
    tv.shows("#scene", "Zoë")
    assert "Chrome/69." in tv.run("navigator.userAgent")
    tv.is_readable("seats")
    ann, bo, cy, zoe = (entry["id"] for entry in server.state()["entries"])

    server.do("start")
    tv.shows("#blinds", "^25 / 50$")
    tv.shows("#time", r"^19:\d\d$")
    server.do("penalise", entry=cy, rule=1)
    tv.shows("#notices .penalty", r"Cy.*14:\d\d")
    server.do("bust", entry=bo, by=[ann])
    tv.shows("#bust", "Bo is out in 4th")
    tv.is_readable("clock")
    server.do("pause")
    tv.shows("#heading", "Paused")
    server.do("resume")

    # The break comes while the server is down, and the TV finds the server again afterwards.
    server.do("add_time", seconds=3 - server.state()["clock"]["remaining_ms"] // 1000)
    tv.shows("#time", r"^0?0:0\d$")
    server.kill()
    tv.shows("#heading", "Break")
    tv.is_readable("break")
    server.start()
    server.do("next_level")
    tv.shows("#terms", "Ante 10")

    for entry in (cy, zoe):
        server.do("bust", entry=entry, by=[ann])
    tv.shows("#winner", "^Ann$")
    tv.is_readable("winner")
