"""What each earlier version stored opens whole, from its data folder and from its backup."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.releases import reading
from tests.releases.make import tap
from tests.servers import Server, run

KEPT = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
RECORDED = sorted(path.parent for path in Path(__file__).parent.glob("*/shown.json"))


def part_of(now, then):
    """Later versions may add fields to JSON."""
    if isinstance(then, dict):
        return {key: part_of(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [part_of(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("way", ["folder", "backup"])
@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)
def test_it_reads_the_same_and_play_goes_on(kept, way, tmp_path):
    expected = json.loads((kept / "expected.json").read_text(encoding="utf-8"))
    if way == "folder":
        shutil.copy(kept / DATABASE_FILE, tmp_path)
    else:
        restored = run("restore", kept / "backup.zip", "--data-dir", tmp_path)
        assert restored.returncode == 0, restored.stderr
    with Server(tmp_path) as server:
        server.code, server.token = expected["code"], expected["token"]
        server.sign_in()
        for page, then in expected["answers"].items():
            now = server.http.get(server.url + page).raise_for_status()
            if page.endswith(".json"):
                assert part_of(now.json(), json.loads(then)) == json.loads(then)
            else:
                assert now.text == then

        server.do("resume")
        table = f"{server.url}/t/{server.code}/table/1/"
        for _ in range(3):  # Of the five who are in, one is away on a penalty.
            turn = re.search(r"player&quot;: ?(\d+)", server.http.get(table).text)[1]
            tap(server, "act", verb="fold", player=turn)
        assert "Deal hand 2" in server.http.get(table).text
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []


@pytest.mark.exhaustive
@pytest.mark.parametrize("kept", RECORDED, ids=lambda path: path.name, scope="class")
class TestAllThatTheReleaseShowed:
    """0.1-eventful has six nights and two templates that release 0.1 stored. They have bounties,
    deals, a paid bubble, re-plans, corrections, penalties, calls, a head count and an open hand.
    0.2-eventful has a league's month, with guests, table screens, debts, Omaha and a final.
    """

    @pytest.fixture(scope="class")
    @staticmethod
    def shown(kept):
        return json.loads((kept / "shown.json").read_text(encoding="utf-8"))

    @pytest.fixture(scope="class")
    @staticmethod
    def server(kept, tmp_path_factory):
        folder = tmp_path_factory.mktemp("upgraded")
        restored = run("restore", kept / "backup.zip", "--data-dir", folder)
        assert restored.returncode == 0, restored.stderr
        with Server(folder) as server:
            server.sign_in()
            yield server
            assert server.stop() == ""

    def test_every_page_and_export_opens(self, server, shown):
        answers = reading.pages(server)
        answers |= {p: server.http.get(server.url + p) for p in shown["pages"] if p not in answers}
        assert [path for path, answer in answers.items() if answer.is_server_error] == []
        assert [path for path in shown["pages"] if answers[path].is_error] == []

    def test_no_night_of_the_first_release_carries_a_debt_over(self, server, kept):
        choices = reading.query(server, "SELECT DISTINCT carries FROM tournaments_tournament")
        assert (choices == [("nothing",)]) == kept.name.startswith("0.1")

    def test_no_figure_has_changed(self, server, shown):
        for path, then in shown["figures"].items():
            now = server.http.get(server.url + path)
            if path.endswith(".json"):
                assert part_of(now.json(), json.loads(then)) == json.loads(then), path
            else:
                assert now.text == then, path

    def test_every_row_is_worded_and_what_could_be_undone_still_can(self, server, shown):
        sheets = reading.previews(server)
        assert [row for row, sheet in sheets.items() if sheet.is_error] == []
        sentences = map(reading.sentence_in, sheets.values())
        assert [words for words in sentences if re.search(r"“\s*”|None|[{}]", words)] == []
        assert [row for row in shown["undoable"] if not reading.offers_undo(sheets[row])] == []
        assert len(shown["undoable"]) > 5

    def test_every_template_and_night_can_be_played_again(self, server):
        """It adds nights, so it comes last."""
        nights = reading.query(server, "SELECT code, currency FROM tournaments_tournament")
        templates = reading.query(server, "SELECT id FROM tournaments_template WHERE is_whole")
        asked = [("/again", {"last": code, "currency": currency}) for code, currency in nights]
        asked += [(f"/again/{template}", {"currency": "USD"}) for (template,) in templates]
        headers = {"X-CSRFToken": server.http.cookies["shuffleup_csrf"]}
        for path, data in asked:
            page = server.http.post(
                server.url + path, data=data, headers=headers, follow_redirects=True
            )
            assert (page.status_code, "/console/" in page.url.path) == (200, True), data
