"""Ties are broken by a rule, and never by the ids or by the order in which rows are stored."""

import re

import pytest
from django.utils import timezone

from floor import undo_previews
from floor.planning import formats
from players import roster, roster_merges
from players.leagues import league_table
from players.models import Player
from players.results import result_versions
from poker.refusal import Refusal
from screens.console import money
from screens.console import page_data as tabs
from screens.parts import player_lists
from screens.phone import page_data
from tests.pages import words
from tournaments import job_queue
from tournaments.models import League, Template


def ids(night, names):
    return [night.entry(name).pk for name in names.split()]


@pytest.mark.parametrize("first_id", [20_001, 99_997, 99_998, 99_999])
def test_who_pays_whom_is_the_same_when_the_ids_gain_a_digit(make_night, first_id):
    for pk, name in enumerate(("Ann", "Bo", "Cy", "Di"), first_id):
        Player.objects.create(pk=pk, name=name, key=name.lower())
    night = make_night(ladder={"amounts": [40_00, 40_00]})
    for name in ("Ann", "Bo", "Cy"):
        night.do("bust", name)
    lines = money.cash_box_tab(night.tournament, None)["lines"]
    assert [(payer, payee) for _, payer, payee in lines] == [("Ann", "Di"), ("Bo", "Cy")]


def test_a_deals_odd_cent_does_not_follow_the_databases_alphabet(make_night):
    night = make_night("Émile Zoe Yan", buy_in=0, added=1_00)
    night.do("make_deal", method="even")
    outcomes = result_versions.outcomes(night.tournament)
    assert [outcomes[entry][1] for entry in ids(night, "Yan Zoe Émile")] == [34, 33, 33]


def test_those_out_together_are_listed_as_they_entered(make_night):
    night = make_night("Ann Bo Cy Di Ed", bounty=5_00)
    night.do("bust_many", out=ids(night, "Bo Ann Cy"), offer=True)
    asked = tabs.floor(night.tournament, timezone.now())["undecided"]
    assert [row.entry.name for row, _ in asked] == ["Ann", "Bo", "Cy"]
    unclaimed = money.money_tab(night.tournament, timezone.now())["unclaimed"]
    assert [exit_.entry.name for exit_ in unclaimed] == ["Ann", "Bo", "Cy"]


def test_so_are_they_in_a_crowd(make_night):
    night = make_night(" ".join(f"P{n}" for n in range(81)))
    night.do("bust_many", out=ids(night, "P5 P4 P6"))
    placed = player_lists.seating(night.tournament, timezone.now())["placed"]
    assert [row.entry.name for row in placed] == ["P4", "P5", "P6"]


def test_so_are_joint_winners(night):
    night.do("make_deal", method="even")
    winners = page_data.tonight(night.tournament, timezone.now())["winners"]
    assert winners == ["Ann", "Bo", "Cy", "Di"]


def test_a_players_extras_are_listed_as_they_were_bought(make_night):
    night = make_night(offers={"rebuy": {"offered": True}, "add_on": {"offered": True}})
    night.do("rebuy", "Ann")
    night.do("add_on", "Ann")
    extras = money.money_tab(night.tournament, timezone.now())["extras"]
    assert [what for what, _ in extras] == ["1 rebuy and 1 add-on"]


def test_reports_wait_in_the_order_that_they_were_made(night):
    for name in ("Bo", "Di", "Ann"):
        night.tap("report", name, rule=1)
    reports = tabs.floor(night.tournament, timezone.now())["reports"]
    assert [report.entry.name for report, *_ in reports] == ["Bo", "Di", "Ann"]


def test_open_hands_go_by_table(make_night):
    night = make_night("A B C D E F", table_size=2)
    for table in (2, 1, 3):
        night.tap("deal", table=table)
    with pytest.raises(Refusal, match="Table 1 is in a hand"):
        night.do("count_chips", stacks={str(entry): 1_000 for entry in ids(night, "A B C D E F")})


def test_an_undo_is_refused_for_the_first_who_stands_in_its_way(night):
    entered = night.do("enter_many", names="Ed\nFlo\nGus")
    night.do("bust_many", out=ids(night, "Ed Flo Gus"))
    with pytest.raises(Refusal, match=r"^Ed "):
        undo_previews.of_undo(night.tournament, entered.sequence, night.origin())


def test_nights_of_one_moment_go_newest_first_and_a_pot_by_currency(make_night, director):
    league = League.objects.create(name="Fridays", code="FRIDAY")
    for seed, currency in enumerate(("GBP", "USD", "EUR")):
        settings = {"name": f"Night{seed}", "currency": currency, "league_id": league.pk}
        night = make_night("Ann Bo", seed=seed, season_cut=10, **settings)
        night.do("bust", "Bo")
    for page in (
        "/",
        "/league/FRIDAY",
        "/league/FRIDAY/edit",
        f"/players/{Player.objects.first().pk}",
    ):
        lists = 2 if page == "/" else 1  # Home offers to repeat each night, too.
        assert re.findall(r"Night(\d)", words(director.get(page))) == ["2", "1", "0"] * lists, page
    assert director.get("/new").context["form"].initial["name"] == "Night2"
    assert league_table.pot(league) == ["€4", "£4", "$4"]


def test_aliases_go_by_name(director, night):
    ann = night.entry("Ann").player
    for name in ("Annie", "Anna", "Nan"):
        roster_merges.merge(Player.objects.create(name=name, key=name.lower()), into=ann)
    page = words(director.get(f"/players/{ann.pk}"))
    assert page.index("as Anna") < page.index("as Annie") < page.index("as Nan")


def test_of_two_players_with_one_name_the_older_is_meant(db):
    older, _ = (Player.objects.create(name="Ann", key="ann") for _ in range(2))
    assert roster.known_as(["Ann"]) == {"ann": older}


def test_a_structure_comes_before_a_whole_template_of_its_name(night):
    for whole in (True, False):
        formats.save(night.tournament, "Usual", whole=whole)
    assert [template.is_whole for template in Template.objects.all()] == [False, True]


def test_jobs_are_resumed_as_they_were_queued(db, monkeypatch):
    queued, started = [job_queue.queue("import", {}).pk for _ in range(3)], []
    monkeypatch.setattr(job_queue._thread, "submit", lambda _, job: started.append(job))
    job_queue.resume()
    assert started == queued
