import json

import pytest

from tests.servers import ROOT
from tests.shuffleup.invoking import invoke

SAMPLES = ROOT.parent / "shared"


@pytest.mark.samples
@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not beside the checkout")
@pytest.mark.parametrize(
    ("kind", "folder"),
    [
        ("structure", "files/structures"),
        ("structure", "more-files/structures"),
        ("roster", "files/rosters"),
        ("roster", "more-files/rosters"),
        ("results", "more-files/results"),
    ],
)
def test_every_sample(kind, folder):
    files = [path for path in (SAMPLES / folder).iterdir() if ".expected" not in path.name]
    assert files
    for path in files:
        result = invoke("read", kind, path, "--json")
        assert result.exit_code == 0, (path.name, result.stderr)
        expected = json.loads(path.with_suffix(".expected.json").read_bytes())
        assert json.loads(result.stdout) == expected, path.name


def test_each_row_is_shown(tmp_path):
    (path := tmp_path / "night").write_text("Friday\n500/1k BB ante 1k 20 min\nBreak\n1k/2k")
    assert invoke("read", "structure", path).stdout.splitlines() == [
        'Row 1: passed over "Friday" (a title, setting or note)',
        "Row 2: 500/1,000, big-blind ante 1,000, 20 min",
        "Row 3: Break, no length given",
        "Row 4: 1,000/2,000, no length given",
    ]


def test_json_leaves_what_was_passed_over_to_standard_error(tmp_path):
    (path := tmp_path / "names").write_text("Name\nAl\nBo")
    result = invoke("read", "roster", path, "--json")
    assert json.loads(result.stdout) == ["Al", "Bo"]
    assert result.stderr == 'Row 1: passed over "Name" (the header)\n'


def test_results_are_shown_by_place(tmp_path):
    (path := tmp_path / "night").write_text("Name,Place,Prize,KOs\nBo,2,,\nAl,1,40,1")
    assert invoke("read", "results", path).stdout.splitlines() == [
        'Row 1: passed over "Name,Place,Prize,KOs" (a title, header or note)',
        "Row 3: 1st, Al, wins 40.00, 1 knockout",
        "Row 2: 2nd, Bo",
    ]


def test_a_doubt_is_one_message(tmp_path):
    (path := tmp_path / "night").write_text("sb,bb,duration\n5,10,900\n10,20,900")
    result = invoke("read", "structure", path, "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert 'Row 2 ("5,10,900"): Is the length of 900 in seconds or minutes?' in result.stderr


def test_a_missing_file(tmp_path):
    result = invoke("read", "roster", tmp_path / "absent")
    assert result.exit_code == 1
    assert "absent cannot be read" in result.stderr


def test_an_assumed_encoding_is_named_and_can_be_corrected(tmp_path):
    (path := tmp_path / "names").write_bytes("Paweł Wąs\nAnn Lee\nBo".encode("cp1250"))
    result = invoke("read", "roster", path, "--json")
    assert "assumed to be Western European (Windows-1252)" in result.stderr
    result = invoke("read", "roster", path, "--json", "--encoding", "windows-1250")
    assert (json.loads(result.stdout), result.stderr) == (["Paweł Wąs", "Ann Lee", "Bo"], "")


@pytest.mark.parametrize("kind", ["structure", "roster", "results"])
@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "Row 2 cannot be read as utf-8"), ("klingon", '"klingon" is not a known')],
)
def test_a_wrong_or_unknown_encoding(tmp_path, kind, encoding, message):
    (path := tmp_path / "names").write_bytes("Ann\nZoë\n".encode("cp1252"))
    result = invoke("read", kind, path, "--encoding", encoding)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
