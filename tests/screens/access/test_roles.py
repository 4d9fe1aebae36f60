import pytest
from django.test import Client

from screens.phone import page_data
from screens.results.views import printouts
from screens.tv import scenes
from tests.pages import tap
from tournaments.access import directors

PUBLIC = ["", "live", "live/players", "results", "state.json", "me", "me/{player}"]
PUBLIC += [f"watch/{tab}" for tab in page_data.TABS] + [f"scene/{name}" for name in scenes.SCENES]
TABLE = [
    "table/1/",
    "table/1/live",
    "table/1/player/{ann}",
    "table/1/more",
    "table/1/ruling",
    "table/1/help/split",
    "table/1/hands",
    "table/1/hands.phhs",
]
DIRECTORS = [
    *(
        "levels",
        "console/",
        "console/settings",
        "console/room",
        "console/seating",
        "console/conduct",
        "rules",
        "console/link/helper",
        "console/table/1",
        "console/table/1/1",
        "console/swap/{ann}",
        "console/dealing",
        "console/player/{ann}",
        "console/balance",
        "console/tv",
        "print/",
        *(f"print/{name}" for name in printouts.PAGES),
        "console/design",
        "console/finish",
        "console/template",
        "console/roster",
        "levels/import",
        "console/cash",
        "console/terms",
        "console/prizes",
        "console/join",
        "console/place/{ann}",
        "console/payment/{ann}",
        "console/count",
        "console/deal",
        "console/log/0",
        "console/club",
        "console/chips",
    ),
    *("console/clock", "console/money", "console/log", "console/more", "console/live/floor"),
    *(
        "console/link/tv",
        "console/link/players",
        "console/link/1",
        "table/2/",
        "table/2/live",
        "table/2/help/split",
        "table/2/hands",
    ),
]
MARKUP = '<b>&"x'


@pytest.fixture
def night(make_night):
    return make_night(f"Ann {MARKUP} Cy Di", table_size=2, name=MARKUP)


@pytest.fixture
def dealer(night):
    client = Client()
    client.get(f"/deal/{night.table(1).dealer_secret}")
    return client


def get(client, night, page):
    ids = {"ann": night.entry("Ann").pk, "player": night.entry(MARKUP).player_id}
    return client.get(f"/t/{night.code}/" + page.format(**ids))


@pytest.mark.parametrize(
    ("role", "opens"),
    [("client", PUBLIC), ("dealer", PUBLIC + TABLE), ("director", PUBLIC + TABLE + DIRECTORS)],
)
def test_who_may_see_what(request, night, role, opens):
    client = request.getfixturevalue(role)
    pages = PUBLIC + TABLE + DIRECTORS
    assert [page for page in pages if get(client, night, page).status_code == 200] == opens


def test_a_dealer_deals_at_one_table_and_does_nothing_else(dealer, night):
    before = night.tournament.sequence
    assert tap(dealer, night, "table/2/do/deal", revision=0).status_code == 403
    assert tap(dealer, night, "console/do/pause").status_code == 302
    assert tap(dealer, night, "table/1/do/pause").status_code == 404
    elsewhere = {"entry": night.entry("Di").pk, "chips": 1, "revision": 0}
    assert "no longer at table 1" in tap(dealer, night, "table/1/do/set_stack", **elsewhere).text
    assert night.tournament.sequence == before
    assert "saved" in tap(dealer, night, "table/1/do/deal", revision=0)["HX-Trigger"]
    assert night.tournament.commands.latest("sequence").role == "dealer"


def test_a_withdrawn_link_shuts_its_dealer_out(dealer, night):
    old = night.table(1).dealer_secret
    night.do("renew_dealer_link", table=1)
    assert get(dealer, night, "table/1/").status_code == 403
    assert dealer.get(f"/deal/{old}").status_code == 403


def test_a_tap_needs_the_csrf_token(night):
    client = Client(enforce_csrf_checks=True)
    client.force_login(directors.first_director())
    assert tap(client, night, "console/do/pause").status_code == 403


def test_names_stay_text_on_every_page(director, night):
    night.do("penalise", MARKUP, rule=1)
    night.tap("deal")
    pages = [
        page for page in PUBLIC + TABLE + DIRECTORS if "live" not in page and "json" not in page
    ]
    for response in [director.get(f"/tv/{night.code}"), *(get(director, night, p) for p in pages)]:
        assert response.status_code == 200, response.request["PATH_INFO"]
        assert '<b>&"' not in response.text, response.request["PATH_INFO"]


def test_only_this_machines_names_are_served(client):
    assert client.get("/time", headers={"host": "localhost"}).status_code == 200
    assert client.get("/time", headers={"host": "elsewhere.test"}).status_code == 400


def test_the_tv_finds_the_one_running_tournament_and_otherwise_asks(client, night, make_night):
    assert client.get("/tv").url == f"/tv/{night.code}"
    other = make_night(seed=1)
    assert "tournament’s code" in client.get("/tv").text
    assert client.get("/tv", {"code": f" {other.code.lower()}"}).url == f"/tv/{other.code}"
    assert "No tournament has the code AAAAA" in client.get("/tv", {"code": "aaaaa"}).text
