"""A league's final, from its page to the paid pot.

Three nights of six players each set aside $5 an entry, so the pot is $90. A place scores one point
for each player outlasted, plus one:

    Ann 6+6+5 = 17    Bo 5+4+6 = 15    Cy 4+5+3 = 12
    Di 3+2+4 = 9      Ed 2+3+1 = 6     Flo 1+1+2 = 4
"""

import contextlib
import re
from datetime import date
from random import Random

import pytest
from django.utils import timezone

from floor.planning import formats
from floor.planning.settings_commands import edit_settings
from players import chip_demand, entries, placings
from players.leagues import league_table
from players.models import Adjustment, Guest, Player
from players.money import cash_box
from poker.event.schedules import Antes, preset_schedule
from poker.event.settling import HOST
from poker.refusal import Refusal
from records import deletion, invitation
from records.backups import backup_files
from records.importing import past_nights
from records.importing.past_nights import Finisher
from tests.nights import SETTINGS, Night
from tests.pages import form_fields, words
from tests.players.leagues.pages import newest, next_night_button, opened
from tests.seeds import seeds
from tournaments import house
from tournaments.commands import journal
from tournaments.models import Final, League, Tournament

PAGE = "/league/FRI/final"
WEEKS = ("Ann Bo Cy Di Ed Flo", "Ann Cy Bo Ed Di Flo", "Bo Ann Di Cy Flo Ed")
TOP_THREE = {"places": "3", "reserves": "2"}
# 10,000 times 15, 12, 9 and 6 seventeenths is 8,823.5, 7,058.8, 5,294.1 and 3,529.4.
STACKS = {"Ann": 10_000, "Bo": 8_825, "Cy": 7_050, "Di": 5_300, "Ed": 3_525}


class Existing(Night):
    def __init__(self, tournament, like):
        self.__dict__ |= like.__dict__ | {"pk": tournament.pk, "code": tournament.code}


class Season:
    def __init__(self, director, make_night):
        self.director, self.make_night = director, make_night
        self.league = League.objects.create(name="Fridays", code="FRI")
        self.nights = [self.play(order) for order in WEEKS]

    def play(self, order, **settings):
        usual = {"league_id": self.league.pk, "season_amount": 5_00, "starting_stack": 10_000}
        night = self.make_night(order, **usual | {"offers": {}} | settings)
        for name in order.split()[:0:-1]:
            night.do("bust", name)
        return night

    def form(self, page=PAGE, **rules):
        """The fields as a browser has them, once these rules have redrawn the list."""
        fields = form_fields(self.director.get(page).text) | TOP_THREE | rules
        self.preview = self.director.post(page, fields, headers={"HX-Request": "true"})
        return fields | form_fields(self.preview.text)

    def send(self, fields, page=PAGE):
        return self.director.post(page, fields, follow=True)

    def final(self, page=PAGE, **typed):
        answer = self.send(self.form(page) | typed, page)
        assert Final.objects.exists(), words(answer)
        return Existing(Final.objects.get().tournament, self.nights[0])

    def says(self):
        return words(self.director.get("/league/FRI"))


