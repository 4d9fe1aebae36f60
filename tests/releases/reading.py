"""Read all that a server shows of its data, to compare one version with another.

`python -m tests.releases.reading NAME CHECKOUT` records what the version in CHECKOUT shows of a
kept backup.
"""

import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from html import unescape
from pathlib import Path
from urllib.parse import urljoin

from shuffleup.data_dir import DATABASE_FILE
from tests.pages import without_tags
from tests.servers import Server, run

EXPORTS = ("state.json", "levels.csv", "results.csv", "results.txt", "results.xlsx")
SCENES = ("seats", "bubble", "results", "league")
_LINKS = re.compile(r'<(?:a|button)\b[^>]*? (?:href|hx-get)="([^"#]+)')
_NOT_DATA = re.compile(r"/(backups/|account/|guide|help/|sign-in)|/help/|/link/")


def query(server, sql):
    with closing(sqlite3.connect(server.data_dir / DATABASE_FILE)) as database:
        return database.execute(sql).fetchall()


def pages(server):
    """The answer from each page that links lead to. Of those that differ by an id, only one."""
    queue, shapes, answers = ["/"], set(), {}
    for (code,) in query(server, "SELECT code FROM tournaments_tournament ORDER BY id"):
        within = ("", "console/", "table/1/", *(f"scene/{name}" for name in SCENES), *EXPORTS)
        queue += [f"/tv/{code}", *(f"/t/{code}/{page}" for page in within)]
    for path in queue:
        shape = re.sub(r"(?<=[/=])\d{1,4}\b", "1", path)
        if path.startswith("/") and shape not in shapes and not _NOT_DATA.search(path):
            shapes.add(shape)
            answers[path] = page = server.http.get(server.url + path)
            if "html" in page.headers.get("Content-Type", ""):
                queue += [urljoin(path, unescape(link)) for link in _LINKS.findall(page.text)]
    return answers


def previews(server):
    """For each row of the journal, the sheet that words it and offers to undo it."""
    rows = query(
        server,
        "SELECT t.code, c.sequence FROM tournaments_command c "
        "JOIN tournaments_tournament t ON t.id = c.tournament_id ORDER BY c.id",
    )
    headers = {"X-CSRFToken": server.http.cookies["shuffleup_csrf"]}
    return {
        f"{code} {number}": server.http.post(
            f"{server.url}/t/{code}/console/undo/{number}", headers=headers
        )
        for code, number in rows
    }


def sentence_in(preview):
    return without_tags(re.search(r"(?s)<h2>(.*?)</h2>", preview.text)[1])


def offers_undo(preview):
    return "do/undo" in preview.text


def record(kept, checkout):
    with tempfile.TemporaryDirectory() as folder:
        assert not run("restore", kept / "backup.zip", "--data-dir", folder, cwd=checkout).stderr
        with Server(Path(folder), cwd=checkout) as server:
            server.sign_in()
            opened = {path: page for path, page in pages(server).items() if page.is_success}
            sheets = previews(server)
    facts = {
        "pages": sorted(opened),
        "figures": {p: a.text for p, a in opened.items() if p.endswith((".json", ".csv"))},
        "undoable": [row for row, sheet in sheets.items() if offers_undo(sheet)],
    }
    text = json.dumps(facts, indent=0, ensure_ascii=False)
    (kept / "shown.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(__file__).resolve().with_name(sys.argv[1]), Path(sys.argv[2]))
