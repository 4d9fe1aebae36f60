"""A club's server: real web processes, PostgreSQL and Redis."""

import io
import json
import os
import re
import signal
import sys
import zipfile
from html import unescape
from itertools import pairwise

import pytest
from PIL import Image

from tests.drills.clubs import (
    compose_variables,
    frozen,
    further_web_processes,
    health,
    only_on_linux,
    serving_pids,
    stopped,
)
from tests.drills.waiting import first, showing
from tests.servers import SHUFFLEUP, Server, run
from tests.services import eventually, is_open

pytestmark = pytest.mark.drill


UNPOLLED = (sys.executable, "-m", "tests.drills.unpolled")
SLOW_TO_START = (sys.executable, "-m", "tests.drills.slow_to_start")


def listeners(postgres, database):
    return int(
        postgres.sql(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND state = 'idle' AND query LIKE 'LISTEN%'",
            database["DATABASE_URL"],
        )
    )


class TestSeveralProcesses:
    @only_on_linux
    def test_each_of_two_serves_a_dead_one_is_replaced_and_none_is_orphaned(
        self, database, tmp_path
    ):
        with Server(tmp_path, SHUFFLEUP_PROCESSES="2", **database) as server:
            (second,) = eventually(lambda: further_web_processes(server))
            for pid in (server.process.pid, second):
                with frozen(pid):
                    assert health(server) == (200, {"database": "ok", "broker": "none"})

            os.kill(second, signal.SIGKILL)
            eventually(lambda: further_web_processes(server) - {second})
            with frozen(server.process.pid):
                assert health(server)[0] == 200

            server.process.kill()
            eventually(lambda: not is_open(server.port))

    @only_on_linux
    @pytest.mark.parametrize("has_started", [False, True], ids=["starting", "serving"])
    def test_ctrl_c_stops_both_quietly(self, has_started, tmp_path):
        program = SHUFFLEUP if has_started else SLOW_TO_START
        with Server(tmp_path, program=program, SHUFFLEUP_PROCESSES="2") as server:
            eventually(lambda: serving_pids(server) if has_started else server.logged)
            (second,) = further_web_processes(server)
            os.kill(second, signal.SIGINT)  # A terminal sends it to every process.
            assert server.stop(signal.SIGINT) == ("" if has_started else "Starting\n")
        assert server.process.returncode == 0
        assert not is_open(server.port)

    def test_a_command_to_one_wakes_a_stream_on_another(self, postgres, database, tmp_path):
        with (
            Server(tmp_path, "demo", **database) as one,
            Server(tmp_path, program=UNPOLLED, **database) as other,
        ):
            other.code = one.code
            with other.stream() as snapshots:
                assert first(snapshots)["clock"]["running"]
                eventually(lambda: listeners(postgres, database))
                assert not showing(snapshots, one.do("pause"))["clock"]["running"]
                assert showing(snapshots, one.do("resume"))["clock"]["running"]
            assert other.stop() == one.stop() == ""

    @pytest.mark.parametrize("page", ["table/1/live", "console/live/room"])
    def test_so_does_a_dealers_tap_where_it_shows(self, postgres, database, tmp_path, page):
        with (
            Server(tmp_path, "demo", **database) as one,
            Server(tmp_path, program=UNPOLLED, **database) as other,
        ):
            other.code = one.code
            one.sign_in()
            other.sign_in()
            with other.stream(page) as snapshots:
                before = first(snapshots)["sequence"]
                eventually(lambda: listeners(postgres, database))
                play_a_hand(one)
                assert first(snapshots)["sequence"] > before


def test_health_reports_the_database_and_the_broker(postgres, database, redis, tmp_path):
    with Server(tmp_path, CELERY_BROKER_URL=redis.url, **database) as server:
        assert health(server) == (200, {"database": "ok", "broker": "ok"})
        with stopped(redis):
            assert health(server) == (200, {"database": "ok", "broker": "down"})
            with stopped(postgres):
                assert health(server) == (503, {"database": "down", "broker": "down"})
        assert health(server) == (200, {"database": "ok", "broker": "ok"})


