"""Keeping the laptop awake."""

import pytest
import wakepy

from shuffleup.server.laptop import Wakefulness


@pytest.fixture
def is_kept_awake(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    wakefulness = Wakefulness()

    def look():
        wakefulness.update()
        return [mode.active for mode in wakepy.global_modes()] == [True]

    yield look
    wakefulness.release()


def test_it_is_kept_awake_only_while_a_clock_runs(make_night, is_kept_awake):
    night = make_night("Ann Bo", start=False)
    assert not is_kept_awake()
    for kind, expected in (("start", True), ("pause", False), ("resume", True)):
        night.do(kind)
        assert [is_kept_awake(), is_kept_awake()] == [expected] * 2, kind
    night.do("bust", "Bo")
    assert not is_kept_awake()


def test_a_clock_that_was_left_running_last_night_lets_it_sleep(night, is_kept_awake):
    night.wait(minutes=11 * 60)
    assert is_kept_awake()
    night.wait(minutes=61)
    assert not is_kept_awake()


@pytest.mark.filterwarnings("error")
def test_where_it_cannot_be_kept_awake_nothing_is_said(night, monkeypatch, caplog, capsys):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    wakefulness = Wakefulness()
    wakefulness.update()
    assert [mode.active for mode in wakepy.global_modes()] == [False]
    wakefulness.release()
    assert (caplog.text, capsys.readouterr().err) == ("", "")
