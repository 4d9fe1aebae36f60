"""What the server gives the TV, and what it hears from it."""

import io
import json
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from poker.refusal import Refusal
from screens.live import snapshots
from screens.parts import clock
from tests.pages import form_fields, words
from tournaments import televisions

SAMSUNG = "Mozilla/5.0 (SMART-TV; Linux; Tizen 4.0) AppleWebKit/537.36"


def snapshot(night):
    return snapshots.content(night.tournament, snapshots.TV, timezone.now())


def test_the_snapshot_does_not_grow_with_the_field(make_night):
    small, big = (make_night(" ".join(f"P{i}" for i in range(n)), seed=n) for n in (30, 300))
    assert len(json.dumps(snapshot(big))) < len(json.dumps(snapshot(small))) + 50


def test_a_tv_is_listed_until_it_goes_quiet(client, night):
    def listed():
        return televisions.connected(night.tournament, timezone.now())

    for sound in ("false", "true"):
        client.post(f"/t/{night.code}/tv?key=a&sound={sound}", headers={"user-agent": SAMSUNG})
    night.wait(0, 90)
    assert listed() == [("Samsung TV", True, 0)]
    night.wait(0, 10)
    assert listed() == []
    for key in range(40):
        client.post(f"/t/{night.code}/tv?key={key}")
    assert len(listed()) == 30
    assert client.post(f"/t/{night.code}/tv?key=a b").status_code == 400


def test_a_called_scene_lapses_in_play_and_at_the_start_but_not_before(make_night):
    night = make_night(start=False)
    night.do("show_scene", scene="welcome")
    night.wait(30)
    assert [cue["scene"] for cue in snapshot(night)["cues"]] == ["welcome"]
    night.do("start")
    assert snapshot(night)["cues"] == []
    night.do("show_scene", scene="seats")
    night.wait(3)
    assert snapshot(night)["cues"] == []


def test_an_announcement_stays_out_of_the_journal_and_can_be_taken_off(night):
    first, second = (night.do("announce", text=text) for text in ("Ann's taxi\nis here", "Pizza"))
    assert first.details == {}
    with pytest.raises(Refusal, match="no longer on the screens"):
        night.undo(first)
    night.undo(second)
    assert snapshot(night)["announcement"] is None
    with pytest.raises(Refusal, match="at most 140"):
        night.do("announce", text="x" * 141)


def test_a_tv_is_told_when_summer_time_begins(night):
    change = datetime(2026, 3, 29, 1, 0, tzinfo=UTC)
    anchor = clock.anchor(night.tournament, change.replace(hour=0, minute=7))
    assert anchor["utcOffsets"] == [(0, 7_200_000), (change.timestamp() * 1000, 10_800_000)]


def save_club(director, night, content, **typed):
    url = f"/t/{night.code}/console/club"
    picture = {"picture": SimpleUploadedFile("logo.png", content)} if content else {}
    return director.post(url, form_fields(director.get(url).text) | picture | typed)


def png(size):
    data = io.BytesIO()
    Image.new("1", size).save(data, "PNG")
    return data.getvalue()


def test_the_look_is_carried_to_the_next_tournament_as_a_copy(director, client, night, make_night):
    save_club(director, night, png((2000, 2000)), club_name="Aces")
    night.do("set_theme", theme="light")
    later = make_night(seed=1)
    save_club(director, night, None, club_name="Kings", no_logo="on")
    assert (snapshot(night)["club"], snapshot(night)["logo"]) == ("Kings", "")
    assert (snapshot(later)["club"], snapshot(later)["theme"]) == ("Aces", "felt")
    assert Image.open(io.BytesIO(client.get(snapshot(later)["logo"]).content)).size == (240, 240)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<svg onload='x()'/>", "not a whole PNG"),
        (png((900, 900))[:60], "not a whole PNG"),
        (png((8000, 8000)), "50 million pixels"),
    ],
    ids=["svg", "cut short", "huge"],
)
def test_a_bad_logo_is_refused_and_the_typing_kept(director, night, content, message):
    response = save_club(director, night, content, club_name="Aces")
    assert message in words(response)
    assert form_fields(response.text)["club_name"] == "Aces"


def test_the_chip_set_decides_the_odd_chip_and_refuses_twins(director, night):
    url = f"/t/{night.code}/console/chips"
    typed = form_fields(director.get(url).text) | {"chip-0-value": 25, "chip-1-value": 25}
    assert "Choose this chip's colour" in words(director.post(url, typed))
    typed |= {"chip-0-colour": "red", "chip-1-colour": "blue"}
    assert "Two chips are worth 25" in words(director.post(url, typed))
    director.post(url, typed | {"chip-1-value": 5})
    night.tap("deal")
    assert night.hand().setup.chip == 5
    assert snapshot(night)["colourUps"] == {2: "Colour up the blue 5s"}


def test_a_tv_left_on_the_results_follows_the_next_game(client, night, make_night):
    for name in ("Ann", "Bo", "Cy"):
        night.do("bust", name)
    assert client.get("/tv").url == f"/tv/{night.code}"
    night.wait(7 * 60)
    assert client.get("/tv")["Refresh"] == "15"
    following = make_night(seed=1)
    created = following.tournament.created_at.timestamp() * 1000
    url = f"/t/{night.code}/tv?key=a&opened="
    assert client.post(f"{url}{created - 1:.0f}").text == f"/tv/{following.code}"
    assert client.post(f"{url}{created + 1:.0f}").status_code == 204
