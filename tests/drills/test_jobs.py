"""Jobs in a club, on a real Celery worker and real Celery beat."""

import contextlib
import re
import shutil
import subprocess
import sys

import pytest

from tests.drills.clubs import (
    stopped,
)
from tests.servers import ROOT, Server, environment, run
from tests.services import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.drill


CELERY = (sys.executable, "-m", "celery", "-A", "shuffleup")


@contextlib.contextmanager
def worker(server):
    options = ["--concurrency", "1", "--without-mingle", "--without-gossip"]
    variables = environment(SHUFFLEUP_DATA_DIR=str(server.data_dir), **server.variables)
    process = subprocess.Popen([*CELERY, "worker", *options], cwd=ROOT, env=variables)
    try:
        yield
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()


def beat(server, entry):
    """Send now what `celery beat` sends on its schedule."""
    task = f"app.conf.beat_schedule[{entry!r}]['task']"
    script = f"from shuffleup.celery import app; app.send_task({task})"
    variables = {"SHUFFLEUP_DATA_DIR": str(server.data_dir), **server.variables}
    sent = run("-c", script, program=[sys.executable], **variables)
    assert sent.returncode == 0, sent.stderr


def test_jobs_outlast_a_missing_worker_and_broker_and_fail_visibly(database, redis, tmp_path):
    """The end of a tournament queues a backup, so each new ending is a new job."""

    def page(path):
        return server.http.get(server.url + path).text

    def backups(reason):
        return list(tmp_path.glob(f"backups/*-{reason}.zip"))

    def finish_again():
        server.do("undo", command=ending["command"])
        assert server.state()["status"] == "running"
        return server.do("bust", entry=others[-1])

    with Server(tmp_path, "demo", CELERY_BROKER_URL=redis.url, **database) as server:
        server.sign_in()
        _, *others = (entry["id"] for entry in server.state()["entries"])
        for entry in others:
            ending = server.do("bust", entry=entry)
        assert server.state()["status"] == "finished"
        assert "Waiting to start" in page("/jobs/1")
        assert not backups("tournament")

        with worker(server):
            eventually(lambda: "Finished" in page("/jobs/1"))
            assert len(backups("tournament")) == 1

            with stopped(redis):
                ending = finish_again()
                eventually(lambda: server.has_logged("Could not start job 2"))
                assert "Waiting to start" in page("/jobs/2")
            beat(server, "resume")
            eventually(lambda: "Finished" in page("/jobs/2"))
            assert len(backups("tournament")) == 2

            beat(server, "nightly")
            eventually(lambda: "Finished" in page("/jobs/3"))
            assert len(backups("night")) == 1

            shutil.rmtree(tmp_path / "backups")
            (tmp_path / "backups").write_text("in the way")
            finish_again()
            failure = eventually(lambda: re.search('role="alert">(.+?)<', page("/jobs/4")))
            assert failure[1] in page("/backups")
