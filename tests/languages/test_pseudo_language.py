"""Open every guests' screen in a made-up language, and look for English that is left on it."""

from datetime import date, time

import pytest

from players.models import Player
from records import invitation
from screens.results.views import printouts
from screens.tv.scenes import SCENES
from tables import seats
from tests.languages import pseudo
from tests.pages import tap
from tests.plays import LEVELS, confirm, finish
from tournaments.models import House, League, Tournament

NAMES = [f"Ω{letter}" for letter in "αβγδεζηθικλμ"]
A, B, C, D = NAMES[:4]
# Keys in the scripts' data whose values are codes, and are never shown as they are.
CODES = (
    *("build", "language", "theme", "muted", "status", "scene", "chips", "game", "kind"),
    *("locale", "cards", "board", "figures", "variant", "betting"),
)
SAME_EVERYWHERE = ("CSV", "Excel", "KO", "Hold'em", "Omaha")
HANDS = "board=2c7d9hJs3c&hand=AhAd&hand=KhKd"


@pytest.fixture
def play(make_night, monkeypatch):
    pseudo.install(monkeypatch.setattr)

    def make(players=4, **settings):
        usual = {"name": "Βράδυ", "schedule": LEVELS, "locale": "de", "currency": "EUR"}
        night = make_night(" ".join(NAMES[:players]), **usual | settings)
        for model in (House, Tournament):
            model.objects.update(language=pseudo.LANGUAGE)
        return night

    return make


@pytest.fixture
def league(db):
    return League.objects.create(name="Λίγκα", code="33333", best=1, knockout=1)


@pytest.fixture
def english_on(client, director):
    """Return the English on a night's screens, each piece with the address that has it."""

    def look(night):
        tournament, found = night.tournament, {}
        queue = [(client, address) for address in _for_anyone(tournament)]
        queue += [(director, address) for address in _for_the_floor(tournament)]
        seen = {address for _, address in queue}
        for viewer, address in queue:
            response = viewer.get(address)
            assert response.status_code in (200, 302), address
            page = pseudo.Page(response.text)
            page.data.pop("words", None)
            texts = [*page.texts, *pseudo.strings_in(page.data, CODES)]
            found |= dict.fromkeys(
                pseudo.untranslated(texts, [night.code, *SAME_EVERYWHERE]), address
            )
            queue += [(viewer, sheet) for sheet in dict.fromkeys(page.sheets) if sheet not in seen]
            seen.update(page.sheets)
        text = [invitation.subject(tournament), *invitation.as_text(tournament, "").splitlines()]
        return found | dict.fromkeys(pseudo.untranslated(text, SAME_EVERYWHERE), "the invitation")

    return look


def _for_anyone(night):
    pages = [
        *("", "watch/players", "watch/levels", "watch/rules", "prizes", "league"),
        *("find?q=Ω", "find?q=0", "results", "results/share", "results.txt"),
        *(f"scene/{name}" for name in SCENES),
        *(f"me/{player.pk}" for player in Player.objects.order_by("pk")[:4]),
    ]
    yield from (f"/t/{night.code}/{page}" for page in pages)
    yield from (f"/tv/{night.code}", "/tv?code=0", "/watch?code=0")
    yield f"/help/winner?code={night.code}"
    if league := night.league:
        yield from (f"/league/{league.code}", f"/league/{league.code}.html")
    if league and night.finished_at:
        yield f"/league/{league.code}/players/{Player.objects.order_by('pk')[0].pk}"


def _for_the_floor(night):
    yield from (f"/t/{night.code}/print/{name}" for name in printouts.PAGES)
    for table in seats.room(night):
        yield f"/t/{night.code}/table/{table}/"


def test_english_is_found(play, english_on):
    night = play(venue="The cellar", start=False)
    assert set(english_on(night)) == {"The cellar", f"{pseudo.disguised('Where')}: The cellar"}


def test_a_planned_night(play, english_on, client):
    plan = {"planned_date": date(2026, 3, 6), "planned_time": time(21), "guests_may_reply": True}
    offers = {"late_entry": {"offered": True, "limit": 3}, "add_on": {"offered": True, "price": 0}}
    night = play(2, start=False, bounty=5_00, offers=offers, **plan)
    for name, reply in zip(NAMES[2:5], ("yes", "yes", "maybe"), strict=True):
        night.invite(name, reply)
    assert english_on(night) == {}
    for name in (A, C, D, "Ξένος"):
        for says in ("yes", "no", "here"):
            data, key = {"name": name, "says": says}, {"Idempotency-Key": f"{ord(name[1])} {says}"}
            answer = client.post(f"/t/{night.code}/reply", data, headers=key)
            assert pseudo.untranslated(pseudo.Page(answer.text).texts) == set()


def test_a_busy_night(play, english_on, league, client):
    chips = [[25, "green", 100], [100, "black", 100]]
    night = play(12, table_size=6, bounty=5_00, league_id=league.pk, chip_set=chips)
    night.do("penalise", A, rule=1)
    night.do("penalise", A, rule=2, penalty="2 hands")
    night.do("penalise", B, rule=5, penalty="1 round")
    night.do("penalise", C, rule=3, penalty="warning")
    night.tap("call_director", table=2)
    assert not pseudo.untranslated(
        pseudo.Page(tap(client, night, "call", entry=night.entry(A).pk).text).texts
    )
    finish(night, *NAMES[10:])
    night.do("bust", NAMES[9], by=[night.entry(A).pk], offer=True)
    assert english_on(night) == {}
    night.do("rebuy", NAMES[9])
    confirm(night)
    night.wait(21)
    assert english_on(night) == {}


def test_a_finished_league_night(play, english_on, league):
    night = play(league_id=league.pk, bounty=5_00, fee=1_00, season_amount=1_00)
    night.do("penalise", D, rule=1, penalty="disqualification")
    night.do("bust", C, by=[night.entry(A).pk])
    finish(night, B)
    assert english_on(night) == {}


def test_a_deal(play, english_on):
    night = play()
    finish(night, D)
    night.do("make_deal", method="even", left=10)
    assert english_on(night) == {}


def test_a_free_night_with_a_head_count(play, english_on):
    night = play(0, heads=8, buy_in=0)
    night.do("count", event="out")
    assert english_on(night) == {}


def test_mixed_games(play, english_on):
    night = play(game="pot_limit", variant="omaha", antes="big_blind")
    assert english_on(night) == {}
