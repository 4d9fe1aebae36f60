"""run.py's environment, in a copy of the script with a program of one line."""

import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import ROOT, run
from tests.shuffleup.test_packaging import pinned

pytestmark = pytest.mark.install
PROGRAM = "import click, os; print(os.environ['SHUFFLEUP_STARTED_AS'])"


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "first").mkdir()
    shutil.copy(ROOT / "run.py", folder)
    (folder / "requirements.txt").write_text(f"click=={pinned()['click']}\n")
    # As on a computer for which the optional packages are not built.
    (folder / "requirements-speed.txt").write_text("--no-index\nuvloop\n")
    (folder / "shuffleup.py").write_text(PROGRAM)
    return folder


def start(checkout, cwd=None, **options):
    script = os.path.relpath(checkout / "run.py", cwd or checkout)
    return run(program=[sys.executable, script], cwd=cwd or checkout, **options)


def is_rebuilt(checkout):
    done = start(checkout)
    assert done.stdout == "python3 run.py\n", done.stderr
    return "Setting up" in done.stderr


def test_of_two_first_starts_one_sets_up_and_the_other_waits(checkout):
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(is_rebuilt, [checkout] * 2)) == [False, True]


def test_it_is_rebuilt_when_python_has_been_upgraded_or_removed(checkout):
    assert [is_rebuilt(checkout), is_rebuilt(checkout)] == [True, False]
    [packages] = checkout.glob(".venv/lib/python3.*")
    packages.rename(packages.with_name("python3.9"))  # where this Python does not look
    assert is_rebuilt(checkout)
    (python := checkout / ".venv/bin/python").unlink()
    python.symlink_to(checkout / "gone")
    assert is_rebuilt(checkout)


def test_a_moved_folder_starts_without_the_internet(checkout):
    assert is_rebuilt(checkout)
    moved = checkout.rename(checkout.with_name("poker night"))
    done = start(moved, cwd=ROOT, PIP_NO_INDEX="1")
    assert (done.stdout, done.stderr) == (f"python3 '{moved}/run.py'\n", "")
    # After a double click, its advice must work in a terminal that opens somewhere else.
    double_click = [sys.executable, str(moved / "run.py")]
    assert shlex.split(run(program=double_click, cwd=moved).stdout) == double_click


def test_an_install_that_was_killed_is_begun_afresh_and_one_that_failed_is_resumed(checkout):
    assert "Could not install" in start(checkout, PIP_NO_INDEX="1").stderr
    assert not is_rebuilt(checkout)
    [pip] = checkout.glob(".venv/lib/*/site-packages/pip/__main__.py")
    pip.write_text("import os; os.kill(os.getpid(), 9)")
    with (checkout / "requirements.txt").open("a") as file:
        file.write("# A later version.\n")
    assert start(checkout).returncode == 1
    assert is_rebuilt(checkout)
