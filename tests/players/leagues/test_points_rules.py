"""A league's own formula, multipliers, adjustments, guests and qualifying, through their pages."""

import csv
import io

import pytest

from players import placings
from players.leagues import league_table
from players.models import Adjustment, Multiplier, NonScorer, Player
from players.money import bounties
from players.results.night_points import Finish
from records import deletion
from records.backups import backup_files
from tests.pages import words
from tests.players.leagues.pages import newest, next_night_button, opened
from tournaments.models import League, Tournament

PAGE = "/league/FRI/adjustments"


@pytest.fixture
def league(db):
    return League.objects.create(name="Friday 2026", code="FRI")


@pytest.fixture
def play(make_night, league):
    """Plays a night a week after the last one. The names are given from first place down."""

    def play(names, *, before=lambda night: None, **settings):
        week = Tournament.objects.count()
        settings = {"league_id": league.pk, "name": f"Week {week + 1}"} | settings
        night = make_night(names, seed=week, start=False, **settings)
        night.wait(week * 7 * 24 * 60)
        night.do("start")
        before(night)
        for name in names.split()[:0:-1]:
            night.do("bust", name)
        return night

    return play


@pytest.fixture
def host(director, league):
    class Host:
        def rules(self, **typed):
            return opened(director, "/league/FRI/edit")(**typed)

        def formula(self, text, **typed):
            return self.rules(formula="own", expression=text, **typed)

        def send(self, **typed):
            return director.post(PAGE, typed, follow=True)

        def adjust(self, name, points, reason="Hosted", direction="add"):
            typed = {"points": points, "reason": reason, "direction": direction}
            return self.send(player=pk(name), key="k", **typed)

        def merge(self, name, into):
            return director.post(f"/players/{pk(name)}", {"into": pk(into)}, follow=True)

        def split(self, name, keeper):
            return director.post(f"/players/{pk(keeper)}", {"split": pk(name)}, follow=True)

    return Host()


def pk(name):
    return Player.objects.get(name=name).pk


def table(**options):
    rows = league_table.standings(League.objects.get(code="FRI"), **options)
    return {row.name: row.points / 1000 for row in rows}


def scored(night):
    return {r.entry.name: r.points / 1000 for r in placings.results(night.tournament)}


def rebuy(night):
    night.do("bust", "Cy", by=[night.entry("Ann").pk])
    night.do("rebuy", "Cy")


def test_a_season_worked_out_by_hand(play, host, client):
    """Each night scores 10 * players / place, less a tenth of the spend, plus 3 a knockout."""
    host.formula("=10*PLAYERS/place - spent/10 + 3*knockouts + rebuys/2", best=2, least_nights=3)
    offers = {"rebuy": {"offered": True}}
    first = play("Ann Bo Cy Di", before=rebuy, offers=offers, buy_in=2000)  # 41, 18, 9.833, 8
    host.adjust("Cy", "1.5")
    second = play("Bo Gus Ann Cy", buy_in=2000)  # 38, 18, 11.333, 8
    third = play("Cy Ann Di", buy_in=1000)  # 29, 14, 9
    host.send(night=second.pk, times="x2")
    host.send(guest=pk("Gus"))
    host.adjust("Ann", "5", "Late", "subtract")

    assert scored(second) == {"Bo": 76, "Gus": 0, "Ann": 22.666, "Cy": 16}
    totals = {"Bo": 94, "Ann": 58.666, "Cy": 46.5, "Di": 17}
    assert list(table().items()) == list(totals.items())
    assert table(after=third.pk) == totals
    assert table(after=first.pk) == {"Ann": 41, "Bo": 18, "Cy": 11.333, "Di": 8}
    assert table(after=second.pk) == {"Bo": 94, "Ann": 63.666, "Cy": 27.333, "Di": 8}

    rows = league_table.standings(League.objects.get())
    assert [row.is_qualified for row in rows] == [False, True, True, False]
    assert [(s.points, s.multiplier, s.counts) for s in rows[1].scores] == [
        (41_000, 1_000, True),
        (22_666, 2_000, True),
        (14_000, 1_000, False),
    ]
    assert [(a.points, a.reason) for a in rows[1].adjustments] == [(-5_000, "Late")]

    page = words(client.get("/league/FRI"))
    assert "1 Bo Not yet qualified 94 2 1 0 2 Ann 58.666* 3 1 1" in page
    assert "Guests score nothing: Gus." in page
    assert "Week 2 Points ×2" in page
    lines = list(csv.reader(io.StringIO(client.get("/league/FRI.csv").text)))
    assert [(line[2], line[6]) for line in lines[1:3]] == [("94", "No"), ("58.666", "Yes")]
    text = client.get(f"/t/{second.code}/results.txt").text
    assert "points: 22.666" in text
    assert "2nd Gus" in text


def test_the_chart_ends_on_the_adjusted_total(play, host, league):
    play("Ann Bo"), play("Ann Bo")
    host.adjust("Bo", "2")
    chart = league_table.race(league, league_table.standings(league))
    ann, bo = (line.points.split() for line in chart.lines)
    assert (ann[1] == bo[1], ann[2] == bo[2]) == (False, True)


