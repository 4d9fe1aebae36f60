"""Who may use each route, and a club with something at every one of them."""

import re
from copy import deepcopy
from datetime import date, timedelta
from html.parser import HTMLParser
from typing import NamedTuple

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from floor.planning import formats
from players import penalties, placings
from poker.event.schedules import Period
from records.backups import backup_files
from screens.console.page_data import TABS
from screens.help.views import calculators
from screens.phone import page_data
from screens.results.views import printouts
from screens.tv import scenes
from tables import calls
from tests.logos import small_logo
from tournaments import job_queue
from tournaments.access import api_tokens, directors, sign_in_links
from tournaments.models import League, Template

TOKEN = frozenset({"token"})
DIRECTOR = frozenset({"director"})
FLOOR = DIRECTOR | {"helper"}
TABLE = FLOOR | {"dealer"}
CODE = TABLE | TOKEN | {"player", "tv", "other dealer", "other helper"}
ANYONE = CODE | {"stranger"}


class Route(NamedTuple):
    who: frozenset[str]
    only: str = ""  # the one method that it takes
    path: str = ""  # where filling in the pattern would not do
    each: tuple[str, ...] = ()  # the pages behind its last part


def _under(prefix, routes):
    return {prefix + pattern: route for pattern, route in routes.items()}


