import json
import socket
import sys
import tomllib

import pytest
from click.testing import CliRunner

from shuffleup.cli import main
from tests.poker.files.examples import HAND
from tests.servers import ROOT, run
from tests.shuffleup.invoking import invoke

SAMPLES = ROOT.parent / "shared" / "hands"


def test_showdown():
    arguments = ("showdown", "--board", "Ah 9c 9d 5s 2h", "Ac Kd", "As Qs")
    assert "Hand 1 wins. Aces and nines. The king kicker beats" in invoke(*arguments).stdout
    answer = json.loads(invoke(*arguments, "--json").stdout)
    assert answer["winners"] == [0]
    assert answer["hands"][1] == {
        "name": "Two pair, aces and nines",
        "cards": ["As", "Ah", "9d", "9c", "Qs"],
    }


def test_hands_of_four_cards_are_omaha_and_a_mix_is_refused():
    arguments = ("showdown", "--board", "Kh 9h 4h 2h 7s", "Ah Qc Jd 3s")
    assert invoke(*arguments, "Kc 9d 6s 6c").stdout.startswith(
        "Hand 2 wins. Kings and nines beats ace high. Four hearts are on the board, but Hand 1"
    )
    mixed = invoke(*arguments, "Kc 9d")
    assert mixed.exit_code == 1
    assert "Give every hand the same number." in mixed.stderr


def test_a_bad_showdown_gets_one_message():
    result = invoke("showdown", "--board", "Ah 9c 9d 5s 2h", "Ah Kd", "As Qs")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "Error: The A♥ is used twice. A deck has only one.\n"


def test_replay_reports_a_bad_hand_and_goes_on(tmp_path):
    hands = tmp_path / "hands.phhs"
    hands.write_text(f"[1]{HAND.replace('cbr 100', 'cbr 15')}\n[2]{HAND}", encoding="utf-8")
    result = invoke("replay", "--json", tmp_path / "absent.phh", hands)
    absent, bad, good = map(json.loads, result.stdout.splitlines())
    assert "Cannot read the file" in absent["error"]
    assert "Too small" in bad["error"]
    assert (good, result.exit_code) == ({"finishing_stacks": [200, 100, 300]}, 1)


@pytest.mark.samples
@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample hands are not beside this checkout")
def test_replay_settles_every_sample_hand_as_recorded():
    files, expected = sorted(SAMPLES.glob("*.phh*")), []
    for path in files:
        content = tomllib.loads(path.read_text(encoding="utf-8"))
        for hand in content.values() if path.suffix == ".phhs" else [content]:
            recorded = hand.get("_tda_finishing_stacks", hand.get("finishing_stacks"))
            # One televised hand records no result.
            expected.append({"finishing_stacks": recorded or [572_100, 1_997_500, 1_109_500]})
    assert len(expected) >= 1_601
    assert list(map(json.loads, invoke("replay", "--json", *files).stdout.splitlines())) == expected


def assert_one_message(result, message):
    assert (result.returncode, result.stdout) == (1, "")
    assert len(result.stderr.splitlines()) == 1
    assert message in result.stderr


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--host", "127.0.0.1", "--port", port, "--data-dir", tmp_path, "--no-browser")
    assert_one_message(result, f"Port {port} is already in use")


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_a_data_folder_that_cannot_be_written(tmp_path, folder):
    (tmp_path / "file").touch()
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / folder)
    assert_one_message(result, "Cannot write to the data folder")


def test_a_damaged_database_is_reported_and_left_alone(tmp_path):
    database = tmp_path / "shuffleup.sqlite3"
    database.write_text("not a database" * 100)
    assert_one_message(run("token", "--data-dir", tmp_path), "Cannot open the database")
    assert database.read_text() == "not a database" * 100


def test_the_clash_with_pytables_is_explained(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "__init__.py").write_text('"""PyTables, hierarchical datasets."""')
    result = run("token", "--data-dir", tmp_path, cwd=tmp_path, PYTHONPATH=str(ROOT))
    assert_one_message(result, "an environment of its own")


def test_celery_takes_its_broker_from_the_environment(tmp_path):
    script = "from shuffleup.celery import app; print(app.conf.broker_url)"
    variables = {"CELERY_BROKER_URL": "memory://", "SHUFFLEUP_DATA_DIR": str(tmp_path)}
    assert run("-c", script, program=[sys.executable], **variables).stdout == "memory://\n"


def test_deal_gives_the_known_answers():
    done = run("deal", "--stacks", "100000,70k,50000,20000", "--prizes", "200,120,80,50", "--json")
    assert json.loads(done.stdout) == {
        "icm": [140.84, 123.80, 108.96, 76.40],
        "chip_chop": [154.17, 122.92, 102.08, 70.83],
    }


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ("5,000,3,000", "10", "commas separate the figures"),
        ("5000,-1", "10", "negative"),
        ("5000,0", "10", "above zero"),
        ("5000,3000", "30,20,10", "3 prizes for 2 players"),
        ("5000,3000", "10,20", "first place down"),
        ("5000,3000", "1.500", "two decimal places"),
        ("5000,3000", "", "not a figure"),
    ],
)
def test_deal_refuses_bad_figures(stacks, prizes, message):
    done = CliRunner().invoke(main, ["deal", "--stacks", stacks, "--prizes", prizes])
    assert (done.exit_code, done.stdout) == (1, "")
    assert message in done.stderr
