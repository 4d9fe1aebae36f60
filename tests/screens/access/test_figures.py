"""Every page follows the house's way of writing, and no program's format does."""

import ast
import re
from html import unescape

import pytest
from django.apps import apps

from poker.event.schedules import Period
from poker.figures import Style, written_as
from tests.pages import without_tags
from tests.screens.access.routes import Club, is_html
from tests.servers import ROOT
from tests.test_layout import SOURCE
from tournaments import house
from tournaments.models import House, League, Tournament

LARGE = {
    "starting_stack": 2_500_000,
    "buy_in": 1_234_50,
    "currency": "EUR",
    "time_zone": "America/Chicago",
    "schedule": (Period(20, 1_000, 2_000, 1_000), Period(10), Period(20, 2_500, 5_000)),
    "chip_set": [[500, "green", 2_000], [25_000, "black", 2_000]],
    "season_cut": 12.5,
    "early_bonus": 5_000,
    "early_until": "19:30",
}
# 1,000 or 12.50 or 7:30 pm. German points, such as 4,677, are kept out of the club.
ENGLISH_FIGURE = re.compile(r"\d,\d{3}\b|\d\.\d\d?(?!\d)|\d [ap]m\b|\d%")
NO_FIGURES = re.compile(r'(?s)<select name="locale".*?</select>|<style.*?</style>|the top 15%')
SPOKEN = re.compile(r' (?:aria-label|placeholder|title|alt)="([^"]*)"')
# A specification with a comma or decimal places, or a date with a name or the day in front.
HARD_CODED = re.compile(r",|\.\d+[f%]|^g$|%[aAbBdIp](?<!%m-%d)(?<!%m%d)")
IN_TEMPLATES = re.compile(r"\|(date|time|floatformat|intcomma)\b|{% now\b")
IN_SCRIPTS = re.compile(r"toLocale\w*String|Intl\.NumberFormat|Intl\.DateTimeFormat\(\[")
# These write for programs, or fill a grid or an input that is then read as it was written.
EXEMPT = (
    *("poker/figures.py", "poker/files/sheets/", "shuffleup/cli/", "screens/parts/felt.py"),
    "screens/host/forms/importing/past_nights.py",
)


@pytest.fixture
def make_large_club(make_night, settings, tmp_path):
    settings.SENDS_MAIL, settings.DATA_DIR = True, tmp_path
    return lambda: Club(lambda *args, **kwargs: make_night(*args, **kwargs | LARGE))


def write_as(locale):
    house.locked()
    for model in (House, Tournament):
        model.objects.update(locale=locale)


def test_a_german_house_shows_no_english_figure(make_large_club):
    club = make_large_club()
    League.objects.update(attendance=1_234_500)
    write_as("de")
    found, german = {}, 0
    for path, page in club.pages().items():
        if is_html(page) and path != "/guide":
            markup = re.sub(NO_FIGURES, "", page.text)
            text = " ".join([without_tags(markup), *map(unescape, SPOKEN.findall(markup))])
            german += "2.500.000" in text
            for each in ENGLISH_FIGURE.finditer(text):
                found[path] = text[max(0, each.start() - 30) : each.end() + 20]
    assert not found, "\n".join(map(str, found.items()))
    assert german > 10


def test_programs_get_the_same_from_every_house(make_large_club):
    club = make_large_club()
    program, night, finished = club.client("token"), club.night.code, club.finished.code
    paths = [f"/t/{night}/state.json", f"/t/{night}/levels.csv", f"/t/{finished}/results.csv"]

    def answers():
        pages = [program.get(path).text for path in (*paths, "/league/FRIDAY.csv")]
        count = {"stacks": {club.parts["entry"]: 10**9}}
        address, key = f"/t/{night}/commands/count_chips", {"Idempotency-Key": "count"}
        return [*pages, program.post(address, count, "application/json", headers=key).text]

    write_as("en")
    in_english = answers()
    write_as("fr")
    assert answers() == in_english
    assert ",000,000" in in_english[-1]


def test_nothing_that_is_stored_depends_on_the_way_of_writing(make_large_club):
    with written_as(Style("fr", "fr")):
        club = make_large_club()
        club.night.do("penalise", "Ed", rule=1, penalty="1200 minutes")
    stored = str([list(model.objects.values_list()) for model in apps.get_models()])
    assert "Pizza" in stored
    assert re.findall(r".{20}(?:\d\\xa0\d|\b1er\b).{20}", stored) == []


def hard_coded(source):
    """The lines of a module that format a figure or a date by themselves."""
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.FormattedValue) and node.format_spec:
            parts = (each for each in node.format_spec.values if isinstance(each, ast.Constant))
            if HARD_CODED.search("".join(each.value for each in parts)):
                yield node.lineno
        elif isinstance(node, ast.ImportFrom) and node.module == "django.utils.dateformat":
            yield node.lineno
        elif isinstance(node, ast.Attribute) and node.attr in ("format", "format_map"):
            # A sentence with {chips:,} in it is for `figures.filled`.
            yield from [node.lineno] if ":,}" in source else []


@pytest.mark.parametrize(
    "source",
    ['f"{n:,}"', 'f"{n:+,}"', 'f"{x:.1f}"', 'f"{day:%d %B}"', '"{n:,}".format(n=1)', 'f"{x:g}"'],
)
def test_the_guard_notices(source):
    assert list(hard_coded(source)) == [1]


def test_nothing_hard_codes_a_separator():
    found = []
    for path in (path for name in (*SOURCE, "poker") for path in (ROOT / name).rglob("*.py")):
        if not path.relative_to(ROOT).as_posix().startswith(EXEMPT):
            found += [f"{path}:{line}" for line in hard_coded(path.read_text("utf-8"))]
    for folder, pattern in (("templates", IN_TEMPLATES), ("static/js", IN_SCRIPTS)):
        files = (path for path in (ROOT / folder).rglob("*.*") if path.suffix in (".html", ".js"))
        found += [str(path) for path in files if pattern.search(path.read_text("utf-8"))]
    assert not found, "\n".join(found)