_CONSOLE = {
    "": Route(FLOOR),
    "<tab>": Route(FLOOR, each=tuple(TABS)),
    "live/<tab>": Route(FLOOR, each=tuple(TABS)),
    "do/<kind>": Route(FLOOR, "POST", each=("pause",)),
    "undo/<command>": Route(FLOOR, "POST"),
    "log/<before>": Route(FLOOR),
    "race/<number>": Route(FLOOR),
    "roster": Route(FLOOR),
    "find": Route(FLOOR, path="/t/<code>/console/find?q=a"),
    "join": Route(FLOOR),
    "guests": Route(FLOOR),
    "guest/<guest>": Route(FLOOR),
    "replies": Route(FLOOR),
    "door/find": Route(FLOOR, path="/t/<code>/console/door/find?q=a"),
    "door/walk-in": Route(FLOOR),
    "player/<entry>": Route(FLOOR),
    "place/<entry>": Route(FLOOR),
    "instead/<entry>": Route(FLOOR),
    "payment/<entry>": Route(FLOOR),
    "payments": Route(FLOOR),
    "add-ons": Route(FLOOR),
    "debts/<player>": Route(FLOOR),
    "swap/<entry>": Route(FLOOR),
    "knockout/<knockout>": Route(FLOOR),
    "count": Route(FLOOR),
    "deal": Route(FLOOR),
    "table/<number>": Route(FLOOR),
    "table/<number>/<seat>": Route(FLOOR),
    "penalty/<penalty>": Route(FLOOR),
    "call/<call>": Route(FLOOR),
    "conduct": Route(FLOOR),
    "balance": Route(FLOOR),
    "link/tv": Route(FLOOR),
    "link/players": Route(FLOOR),
    "link/phone": Route(DIRECTOR, "POST"),
    "link/helper": Route(DIRECTOR),
    "link/<table>": Route(DIRECTOR),
    "settings": Route(DIRECTOR),
    "delete": Route(DIRECTOR),
    "plan": Route(DIRECTOR),
    "invitation": Route(FLOOR),
    "invitation.ics": Route(FLOOR),
    "invitation/mail": Route(DIRECTOR, "POST"),
    "dealing": Route(DIRECTOR),
    "seating": Route(DIRECTOR),
    "club": Route(DIRECTOR),
    "chips": Route(DIRECTOR),
    "terms": Route(DIRECTOR),
    "prizes": Route(DIRECTOR),
    "design": Route(DIRECTOR),
    "finish": Route(DIRECTOR),
    "template": Route(DIRECTOR),
}
_TABLE = {
    "": Route(TABLE),
    "live": Route(TABLE),
    "do/<kind>": Route(TABLE, "POST", each=("call_director",)),
    "player/<entry>": Route(TABLE),
    "pick-up": Route(TABLE),
    "all-in/<entry>": Route(TABLE),
    "card/<card>": Route(TABLE, each=("Ah",)),
    "more": Route(TABLE),
    "ruling": Route(TABLE),
    "screen/player/<entry>": Route(TABLE),
    "screen/move": Route(TABLE),
    "screen/more": Route(TABLE),
    "screen/pot": Route(TABLE),
    "screen/on": Route(TABLE, "POST", "/t/<code>/table/<number>/screen/on?key=kitchen"),
    "help/<tool>": Route(TABLE, each=tuple(calculators.TOOLS)),
    "hands": Route(TABLE),
    "hands.phhs": Route(TABLE),
    "hands/<hand>": Route(TABLE),
    "hands/<hand>.phh": Route(TABLE),
}
_TOURNAMENT = {
    "": Route(CODE),
    "watch/<tab>": Route(CODE, each=tuple(page_data.TABS)),
    "live": Route(CODE),
    "live/<tab>": Route(CODE, each=tuple(page_data.TABS)),
    "me": Route(CODE),
    "me/<player>": Route(CODE),
    "find": Route(CODE, path="/t/<code>/find?q=a"),
    "prizes": Route(CODE),
    "league": Route(CODE),
    "call": Route(CODE, "POST"),
    "reply": Route(CODE, "POST"),
    "reply/<says>": Route(CODE, path="/t/<code>/reply/yes"),
    "scene/<name>": Route(CODE, each=tuple(scenes.SCENES)),
    "tv": Route(CODE, "POST", "/t/<code>/tv?key=lounge"),
    "state.json": Route(CODE),
    "levels.csv": Route(CODE),
    "results": Route(CODE, path="/t/<finished>/results"),
    "results.<kind>": Route(CODE, path="/t/<finished>/results.<kind>", each=("txt", "csv")),
    "results/share": Route(CODE, path="/t/<finished>/results/share"),
    "results/correct": Route(DIRECTOR, path="/t/<finished>/results/correct"),
    "results/past-night": Route(DIRECTOR, path="/t/<finished>/results/past-night"),
    "results/mail": Route(DIRECTOR, "POST", "/t/<finished>/results/mail"),
    "levels": Route(DIRECTOR),
    "levels/import": Route(DIRECTOR),
    "levels/outlook": Route(DIRECTOR, "POST"),
    "rules": Route(DIRECTOR),
    "print/": Route(FLOOR),
    "print/<name>": Route(FLOOR, each=tuple(printouts.PAGES)),
    "commands/<kind>": Route(TOKEN, "POST", each=("pause",)),
    **_under("console/", _CONSOLE),
    **_under("table/<number>/", _TABLE),
}
ROUTES = {
    "": Route(ANYONE),
    "health": Route(ANYONE),
    "time": Route(ANYONE),
    "guide": Route(ANYONE, "GET"),
    "watch": Route(ANYONE),
    "^[tT][vV]/?$": Route(ANYONE, path="/tv"),
    "help/<tool>": Route(ANYONE, each=tuple(calculators.TOOLS)),
    "help/chances.json": Route(ANYONE),
    "logo/<digest>.webp": Route(ANYONE),
    "sign-in": Route(ANYONE),
    "sign-out": Route(ANYONE, "POST"),
    # To have one of these three addresses is to have been let in.
    "in/<secret>": Route(ANYONE, path="<sign_in_link>"),
    "helper/<secret>": Route(ANYONE, path="/helper/<helper_secret>"),
    "deal/<secret>": Route(ANYONE, path="/deal/<dealer_secret>"),
    "tv/<code>": Route(CODE),
    "league/<code>": Route(CODE, path="/league/<league>"),
    "league/<code>.csv": Route(CODE, path="/league/<league>.csv"),
    "league/<code>.html": Route(CODE, path="/league/<league>.html"),
    "league/<code>/players/<member>": Route(CODE, path="/league/<league>/players/<member>"),
    "league/<code>/edit": Route(DIRECTOR, path="/league/<league>/edit"),
    "league/<code>/adjustments": Route(DIRECTOR, path="/league/<league>/adjustments"),
    "league/<code>/final": Route(DIRECTOR, path="/league/<league>/final"),
    "league/<code>/next-season": Route(DIRECTOR, path="/league/<league>/next-season"),
    "league/<code>/next-night": Route(DIRECTOR, "POST", "/league/<league>/next-night"),
    "league/<code>/delete": Route(DIRECTOR, path="/league/<league>/delete"),
    "leagues": Route(DIRECTOR),
    "leagues/preview": Route(DIRECTOR),
    "leagues/new": Route(DIRECTOR),
    "account/device": Route(DIRECTOR),
    "account/password": Route(DIRECTOR),
    "directors": Route(DIRECTOR),
    "new": Route(DIRECTOR),
    "settings": Route(DIRECTOR),
    "settings/zone": Route(DIRECTOR, path="/settings/zone?zone=Asia/Tokyo"),
    "again": Route(DIRECTOR, "POST"),
    "again/<template>": Route(DIRECTOR, "POST"),
    "templates": Route(DIRECTOR),
    "players": Route(DIRECTOR),
    "players/<player>": Route(DIRECTOR),
    "players/<player>/penalties": Route(DIRECTOR),
    "move-in": Route(DIRECTOR),
    "jobs/<job>": Route(DIRECTOR),
    "backups": Route(DIRECTOR),
    "backups/restore/<name>": Route(DIRECTOR, path="/backups/restore/<backup>"),
    "settings/tokens": Route(DIRECTOR),
    "connect": Route(DIRECTOR),
    "backups/new": Route(DIRECTOR),
    "backups/kept/<name>": Route(DIRECTOR, path="/backups/kept/<backup>"),
    **_under("t/<code>/", _TOURNAMENT),
}


def patterns(resolver=None, prefix=""):
    """Every pattern of the project, written as the table has them."""
    for item in (resolver or get_resolver()).url_patterns:
        pattern = prefix + re.sub(r"<\w+:", "<", str(item.pattern))
        yield from patterns(item, pattern) if isinstance(item, URLResolver) else [pattern]