def rows(backup):
    with zipfile.ZipFile(backup) as archive:
        return [json.loads(line) for line in archive.read("rows.jsonl").splitlines()]


def play_a_hand(server):
    """Everyone at table 1 folds."""
    table = f"{server.url}/t/{server.code}/table/1/"
    for tap, kind in enumerate(["deal", *["act"] * 8]):
        page = server.http.get(table).text
        revision = re.search(r'data-revision="(\d+)"', page)[1]
        offered = [json.loads(unescape(text)) for text in re.findall('data-values="(.+?)"', page)]
        fold = next((values for values in offered if values.get("verb") == "fold"), {})
        headers = {
            "Idempotency-Key": f"tap {tap}",
            "X-CSRFToken": server.http.cookies["shuffleup_csrf"],
        }
        fields = fold | {"revision": revision}
        answer = server.http.post(f"{table}do/{kind}", data=fields, headers=headers)
        assert "saved" in answer.headers.get("HX-Trigger", ""), answer.text


def test_a_laptops_backup_restores_into_postgresql_whole(laptop, database, tmp_path):
    def succeed(*arguments, **variables):
        done = run(*arguments, **variables)
        assert done.returncode == 0, done.stderr

    def results(server):
        return server.http.get(f"{server.url}/t/{server.code}/results.csv").raise_for_status().text

    Image.new("RGB", (40, 40), "red").save(logo := io.BytesIO(), "PNG")
    laptop.submit("/t/CODE/console/club", files={"picture": ("logo.png", logo.getvalue())})
    play_a_hand(laptop)
    winner, *others = (entry["id"] for entry in laptop.state()["entries"])
    laptop.do("penalise", entry=winner, rule=1, note="Ünïcode ♠")
    laptop.do("rebuy", entry=winner)
    laptop.do("pay_all")
    for entry in others:
        ending = laptop.do("bust", key=f"bust {entry}", entry=entry, by=[winner])
    before, after, folder = tmp_path / "before.zip", tmp_path / "after.zip", tmp_path / "club"
    succeed("backup", before, "--data-dir", laptop.data_dir)
    succeed("restore", before, "--data-dir", folder, **database)
    succeed("backup", after, "--data-dir", folder, **database)
    assert rows(after) == rows(before)
    filled = {a["model"] for a, b in pairwise(rows(after)) if (type(a), type(b)) == (dict, list)}
    assert filled > {"auth.User", "tournaments.Logo", "players.Penalty", "tables.Hand"}

    with Server(folder, **database) as club:
        club.code, club.token = laptop.code, laptop.token
        assert club.state() == laptop.state()
        assert results(club) == results(laptop)
        assert club.do("bust", key=f"bust {entry}", entry=entry, by=[winner]) == ending
        club.do("undo", command=ending["command"])
        assert club.do("enter", name="Newcomer", override=True)["entry"] > max(winner, *others)
    assert not list(folder.glob("*.sqlite3"))


def test_the_set_up_in_compose_yaml_passes_the_deployment_checks(database, redis, tmp_path):
    variables = compose_variables(**database, CELERY_BROKER_URL=redis.url)
    checked = run(
        *("manage.py", "check", "--deploy", "--fail-level", "WARNING"),
        program=[sys.executable],
        SHUFFLEUP_DATA_DIR=str(tmp_path),
        **variables,
    )
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "no issues (0 silenced)" in checked.stdout


def test_an_open_stream_carries_on_after_postgresql_restarts(postgres, database, tmp_path):
    with Server(tmp_path, "demo", **database) as server, server.stream() as snapshots:
        showing(snapshots, server.do("pause"))
        with stopped(postgres):
            refused = server.post("resume", "again")
            assert refused.status_code == 503
            assert "database is not answering" in refused.json()["error"]
            eventually(lambda: server.has_logged("Could not refresh the screens"))
        assert showing(snapshots, server.do("resume", key="again"))["clock"]["running"]
        eventually(lambda: listeners(postgres, database))
        assert "Traceback" not in server.stop()