@pytest.fixture
def season(director, make_night, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Season(director, make_night)


def field(kind, name):
    return f"{kind}-{Player.objects.get(name=name).pk}"


def play_out(final):
    final.do("enter_many", names="Ann\nBo\nCy")
    final.do("start")
    final.do("bust", "Cy")
    return final.do("bust", "Ann")


def edit(night, **settings):
    def perform(context):
        return edit_settings(context, settings=settings)

    return journal.run(night.pk, "edit_settings", perform, origin=night.origin(), request=None)


class TestThePage:
    def test_it_makes_a_free_planned_night_with_the_top_players_and_reserves(self, season, client):
        assert f'href="{PAGE}"' in season.director.get("/league/FRI").text
        assert PAGE not in client.get("/league/FRI").text
        final = season.final(planned_date="2026-03-20", planned_time="19:30")
        night = final.tournament
        replies = dict.fromkeys(("Ann", "Bo", "Cy"), "yes") | dict.fromkeys(("Di", "Ed"), "reserve")
        assert (final.replies(), final.reserves()) == (replies, ["Di", "Ed"])
        assert {name: final.guest(name).stack for name in STACKS} == STACKS
        assert (night.name, night.buy_in, night.season_amount) == ("Fridays final", 0, 0)
        assert f"{night.planned_start:%d %H:%M}" == "20 19:30"
        assert night.schedule == season.nights[0].tournament.schedule

    def test_the_host_can_change_everything(self, season):
        fields = season.form(rule="rank", most="12k", least="6000")
        assert [fields[field("stack", n)] for n in ("Ann", "Bo", "Cy", "Di")] == [
            *("12,000", "9,000", "6,000", "6,000")
        ]
        changes = {field("part", "Flo"): "plays", field("stack", "Flo"): "500"}
        changes |= {field("part", "Ed"): "1", field("part", "Di"): "2"}
        final = season.final(**fields | changes | {"buy_in": "10", "from_pot": "60"})
        assert final.reserves() == ["Ed", "Di"]
        final.do("enter_many", names="Ann\nBo\nCy\nFlo")
        assert final.stacks() == {"Ann": 12_000, "Bo": 9_000, "Cy": 6_000, "Flo": 500}
        assert (final.totals().pool, final.totals().season_cut) == (100_00, 0)

    def test_a_tie_across_the_cut_has_to_be_decided(self, season):
        League.objects.update(formula="table", table=[3_000, 2_000, 1_000])
        season.play("Gus Hal")
        season.play("Hal Gus")  # Each has 5 points, a win, a second place and no knockouts.
        fields = season.form(places="6")
        assert "Gus and Hal are tied" in words(season.preview)
        assert "Choose whether they play" in words(season.send(fields))
        assert not Final.objects.exists()
        season.send(fields | {field("part", "Hal"): "plays", field("part", "Gus"): "1"})
        final = Existing(newest(), season.nights[0])
        assert (final.replies()["Hal"], final.reserves()) == ("yes", ["Gus", "Flo"])

    def test_those_who_have_not_qualified_or_are_erased_are_passed_over(self, season):
        season.play("Ann Cy Di Ed Flo")
        League.objects.update(least_nights=4)
        Player.objects.filter(name="Di").update(erased=True)
        replies = season.final().replies()
        assert replies == {"Ann": "yes", "Cy": "yes", "Ed": "yes", "Flo": "reserve"}

    def test_a_list_that_the_host_has_not_seen_is_shown_first(self, season):
        fields = season.form()
        assert "worked out again" in words(season.send(fields | {"rule": "rank"}))
        flo = Player.objects.get(name="Flo")
        Adjustment.objects.create(
            league=season.league, player=flo, points=20_000, at=timezone.now()
        )
        again = season.send(fields)
        assert "worked out again" in words(again)
        assert not Final.objects.exists()
        season.send(form_fields(again.text))
        assert Existing(newest(), season.nights[0]).reserves() == ["Cy", "Di"]

    @pytest.mark.parametrize(
        ("typed", "message"),
        [
            ({"from_pot": "90.01"}, "The season’s pot has only $90"),
            ({"from_pot": ""}, "This is blank"),
            ({"stack Bo": "0"}, "the least is 1"),
            ({"stack Bo": ""}, "Give them a stack"),
            ({"stack Bo": "8810"}, "cannot make 8,810. Try 8,800"),
            ({"part Ed": "1"}, "Somebody else is the 1st reserve"),
            ({"part Bo": "out", "part Cy": "out"}, "two players or more"),
            ({"places": "many"}, "Players:"),
            ({"least": "20k"}, "more than the leader’s stack"),
            ({"planned_date": "2020-01-01"}, "That day has passed"),
        ],
    )
    def test_bad_input_is_refused(self, season, typed, message):
        typed = {field(*name.split()) if " " in name else name: v for name, v in typed.items()}
        assert message in words(season.send(season.form() | typed))
        assert Tournament.objects.count() == 3

    def test_stacks_suit_the_houses_chips(self, season):
        house.change({"chip_set": [[500, "", None], [1_000, "", None]]})
        final = season.final()
        assert [final.guest(name).stack for name in STACKS] == [10_000, 9_000, 7_000, 5_500, 3_500]

    def test_a_league_of_past_nights_gets_the_standard_levels(self, season):
        season.league.tournaments.update(league=None)
        assert "Play a night first" in words(season.director.get(PAGE, follow=True))
        results = [Finisher(name, place) for place, name in enumerate(WEEKS[0].split(), 1)]
        settings = SETTINGS | {"league_id": season.league.pk, "starting_stack": past_nights.STACK}
        past_nights.add(settings, date(2026, 1, 2), results, season.nights[0].origin())
        night = season.final().tournament
        assert night.schedule == preset_schedule("standard", stack=10_000, antes=Antes.NONE)
        assert (night.from_pot, night.starting_stack) == (0, 6_675)  # 4 points of the leader's 6

    def test_two_directors_make_one_final(self, season):
        first, second = season.form(), season.form(places="4")
        season.send(first)
        assert "has a final already" in words(season.send(second)) + words(season.send(first))
        assert Tournament.objects.count() == 4

    def test_a_pot_in_two_currencies_gets_a_question(self, season):
        season.play("Ann Bo", currency="EUR")
        assert "Play for €10, in EUR Play for $90, in USD" in words(season.director.get(PAGE))
        final = season.final(f"{PAGE}?currency=EUR")
        play_out(final)
        assert (final.tournament.currency, final.totals().pool) == ("EUR", 10_00)
        assert league_table.pot(season.league) == ["$90"]


class TestTheNight:
    def test_each_gets_their_stack_however_they_enter(self, season):
        final, now = season.final(), timezone.now()
        assert chip_demand.expected_chips(final.tournament, final.totals(), now) == 25_875
        assert "8,825 chips" in final.say("check_in", guest=final.guest("Bo").pk)
        assert "Ann gets 10,000 chips" in final.say("enter", name="ann")
        final.do("change_reply", guest=final.guest("Cy").pk, reply="no")
        assert chip_demand.expected_chips(final.tournament, final.totals(), now) == 24_125
        final.do("start")
        arrival = final.do("walk_in", name="Di")
        assert final.stacks() == {"Bo": 8_825, "Ann": 10_000, "Di": 5_300}
        assert final.totals().chips == 24_125
        final.undo(arrival)
        final.do("enter", name="Zed")
        assert (final.stacks()["Zed"], final.totals().chips) == (7_050, 25_875)

    def test_a_merge_keeps_the_stack(self, season):
        final = season.final()
        final.do("invite", name="Eddie", reply="yes", override=True)
        ed, eddie = (Player.objects.get(name=name).pk for name in ("Ed", "Eddie"))
        season.director.post(f"/players/{eddie}", {"into": ed})
        assert final.replies()["Ed"] == "yes"
        final.do("check_in", guest=final.guest("Ed").pk)
        assert final.stacks() == {"Ed": 3_525}

    def test_an_erased_finalists_place_goes_to_a_reserve(self, season):
        final = season.final()
        season.director.post(f"/players/{final.guest('Bo').player_id}", {"erase": "1"})
        assert final.replies() == {"Ann": "yes", "Cy": "yes", "Di": "yes", "Ed": "reserve"}
        assert "5,300 chips" in final.say("check_in", guest=final.guest("Di").pk)

    def test_the_pot_is_not_the_hosts_own_money(self, season):
        final = season.final()
        edit(final, added=10_00, keeps_cash_box=True)
        play_out(final)
        assert [r.prize for r in placings.results(final.tournament) if r.prize] == [100_00]
        assert cash_box.dues(final.tournament)[HOST] == -100_00
        money, cash = (
            words(season.director.get(f"/t/{final.code}/console/{tab}"))
            for tab in ("money", "cash")
        )
        assert "From the season’s pot $90 Added by the host $10" in money
        assert "The host brings the season’s pot $90 The host adds $10" in cash

    def test_its_currency_cannot_change_while_it_pays_the_pot(self, season):
        with pytest.raises(Refusal, match="season's pot is in USD"):
            edit(season.final(), currency="EUR")

    @pytest.mark.parametrize(("tick", "points"), [("", [17, 15, 12]), ("on", [19, 18, 13])])
    def test_it_scores_only_if_asked_and_is_never_copied(self, season, tick, points):
        play_out(season.final(scores_points=tick))
        assert [row.points // 1_000 for row in league_table.standings(season.league)][:3] == points
        assert not any(night.is_final for night in formats.recent())
        opened(season.director, "/league/FRI/next-season")(name="Spring")
        for league in League.objects.all():
            next_night_button(season.director, league)()
            new = newest()
            assert (new.league, new.buy_in, new.season_amount) == (league, 20_00, 5_00)
            assert (new.from_pot, new.is_final, new.starting_stack) == (0, False, 10_000)
            assert "late_entry" not in new.offers


class TestThePot:
    def test_it_is_paid_while_the_final_is_finished(self, season):
        final = season.final(from_pot="80")
        assert "$80 of the season’s pot is to be paid out at Fridays final" in season.says()
        last_bust = play_out(final)
        assert "Paid: $80 of the season’s pot went to the prizes of Fridays final" in season.says()
        assert "Paid: $80" in words(season.director.get("/league/FRI.html"))
        assert league_table.pot(season.league) == ["$10"]
        final.undo(last_bust)
        assert "Paid:" not in season.says()
        assert league_table.pot(season.league) == ["$90"]
        final.do("bust", "Bo")
        deletion.delete(final.tournament)
        assert "Start the final" in season.says()
        assert league_table.pot(season.league) == ["$90"]

    def test_a_bigger_pot_is_announced_and_can_be_paid_out(self, season):
        stale = season.form()
        season.play("Ann Bo")
        assert "pot changed since you opened this page, to $100" in words(season.send(stale))
        final = season.final()
        season.play("Ann Bo Cy")
        news = "set aside $100 when the final’s share was chosen, and that is now $115. The $15"
        assert news in season.says()
        assert news in words(season.director.get(f"/t/{final.code}/console/money"))
        assert "has only $115" in words(opened(season.director, PAGE)(from_pot="116"))
        first, second = opened(season.director, PAGE), opened(season.director, PAGE)
        assert "that is now" not in words(first(from_pot="115"))
        assert "was changed to “115”" in words(second(from_pot="50"))
        assert final.totals().pool == 115_00
        save = opened(season.director, PAGE)
        play_out(final)
        save(from_pot="5")
        assert final.tournament.from_pot == 115_00

    def test_a_smaller_pot_is_announced(self, season):
        play_out(season.final())
        deletion.delete(season.nights[0].tournament)
        assert "that is now $60. The final’s prizes take $30 more than the pot has" in season.says()
        assert league_table.pot(season.league) == []

    def test_deleting_the_league_keeps_the_final_whole(self, season):
        final = season.final()
        assert "Fridays final, is kept" in words(season.director.get("/league/FRI/delete"))
        opened(season.director, "/league/FRI/delete")()
        assert not League.objects.exists()
        play_out(final)
        assert (final.totals().pool, final.totals().chips) == (90_00, 25_875)
        assert "$90" in words(season.director.get(f"/t/{final.code}/console/money"))

    def test_a_backup_has_the_final_and_its_stacks(self, season):
        final = season.final(from_pot="80")
        backup = backup_files.keep("night")
        deletion.delete(final.tournament)
        backup_files.restore(backup)
        play_out(final)
        assert (final.totals().pool, final.totals().chips) == (80_00, 25_875)
        assert league_table.pot(season.league) == ["$10"]


def test_the_cash_box_of_a_free_final_starts_with_nothing_to_collect(season):
    final = season.final()
    play_out(final)
    assert "The cash box: who pays whom" in words(season.director.get(f"/t/{final.code}/console/"))
    page = season.director.get(f"/t/{final.code}/console/cash")
    (kind,) = re.findall(r'data-command="[^"]*do/(\w+)"[^>]*>\s*Start', page.text)
    final.do(kind)
    assert "The host pays Bo" in words(season.director.get(f"/t/{final.code}/console/cash"))


def test_the_tv_shows_the_season_at_a_final_that_scores_no_points(season, client):
    final = season.final()
    final.do("enter_many", names="Ann\nBo\nCy")
    final.do("start")
    assert "Fridays 1 Ann 17 2 Bo 15" in words(client.get(f"/t/{final.code}/scene/league"))
    assert "league" in season.director.get(f"/t/{final.code}/console/tv").context["scenes"]


def test_the_sign_in_sheet_has_the_guests_who_may_come(season):
    final = season.final()
    final.invite("Gus", "no")
    final.invite("Al", "maybe")
    final.do("check_in", guest=final.guest("Bo").pk)
    sheet = words(season.director.get(f"/t/{final.code}/print/sign-in"))
    assert re.search(r"Signature Al Ann Bo 1, \d+ Cy Di Reserve 1 Ed Reserve 2", sheet)
    assert "Gus" not in sheet


def test_a_check_in_is_undone_during_a_hand_only_if_they_are_not_in_it(season):
    final = season.final()
    ann, _ = (final.do("check_in", guest=final.guest(name).pk) for name in ("Ann", "Bo"))
    final.do("start")
    final.tap("deal")
    late = final.do("check_in", guest=final.guest("Cy").pk)
    with pytest.raises(Refusal, match="Ann"):
        final.undo(ann)
    final.undo(late)
    final.tap("act", verb="fold", player=final.hand().turn)
    assert final.chairs().keys() == {"Ann", "Bo"}
    assert sum(final.stacks().values()) == final.totals().chips == 18_825


@pytest.mark.parametrize("seed", seeds(2))
def test_whatever_is_done_and_undone_a_final_keeps_its_stacks_and_pays_its_pot(season, seed):
    final, rng, done = season.final(buy_in="10"), Random(seed), set()
    for _ in range(70):
        name, last = rng.choice(list(STACKS)), final.tournament.sequence
        live = list(final.stacks_by_id()) or [0]
        door = {"guest": final.guest(name).pk, "override": True, "on_credit": rng.random() < 0.5}
        kind, arguments = rng.choice(
            [
                *[("check_in", door)] * 3,
                *[("bust", {"entry": rng.choice(live)})] * 2,
                ("invite", {"name": name, "reply": rng.choice(["yes", "no"])}),
                (rng.choice(["start", "pay_all"]), {}),
                *[("undo", {"command": last - rng.randrange(3)})] * 2,
            ]
        )
        with contextlib.suppress(Refusal):
            done.add(final.do(kind, **arguments).kind)
        night, totals = final.tournament, final.totals()
        here = [entry.name for entry in entries.field(night)]
        assert totals.chips == sum(STACKS[name] for name in here)
        assert totals.pool == 90_00 + 10_00 * len(here)
        assert league_table.pot(season.league) == ([] if night.finished_at else ["$90"])
        if night.finished_at:
            assert sum(row.prize for row in placings.current(night)) == totals.pool
            assert cash_box.dues(night)[HOST] == -90_00
    assert done >= {"check_in", "bust", "undo"}


def test_the_invitation_gives_each_stack_if_they_differ(season):
    final = season.final()
    final.do("check_in", guest=final.guest("Bo").pk)
    final.invite("Ed", "no")
    assert invitation.as_text(final.tournament, "").splitlines()[2:4] == [
        "Buy-in: free",
        "Starting stacks: Ann 10,000; Bo 8,825; Cy 7,050; Di 5,300",
    ]
    Guest.objects.update(stack=None)
    final.do("set_starting_stack", "Bo")
    assert "Buy-in: free, for 7,050 chips" in invitation.as_text(final.tournament, "")