def following(*links):
    client = Client()
    for link in links:
        assert client.get(link).status_code in (200, 302)
    return client


class Club:
    """One night in the middle of a hand, one that has finished, and one still to come."""

    def __init__(self, make_night, mark=""):
        """Every name and note ends with `mark`."""
        league = League.objects.create(name=f"Fridays{mark}", code="FRIDAY")
        ann, bo, cy, di, ed = (f"{name}{mark}" for name in ("Ann", "Bo", "Cy", "Di", "Ed"))
        shared = {"name": f"Night{mark}", "club_name": f"Club{mark}", "league_id": league.pk}
        self.finished = make_night(f"{ann} {bo}", seed=1, **shared)
        self.finished.do("bust", bo)
        self.other = make_night("Yan Zoe", seed=2, start=False)
        self.night = night = make_night(
            f"{ann} {bo} {cy} {di} {ed}",
            table_size=3,
            planned_date=date(2026, 3, 6),
            venue=f"Shed{mark}",
            schedule=(Period(20, 25, 50), Period(10), Period(20, 100, 200)),
            chip_set=[[25, "green", 100], [100, "black", 100]],
            **shared,
        )
        guest = night.invite(f"Flo{mark}", "reserve")
        night.tap("deal")
        for _ in range(2):
            night.tap("act", verb="fold", player=night.hand().turn)
        night.do("bust", cy, by=[night.entry(ann).pk])
        night.do("penalise", di, rule=1, note=f"Note{mark}")
        night.do("announce", text=f"Pizza{mark}")
        night.tap("call_director")
        night.tap("deal")
        tournament = night.tournament
        formats.save(tournament, f"Usual{mark}", whole=True)
        backup_files.folder().mkdir(exist_ok=True)
        (backup := backup_files.folder() / "20260306-night.zip").touch()
        self.user = directors.invite(f"Dee{mark}")
        tomorrow = timezone.now() + timedelta(days=1)
        self.parts = {
            **dict.fromkeys(("number", "table", "seat", "hand"), 1),
            **dict.fromkeys(("command", "before"), tournament.sequence - 3),
            "card": "Ah",
            "code": night.code,
            "finished": self.finished.code,
            "league": league.code,
            "entry": night.entry(ann).pk,
            "guest": guest,
            "member": night.entry(bo).player_id,
            "player": night.entry(di).player_id,
            "knockout": placings.eliminations(tournament).get().pk,
            "penalty": penalties.log(tournament).get().pk,
            "call": calls.log(tournament).get().pk,
            "template": Template.objects.get().pk,
            "job": job_queue.queue("import", {}).pk,
            "digest": small_logo(),
            "backup": backup.name,
            "sign_in_link": sign_in_links.issue_sign_in_link(self.user, expires=tomorrow),
            "helper_secret": tournament.helper_secret,
            "dealer_secret": night.table(1).dealer_secret,
        }

    def client(self, role):
        if role == "token":
            return Client(
                headers={"Authorization": f"Bearer {api_tokens.issue_api_token(self.user)}"}
            )
        nights = (self.night, self.finished)
        links = {
            "director": [],
            "helper": [f"/helper/{night.tournament.helper_secret}" for night in nights],
            "dealer": [f"/deal/{night.table(1).dealer_secret}" for night in nights],
            "other helper": [f"/helper/{self.other.tournament.helper_secret}"],
            "other dealer": [
                f"/deal/{table.dealer_secret}"
                for table in (self.night.table(2), self.other.table(1))
            ],
            "player": [f"/t/{self.night.code}/"],
            "tv": [f"/tv/{self.night.code}"],
            "stranger": [],
        }
        client = following(*links[role])
        if role == "director":
            client.force_login(self.user)
        return client

    def paths(self, pattern, role="director"):
        """A stranger knows no code."""
        route = ROUTES[pattern]
        guesses = ("code", "finished", "league") if role == "stranger" else ()
        parts = self.parts | dict.fromkeys(guesses, "WRONG1")
        shape = re.sub(r"<(tab|kind|name|tool)>", "<each>", route.path or f"/{pattern}")
        shape = shape.replace("<", "{").replace(">", "}")
        return [shape.format(each=each, **parts) for each in route.each or [""]]

    def ask(self, client, method, path):
        """Neither the database nor the client remembers it."""
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            if method == "GET":
                response = client.get(path)
            else:
                body = {"last": self.night.code} if path == "/again" else {}
                kind = {"content_type": "application/json"} if "/commands/" in path else {}
                response = client.post(path, body, headers={"Idempotency-Key": "new"}, **kind)
            if response.streaming:
                response.getvalue()  # Reading to the end closes its file.
            transaction.set_rollback(True)
        client.cookies = cookies
        return response

    def pages(self):
        """The director's answer from every path."""
        director = self.client("director")
        return {
            path: self.ask(director, route.only or "GET", path)
            for pattern, route in ROUTES.items()
            for path in self.paths(pattern)
        }


def is_html(response):
    return response["Content-Type"].startswith("text/html") and response.status_code != 204


def tags(page):
    """Each as its name and its attributes."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attrs: found.append((tag, dict(attrs)))
    parser.feed(page)
    return found
