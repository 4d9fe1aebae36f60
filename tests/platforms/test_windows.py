"""Python for Windows, under Wine."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.platforms import nights
from tests.platforms.programs import FOLDER, required
from tests.servers import ROOT, Server, environment, run

pytestmark = pytest.mark.platform
READS_PROC = "tests/tournaments/test_logos.py::test_it_takes_under_100_mb"
LAUNCHER = "Start Shuffle Up.bat"


def as_windows_has_it(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="session")
def wine():
    """What `run` and `Server` need. Files are read in the system's code page, as on Windows."""
    python = Path(required("windows/python.exe"))
    windows_python = (required("wine"), python)
    variables = {
        "WINEPREFIX": str(FOLDER / "wine"),
        "WINEPATH": ";".join(
            map(as_windows_has_it, (python.parent, python.parent / "Library/bin"))
        ),
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
        "PYTHONUTF8": "0",
        "PYTHONIOENCODING": "utf-8",
    }
    # Wine's services keep the first program's output open for as long as any program runs. If that
    # were a server's, it would seem to have left a process behind. So an idle program goes first.
    with subprocess.Popen(
        [*windows_python, "-c", "import sys; print('Ready', flush=True); sys.stdin.read()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment(**variables),
    ) as idle:
        assert idle.stdout.readline().strip() == b"Ready"
        yield {"program": (*windows_python, "-m", "shuffleup"), **variables}


@pytest.mark.parametrize(
    "folders",
    [
        ("tests/poker", "tests/tournaments", "tests/shuffleup/test_cli.py"),
        ("tests/floor", "tests/tables"),
        ("tests/players/money", "tests/players/results"),
    ],
    ids=["rules", "floor", "money"],
)
def test_the_rules_and_the_commands(wine, folders):
    program = (*wine["program"][:-1], "pytest")
    options = ("-q", "-p", "no:cacheprovider", "--deselect", READS_PROC)
    done = run(*options, *folders, **wine | {"program": program})
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_start_a_hard_kill_a_restart_a_backup_and_a_restore(wine, tmp_path):
    folder, saved = tmp_path / "Zoë’s poker nights", tmp_path / "sauvegardé.zip"

    def command(*words):
        done = run(*words, "--data-dir", folder, **wine)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    with Server(folder, **wine) as server:
        server.token = command("token")
        entries = nights.begin_a_night(server)
        server.do("pause")
        before = server.state()
        server.kill()
        server.start()
        assert server.state() == before

        second = command("--host", "127.0.0.1", "--no-browser")
        assert f"already running.\n\nDirector: {server.url}/in/" in second
        command("backup", saved)
        server.do("resume")
        nights.finish_the_night(server, entries)
        command("restore", saved)
        assert server.state() == before
        server.do("bust", entry=entries[0])
        server.restore(saved)
        assert server.state() == before
        assert server.stop() == ""


def test_a_busy_port_is_named(wine, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("--host", "127.0.0.1", "--port", port, "--data-dir", tmp_path, **wine)
    assert f"Port {port} is already in use" in done.stderr


class TestTheFileToDoubleClick:
    @pytest.fixture
    def double_click(self, wine, tmp_path):
        (folder := tmp_path / "Zoë’s poker (new)").mkdir()
        shutil.copy(ROOT / LAUNCHER, folder)

        def start(script, **changes):
            if script:
                (folder / "run.py").write_text(script)
            variables = os.environ | wine | changes
            launcher = as_windows_has_it(folder / LAUNCHER)
            command = [variables.pop("program")[0], "cmd", "/c", "call", launcher]
            done = subprocess.run(
                command, env=variables, input=b"\n", capture_output=True, timeout=120
            )
            return done.stdout.decode(errors="replace")

        return start

    def test_it_runs_run_py_and_then_closes(self, double_click):
        said = double_click("import sys; print('Started', sys.argv[0])")
        assert said.strip().endswith("Zoë’s poker (new)\\run.py")

    def test_after_an_error_its_window_stays_open(self, double_click):
        assert "any key" in double_click("raise SystemExit(1)")

    def test_without_python_it_says_what_to_install(self, double_click):
        said = double_click("print('Started')", WINEPATH="")
        assert ("needs Python 3.11" in said, "any key" in said) == (True, True)

    def test_from_inside_a_zip_file_it_says_to_extract_that(self, double_click):
        assert "Extract All" in double_click("")
