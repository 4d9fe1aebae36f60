"""A real server in a process of its own, on loopback. The benchmarks use it too."""

import atexit
import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import uuid
from functools import cache
from pathlib import Path

import httpx

from tests.pages import form_fields

ROOT = Path(__file__).resolve().parent.parent
SHUFFLEUP = (sys.executable, "-m", "shuffleup")
SKIPPING = (sys.executable, "-m", "tests.skipping")
_TOKEN_FILE = "test-token"


def environment(**extra):
    """Without whatever would point a child process at the developer's own data or settings."""
    ours = ("SHUFFLEUP_", "DJANGO_", "CELERY_", "DATABASE_URL", "PYTHONPATH")
    ours += ("PYTHONDONTWRITEBYTECODE",)  # Each server would compile the whole product again.
    ours += ("DBUS_SESSION_BUS_ADDRESS",)  # A running clock would ask the desktop to stay awake.
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONUTF8": "1"} | extra


def run(*arguments, program=SHUFFLEUP, cwd=ROOT, **variables):
    return subprocess.run(
        [*program, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=environment(**variables),
        timeout=600,
    )


@cache
def _blank_data():
    folder = tempfile.TemporaryDirectory(prefix="shuffleup-blank-")
    atexit.register(folder.cleanup)
    made = run("token", "--data-dir", folder.name)
    Path(folder.name, _TOKEN_FILE).write_text(made.stdout.strip())
    return folder.name


def migrated(folder):
    """Give the folder an empty database and a token, which are quicker to copy than to make."""
    return shutil.copytree(_blank_data(), folder, dirs_exist_ok=True)


def _read(output, lines):
    with output:
        for line in output:
            lines.append(line)


class Server:
    def __init__(
        self,
        data_dir,
        command="serve",
        program=SHUFFLEUP,
        cwd=ROOT,
        port=0,
        host="127.0.0.1",
        **variables,
    ):
        """With no `port`, it takes its own default. Another `host` needs a network namespace."""
        self.host = host
        self.data_dir, self.program, self.cwd, self.variables = data_dir, program, cwd, variables
        self.port, self.token, self.skipped = port, None, 0
        if data_dir and Path(data_dir, _TOKEN_FILE).exists() and "DATABASE_URL" not in variables:
            self.token = Path(data_dir, _TOKEN_FILE).read_text()
        # The server closes an idle connection after 5 seconds, and a request must not race that.
        limits = httpx.Limits(keepalive_expiry=2)
        self.http = httpx.Client(trust_env=False, timeout=30, limits=limits)
        self.start(command)

    def start(self, command="serve"):
        """Also restarts it, on the same port and data."""
        flags = ["--host", self.host, "--no-browser"]
        flags += [] if self.port is None else ["--port", str(self.port)]
        flags += ["--data-dir", str(self.data_dir)] if self.data_dir else []
        self.process = subprocess.Popen(
            [*self.program, command, *flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.cwd,
            env=environment(**self.variables),
        )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl-C" in line:
                break
        # Read as it comes, for a full pipe would stop the server at its next line.
        self.logged = []
        self._reader = threading.Thread(
            target=_read, args=[self.process.stdout, self.logged], daemon=True
        )
        self._reader.start()
        self.links = dict(re.findall(r"^(\w+): (http\S+)$", self.banner, re.MULTILINE))
        assert "Director" in self.links, self.banner
        self.port = self.port or httpx.URL(self.links["Director"]).port
        self.url = f"http://127.0.0.1:{self.port}"
        if "TV" in self.links:
            self.code = self.links["TV"].rpartition("/")[2]
        self.http.get(f"{self.url}/health").raise_for_status()

    def stop(self, how=signal.SIGTERM):
        """Gives what it printed after its banner."""
        if self._reader is None:
            return ""
        self.process.send_signal(how)
        try:
            self.process.wait(timeout=30)
        finally:
            self.process.kill()
        self._reader.join(60)  # Its further processes hold the pipe open until they end.
        assert not self._reader.is_alive(), "It left a process behind."
        self._reader = None
        return "".join(self.logged)

    def has_logged(self, text):
        return any(text in line for line in self.logged)

    def kill(self):
        self.process.kill()
        self.stop()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def skip(self, seconds):
        """Only for the SKIPPING program."""
        self.skipped += seconds
        (self.data_dir / "next").write_text(str(self.skipped))
        (self.data_dir / "next").replace(self.data_dir / "skip")

    def sign_in(self):
        """Use up the director's link, and put another in its place for a browser."""
        if "shuffleup_session" not in self.http.cookies:
            self.http.get(self.links["Director"])
        page = self.http.get(f"{self.url}/account/device").raise_for_status().text
        self.links["Director"] = re.search(r'class="address">(.+?)<', page)[1]

    def submit(self, path, files=None, **typed):
        """Save a page's form as the director, changing only these fields."""
        self.sign_in()
        url = self.url + path.replace("CODE", getattr(self, "code", ""))
        fields = form_fields(self.http.get(url).raise_for_status().text)
        response = self.http.post(url, data=fields | typed, files=files)
        assert response.status_code == 302, re.findall(r"errorlist.*?<li>(.*?)<", response.text)
        if path == "/new":
            self.code = response.headers["Location"].split("/")[2]

    def restore(self, backup):
        """Upload a backup on the Backups page, and confirm it."""
        self.sign_in()
        fields = form_fields(self.http.get(f"{self.url}/backups").text)
        files = {"backup": (backup.name, backup.read_bytes())}
        page = self.http.post(
            f"{self.url}/backups", data=fields, files=files, follow_redirects=True
        )
        done = self.http.post(page.url, data=form_fields(page.text), timeout=300)
        assert done.status_code == 302, re.findall(r'role="alert">(.*?)<', done.text)

    def set_levels(self, *levels):
        """Each is (minutes, small blind, big blind, ante), or (minutes,). Only before the start."""
        rows = {"form-TOTAL_FORMS": len(levels), "antes": "every_player"}
        for row, (minutes, *stakes) in enumerate(levels):
            figures = zip(("small_blind", "big_blind", "ante"), [*stakes, "", "", ""], strict=False)
            fields = dict(figures, minutes=minutes, is_break=not stakes, id="")
            rows |= {f"form-{row}-{name}": value for name, value in fields.items()}
        self.submit("/t/CODE/levels", **rows)

    def state(self):
        return self.http.get(f"{self.url}/t/{self.code}/state.json").raise_for_status().json()

    def post(self, kind, key=None, **arguments):
        if self.token is None:
            made = run("token", "--data-dir", self.data_dir, **self.variables)
            self.token = made.stdout.strip()
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Idempotency-Key": key or uuid.uuid4().hex,
        }
        url = f"{self.url}/t/{self.code}/commands/{kind}"
        return self.http.post(url, json=arguments, headers=headers)

    def do(self, kind, **arguments):
        response = self.post(kind, **arguments)
        assert response.status_code == 200, response.text
        return response.json()

    @contextlib.contextmanager
    def stream(self, page="live"):
        """An iterator over the snapshots of one event stream."""
        with self.http.stream("GET", f"{self.url}/t/{self.code}/{page}") as response:
            lines = response.raise_for_status().iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: {"))