def test_a_night_in_play_can_be_added(play, host, league, make_night):
    play("Ann Bo Gus")
    tonight = make_night("Ann Bo Gus Di", seed=9, league_id=league.pk)
    host.send(night=tonight.pk, times="1,5")
    host.send(guest=pk("Gus"))
    finishes = [Finish(pk(name), place, 0, 0, 0, 0) for name, place in (("Di", 3), ("Gus", 4))]
    scores = league_table.provisional_scores(tonight.tournament, finishes, field=4)
    assert table(provisional=scores) == {"Ann": 3, "Di": 3, "Bo": 2}


class TestAFormula:
    def test_it_is_previewed(self, director):
        def preview(**typed):
            return words(director.get("/leagues/preview", typed))

        shown = preview(expression="buy_in / place", sample_players="3", sample_buy_in="12,50")
        assert "1st 12.5 2nd 6.25 3rd 4.167 This" in shown
        assert 'unknown name, "n"' in preview(expression="n - place")
        assert "divides by zero for 9th place" in preview(expression="1 / (players - place)")
        assert "the most is 1,000" in preview(expression="1", sample_players="5000")

    @pytest.mark.parametrize("text", ["", "entrants", "1/0", "9^9^9"])
    def test_one_that_fails_is_not_saved(self, host, text):
        assert "The formula" in words(host.formula(text))
        assert League.objects.get().formula == "linear"

    def test_one_that_is_not_chosen_is_not_checked(self, host):
        host.rules(expression="half typed (", attendance="1")
        assert League.objects.get().attendance == 1_000

    def test_a_night_that_it_cannot_score_finishes_with_a_warning(
        self, play, host, director, client
    ):
        host.formula("20 * buy_in / spent / place")
        play("Ann Bo")
        free = play("Bo Ann", buy_in=0, name="Freeroll")
        assert free.tournament.finished_at
        assert table() == {"Ann": 20, "Bo": 10}
        assert "nobody has points for them. Freeroll" in words(client.get("/league/FRI"))
        reason = "divides by zero for 1st place, where buy_in is 0 and spent is 0."
        assert reason in words(director.get("/league/FRI"))
        for path in ("/league/FRI.csv", f"/t/{free.code}/results"):
            assert "could not score" in client.get(path).text
        assert client.get(f"/t/{free.code}/results.csv").text.count("Not scored") == 2
        assert "1 night could not be scored" in client.get(f"/t/{free.code}/scene/league").text
        host.rules(name="Renamed")
        assert League.objects.get().name == "Renamed"

        host.formula("IF(spent > 0, 20 * buy_in / spent, 4) / place")
        assert table() == {"Ann": 22, "Bo": 14}
        assert "could not score" not in client.get("/league/FRI").text

    def test_points_may_be_negative_and_follow_a_correction(self, play, host, director):
        host.formula("prize - spent")
        night = play("Ann Bo", buy_in=500, currency="JPY")
        assert table() == {"Ann": 500, "Bo": -500}
        assert "-500" in words(director.get(f"/t/{night.code}/results"))
        host.send(night=night.pk, times="2")
        swap = {"first": night.entry("Ann").pk, "second": night.entry("Bo").pk, "reason": "Mixed"}
        opened(director, f"/t/{night.code}/results/correct")(**swap)
        assert table() == {"Bo": 1000, "Ann": -1000}

    def test_players_who_tie_score_alike(self, make_night, host, league):
        host.formula("12 / place")
        night = make_night("Ann Bo Cy Di Ed Flo", league_id=league.pk, table_size=3)
        night.do("start_hand_for_hand")
        for name in ("Ann", "Flo"):  # They are at different tables, and go out in one round.
            night.do("bust", name)
        night.do("end_hand_for_hand")
        for name in ("Bo", "Cy", "Di"):
            night.do("bust", name)
        assert table() == {"Ed": 12, "Di": 6, "Cy": 4, "Bo": 3, "Ann": 2.4, "Flo": 2.4}

    def test_a_bust_asks_who_did_it_only_if_knockouts_score(self, make_night, host, league):
        night = make_night(league_id=league.pk)
        host.formula("players - place")
        assert not bounties.knockouts_count(night.tournament)
        host.formula("players - place + Knockouts")
        assert bounties.knockouts_count(night.tournament)


