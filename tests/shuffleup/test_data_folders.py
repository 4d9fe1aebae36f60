"""Two starts on one folder, and commands on pages that name the folder in use."""

import html
import re
import secrets
import shlex
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from shuffleup import data_dir
from tests.servers import Server, migrated, run


@pytest.mark.drill
def test_first_starts_at_the_same_moment_all_work(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        starts = list(pool.map(lambda _: run("token", "--data-dir", tmp_path / "new"), range(3)))
    assert [(start.returncode, start.stderr) for start in starts] == [(0, "")] * 3


def test_they_agree_on_the_secret_key(tmp_path, monkeypatch):
    made = []

    def slowly(size):
        time.sleep(0.05)  # so that the others arrive before the key is written
        made.append(secrets.token_hex(size))
        return made[-1]

    monkeypatch.setattr(secrets, "token_urlsafe", slowly)
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(data_dir.secret_key, [tmp_path] * 8))
    assert list(keys) == made == [data_dir.secret_key(tmp_path)]


@pytest.mark.skipif(sys.platform == "win32", reason="It reads commands as a POSIX shell does")
@pytest.mark.drill
def test_each_command_that_is_shown_acts_on_the_folder_in_use(tmp_path):
    folder, default = tmp_path / "Ann's $HOME & <games>", tmp_path / "default"

    def typed(command):
        program, *words = shlex.split(command.replace("FILE", str(tmp_path / "saved.zip")))
        done = run(*words, SHUFFLEUP_DATA_DIR=str(default))
        assert (program, done.returncode, default.exists()) == ("shuffleup", 0, False), done.stderr
        return done.stdout.strip()

    def shown_at(path):
        page = server.http.get(server.url + path).text
        return html.unescape(re.search(r'<code class="command">(.+?)</code>', page)[1])

    with Server(migrated(folder), "demo") as server:
        link = typed(shown_at("/sign-in"))
        assert server.http.get(link).is_redirect
        (tmp_path / "saved.zip").write_bytes(server.http.get(f"{server.url}/backups/new").content)
        server.token = "wrong"
        server.token = typed(server.post("pause").json()["error"].split("`")[1])
        server.do("bust", entry=server.state()["entries"][0]["id"])
        assert f"into the database in {folder}" in typed(shown_at("/backups"))
        assert not any(entry["place"] for entry in server.state()["entries"])
    (folder / data_dir.DATABASE_FILE).write_text("not a database" * 100)
    for log in folder.glob("*-wal"):
        log.unlink()
    assert "Restored" in typed(run("token", "--data-dir", folder).stderr.split("`")[1])


def test_a_stranger_on_the_network_is_not_shown_the_folder(client, db, settings):
    folder = str(settings.DATA_DIR)
    for ask, path in ((client.get, "/sign-in"), (client.post, "/t/ABCDE/commands/pause")):
        assert folder in ask(path).text
        assert folder not in ask(path, REMOTE_ADDR="192.0.2.7").text
