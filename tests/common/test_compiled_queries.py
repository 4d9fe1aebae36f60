"""A prepared query must give what the ORM gives."""

from datetime import timedelta

import django
import pytest
from django.utils import timezone

from common.compiled_queries import prepared
from players.models import Entry, Penalty
from tournaments.models import Command, Tournament


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_it_is_built_once_and_answers_for_each_value(night):
    built = []

    @prepared
    def named(tournament, name):
        built.append(name)
        return Entry.objects.filter(tournament=tournament, player__name=name)

    for name in ("Ann", "Bo", "Cy"):
        assert named(night.tournament, name) == [night.entry(name)]
    assert named(night.tournament, "%s' OR 1=1 --") == []
    assert len(built) == 1


@pytest.mark.parametrize("version", [(5, 1, 9), (6, 0, 0)])
def test_an_untested_django_runs_ordinary_querysets(night, monkeypatch, version):
    monkeypatch.setattr(django, "VERSION", (*version, "final", 0))
    built = []

    @prepared
    def named(name):
        built.append(name)
        return Entry.objects.filter(player__name=name).values_list("player__name")

    assert [named("Ann"), named("Bo")] == [[("Ann",)], [("Bo",)]]
    assert built == ["Ann", "Bo"]


def test_play_goes_on_with_an_untested_django(night, director, monkeypatch):
    monkeypatch.setattr("common.compiled_queries._TESTED_DJANGO_VERSIONS", set())
    night.do("bust", "Bo")
    night.tap("deal")
    night.tap("act", verb="fold", player=night.hand().turn)
    assert len(night.hand().live) == 2
    pages = [f"/t/{night.code}/{page}" for page in ("table/1/", "console/", "state.json")]
    assert [director.get(page).status_code for page in pages] == [200] * 3


def test_every_kind_of_column_reads_as_it_does_through_the_orm(night):
    (row,) = prepared(lambda pk: Tournament.objects.filter(pk=pk))(night.pk)
    assert repr(columns(row)) == repr(columns(night.tournament))


def test_related_rows_come_with_it(night, django_assert_num_queries):
    night.do("penalise", "Bo", rule=2)
    rows = Penalty.objects.select_related("entry__player", "rule")
    with django_assert_num_queries(1):
        (penalty,) = prepared(lambda entry: rows.filter(due__gt=entry))(0)
        assert (penalty.entry.name, penalty.rule.number) == ("Bo", 2)


def test_times_are_compared_as_times_in_any_zone(night):
    night.wait(10)
    pause = night.do("pause")
    since = prepared(lambda at: Command.objects.filter(at__gt=at).values_list("kind", "at"))
    local = timezone.now().astimezone(night.tournament.zone)
    assert since(local - timedelta(minutes=1)) == [("pause", pause.at)]
    assert since(local) == []


@pytest.mark.parametrize("length", [0, 1, 3, 4, 2, 50])
def test_lists_of_any_length(night, length):
    def among(wanted, stack):
        return Entry.objects.filter(pk__in=wanted, stack=stack).order_by("pk")

    fetch, lowest = prepared(among), night.entry("Ann").pk
    for start in (lowest, lowest + 1):
        wanted = list(range(start, start + length))
        assert fetch(wanted, 1000) == list(among(wanted, 1000))


def test_no_value_and_a_huge_one_mean_what_they_do_to_the_orm(night):
    fetch = prepared(lambda forfeit: Entry.objects.filter(forfeit=forfeit))
    assert [len(fetch(value)) for value in (5, None, 10**30, -(10**30))] == [0, 4, 0, 0]
