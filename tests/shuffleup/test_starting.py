"""A second start, a port that is taken, and the file that a Mac's owner double-clicks."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.servers import ROOT, Server, migrated, run
from tests.services import free_port


def with_default_port(port, version=None):
    script = (
        "import shuffleup; from shuffleup.server import listener;"
        f"listener.DEFAULT_PORT = {port}; shuffleup.VERSION = {version!r} or shuffleup.VERSION;"
        "import webbrowser; webbrowser.open = lambda url: print('Opened', url, flush=True);"
        "from shuffleup.cli import main; main()"
    )
    return (sys.executable, "-c", script)


def test_a_second_start_opens_the_first_and_a_start_after_a_kill_serves(tmp_path):
    program = with_default_port(port := free_port())
    again = ("--host", "127.0.0.1", "--data-dir", tmp_path)
    with Server(migrated(tmp_path), program=program, port=None) as server:
        assert (server.port, "Another program" in server.banner) == (port, False)
        second = run(*again, program=program)
        assert (second.returncode, "already running" in second.stdout) == (0, True)
        opened = second.stdout.partition("Opened ")[2].strip()
        assert opened.startswith(f"{server.url}/in/")
        with httpx.Client(trust_env=False, follow_redirects=True) as browser:
            assert "New tournament" in browser.get(opened).text

        assert "already in use" in run(*again, "--port", port, program=program).stderr
        newer = run(*again, program=with_default_port(port, "9.0"))
        assert (newer.returncode, "Close the window" in newer.stderr) == (1, True)

        server.kill()
        server.port = None
        server.start()
        assert "Shuffle Up is running" in server.banner


def test_it_takes_the_next_port_and_link_names_that(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        with Server(migrated(tmp_path), program=with_default_port(taken), port=None) as server:
            assert server.port > taken
            assert f"has port {taken}, so this uses port {server.port}." in server.banner
            link = run("link", "--data-dir", tmp_path).stdout.strip()
            assert link.startswith(f"{server.url}/in/")
            assert server.http.get(link).is_redirect
        # An address that the host has given names the port, so the port must not move.
        given = {"SHUFFLEUP_PUBLIC_URL": f"http://poker.test:{taken}"}
        flags = ("--host", "127.0.0.1", "--data-dir", tmp_path)
        assert "already in use" in run(*flags, program=with_default_port(taken), **given).stderr
    assert run("link", "--data-dir", tmp_path).stdout.startswith("http://localhost:8000/in/")


def test_the_data_is_not_upgraded_beneath_a_server_of_the_first_release(tmp_path):
    database = shutil.copy(ROOT / "tests/releases/0.1" / DATABASE_FILE, tmp_path)
    with closing(sqlite3.connect(database)) as its_idle_connection:
        its_idle_connection.execute("PRAGMA journal_mode=WAL")
        count = "SELECT COUNT(*) FROM django_migrations"
        before = its_idle_connection.execute(count).fetchall()
        refused = run("--host", "127.0.0.1", "--port", 0, "--no-browser", "--data-dir", tmp_path)
        assert (refused.returncode, "close its window" in refused.stderr) == (1, True)
        assert its_idle_connection.execute(count).fetchall() == before


@pytest.mark.drill
def test_a_demo_beside_the_real_server_leaves_its_director_signed_in(tmp_path):
    program = with_default_port(free_port())
    with (
        Server(migrated(tmp_path), program=program, port=None) as real,
        Server(None, "demo", program=program, port=None) as demo,
    ):
        real.sign_in()
        real.http.get(demo.links["Director"])
        for server in (real, demo):
            assert real.http.get(f"{server.url}/settings").status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="It is a shell script")
class TestTheFileForAMac:
    @pytest.fixture
    def double_click(self, tmp_path):
        (folder := tmp_path / "Zoë’s poker (new)").mkdir()
        (programs := tmp_path / "my programs").mkdir()
        launcher = folder / "Start Shuffle Up.command"
        shutil.copy(ROOT / launcher.name, launcher)
        # It must not find a Python that this computer really has in one of the usual places.
        usual = launcher.read_text().replace(" /usr/local/", " /absent/")
        launcher.write_text(usual.replace(" /opt/", " /absent/").replace(" /Library/", " /absent/"))

        def start(script, **pythons):
            (folder / "run.py").write_text(script)
            for name, body in pythons.items():
                (python := programs / name.replace("_", ".")).write_text(f"#!/bin/sh\n{body}")
                python.chmod(0o755)
            options = {"env": {"PATH": str(programs)}, "cwd": "/", "input": "\n"}
            return subprocess.run([launcher], capture_output=True, encoding="utf-8", **options)

        return start

    def test_it_passes_over_an_old_python(self, double_click):
        real = f'exec "{sys.executable}" "$@"'
        done = double_click("import os; print(os.getcwd())", python3="exit 1", python3_12=real)
        assert (done.returncode, done.stdout.endswith("Zoë’s poker (new)\n")) == (0, True)

    def test_after_an_error_its_window_stays_open(self, double_click):
        done = double_click("raise SystemExit(1)", python3=f'exec "{sys.executable}" "$@"')
        assert (done.returncode, done.stdout) == (1, "Press Return to close this window. ")

    def test_without_python_it_says_what_to_install(self, double_click):
        needs, install, waiting = double_click("", python3="exit 1").stdout.splitlines()
        assert ("needs Python 3.11" in needs, "python.org" in install) == (True, True)
        assert waiting.startswith("Press Return")