class TestExceptions:
    def test_each_can_be_removed(self, play, host):
        night = play("Ann Gus Bo")
        host.send(night=night.pk, times="3"), host.send(guest=pk("Gus")), host.adjust("Bo", "−4")
        assert table() == {"Ann": 9, "Bo": -1}
        adjustment = Adjustment.objects.get().pk
        for row in (f"multiplier-{night.pk}", f"guest-{pk('Gus')}", f"adjustment-{adjustment}") * 2:
            assert host.send(remove=row).status_code == 200
        assert table() == {"Ann": 3, "Gus": 2, "Bo": 1}

    def test_bad_input_changes_nothing(self, play, host):
        night, other = play("Ann Gus"), play("Ann Gus", league_id=None)
        host.send(guest=pk("Gus"))
        assert "above 0" in words(host.send(night=night.pk, times="0"))
        assert "not one of the choices" in words(host.send(night=other.pk, times="2"))
        assert "Gus is a guest" in words(host.adjust("Gus", "1"))
        assert "how many points" in words(host.adjust("Ann", "0"))
        assert "This is blank" in words(host.adjust("Ann", "1", reason=""))
        assert table() == {"Ann": 2}

    def test_an_adjustment_is_made_once_unless_it_is_confirmed(self, play, director):
        play("Ann Bo")
        mine, theirs = opened(director, PAGE), opened(director, PAGE)
        typed = {"player": pk("Bo"), "points": "5", "reason": "Hosted"}
        mine(**typed), mine(**typed)
        assert "changed since you opened this page" in words(theirs(**typed))
        assert table()["Bo"] == 6

    def test_a_multiplier_is_not_copied_and_stays_in_its_league(self, play, host, director, league):
        night = play("Ann Bo")
        host.send(night=night.pk, times="2")
        next_night_button(director, league)()
        assert newest().pk != night.pk
        assert league_table.multipliers(league) == {night.pk: 2_000}
        host.rules(nights=[])
        opened(director, "/leagues/new")(name="Other", nights=[night.pk])
        assert scored(night) == {"Ann": 2, "Bo": 1}

    def test_a_next_season_keeps_the_rules_and_guests_but_no_points(self, play, host, director):
        play("Ann Gus")
        host.formula("7", least_nights=4), host.send(guest=pk("Gus")), host.adjust("Ann", "1")
        opened(director, "/league/FRI/next-season")()
        new = League.objects.get(name="Friday 2027")
        assert (new.expression, new.least_nights, league_table.standings(new)) == ("7", 4, [])
        assert scored(play("Gus Ann", league_id=new.pk)) == {"Gus": 0, "Ann": 7}

    def test_they_are_backed_up_and_go_with_the_league(
        self, play, host, director, settings, tmp_path
    ):
        settings.DATA_DIR, night = tmp_path, play("Ann Gus Bo")
        host.send(night=night.pk, times="2"), host.send(guest=pk("Gus")), host.adjust("Bo", "1")
        backup = backup_files.keep("night")
        opened(director, "/league/FRI/delete")()
        assert not any(m.objects.exists() for m in (League, Multiplier, Adjustment, NonScorer))
        assert night.places() == {"Ann": 1, "Gus": 2, "Bo": 3}
        backup_files.restore(backup)
        assert table() == {"Ann": 6, "Bo": 3}

    def test_a_players_only_night_can_be_deleted(self, play, host, settings, tmp_path):
        settings.DATA_DIR, night = tmp_path, play("Ann Bo")
        host.adjust("Bo", "1"), host.send(guest=pk("Ann"))
        deletion.delete(night.tournament)
        assert table() == {}


class TestPlayers:
    def test_adjustments_follow_a_merge_and_a_split(self, play, host):
        play("Ann Bo"), play("Annie Bo")
        host.adjust("Annie", "10")
        host.merge("Annie", "Ann")
        host.adjust("Ann", "100")
        assert table() == {"Ann": 114, "Bo": 2}
        host.split("Annie", "Ann")
        assert table() == {"Ann": 102, "Annie": 12, "Bo": 2}

    def test_a_guest_and_a_member_are_not_merged(self, play, host):
        play("Ann Bo"), play("Annie Bo")
        host.send(guest=pk("Annie"))
        for pair in (("Annie", "Ann"), ("Ann", "Annie")):
            assert "Annie is a guest in Friday 2026, and Ann scores" in words(host.merge(*pair))

    def test_a_guest_stays_one_through_a_merge_and_a_split(self, play, host):
        play("Ann Bo", league_id=None), play("Annie Bo")
        host.send(guest=pk("Annie"))
        host.merge("Annie", "Ann")
        assert table() == {"Bo": 1}
        host.split("Annie", "Ann")
        assert list(NonScorer.objects.values_list("player__name", flat=True)) == ["Annie"]

    def test_a_member_who_is_split_from_a_guest_scores_again(self, play, host):
        play("Ann Bo"), play("Annie Bo")
        host.merge("Annie", "Ann"), host.send(guest=pk("Ann")), host.split("Annie", "Ann")
        assert table() == {"Annie": 2, "Bo": 2}

    def test_somebody_who_was_mistaken_for_a_guest_scores(self, play, host):
        night = play("Gus Bo")
        host.send(guest=pk("Gus"))
        night.do("rename", "Gus", name="Gustav", someone_else=True)
        assert table() == {"Gustav": 2, "Bo": 1}

    def test_erasing_removes_reasons_and_keeps_points(self, play, host, director):
        play("Ann Bo"), play("Annie Bo")
        host.adjust("Annie", "10", "Her birthday"), host.adjust("Bo", "1", "Drove annie home")
        host.merge("Annie", "Ann")
        director.post(f"/players/{pk('Ann')}", {"erase": "1"})
        assert sorted(Adjustment.objects.values_list("reason", flat=True)) == ["", "Drove … home"]
        assert list(table().values()) == [14, 3]
