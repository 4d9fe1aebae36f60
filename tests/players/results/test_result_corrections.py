"""Correcting finished results gives the money and the points of a night that ended that way."""

from collections import Counter

import pytest

from players import placings
from players.models import Elimination, Result
from players.money import bounties, cash_box
from players.results import knockouts, result_versions
from poker.files.saves import read_save
from poker.refusal import Refusal
from records.importing import tdt_import
from screens.console import money
from tests.endings import Story, answer, asked_about, post_correction, results, settle_up
from tests.nights import Night
from tests.pages import form_fields, words
from tests.plays import LADDER, finish
from tests.saves import REBUY_NIGHT, save
from tournaments.models import League, Tournament

EVERYTHING = ("place", "prize", "bounties", "knockouts", "points", "spend")


@pytest.fixture
def league(db):
    return League.objects.create(name="Fridays", code="FRI", knockout=500)


@pytest.fixture
def correct(director):
    def correct(night, prizes=None, **places):
        assert post_correction(director, night, places, prizes).status_code == 302

    return correct


def knock_out(night, **knockers):
    for victim, knocker in knockers.items():
        night.do("bust", victim, by=[night.entry(knocker).pk])
    return night


def still_to_pay(night):
    lines = money.cash_box_tab(night.tournament, None)["lines"]
    return [(a, b, line.transfer.amount) for line, a, b in lines if not line.paid_by]


@pytest.mark.exhaustive
def test_any_correction_equals_a_night_that_ended_that_way(director, make_night, league):
    done = Counter()
    for seed in range(5, 10):
        story = Story(seed)
        ending = story.ending()
        night = story.play(make_night, ending, league_id=league.pk)
        for _ in range(1 + seed % 3):
            done["settle"] += settle_up(night) if story.rng.random() < 0.7 else 0
            ending = story.ending(instead_of=ending)
            reply = post_correction(director, night, ending.places)
            if reply.status_code == 200:
                done["question"] += 1
                reply = answer(director, night, reply, ending.knockers)
            assert reply.status_code == 302, words(reply)
            done["correct_results"] += 1
        story.seed += 100  # another code, and other seats
        twin = story.play(make_night, ending, league_id=league.pk)
        assert results(night, *EVERYTHING) == results(twin, *EVERYTHING)
        assert not bounties.tally(night.tournament).unclaimed
        done["settle"] += settle_up(night) + settle_up(twin)
        assert cash_box.in_hand(night.tournament) == cash_box.in_hand(twin.tournament)
        done += story.done
    least = {"correct_results": 9, "question": 5, "settle": 40, "bust": 30, "bust_many": 2}
    least |= {"make_deal": 12, "start_hand_for_hand": 1, "final_table": 8, "rebuy": 2}
    assert not Counter(least) - done


class TestMoneyLeftToPlayFor:
    @pytest.fixture
    def night(self, make_night):
        ladder = {"amounts": [140_00, 80_00, 55_00, 25_00]}
        night = finish(make_night("Ann Bob Lee Di Ed", buy_in=60_00, ladder=ladder), "Ed", "Di")
        night.do("pay_all")
        shares = {"Ann": "85.98", "Bob": "77.88", "Lee": "71.14"}
        shares = {str(night.entry(name).pk): share for name, share in shares.items()}
        night.do("make_deal", method="custom", shares=shares, left="40")
        return finish(night, "Lee", "Bob")

    def top(self, night):
        return [results(night, "prize")[name] for name in ("Ann", "Bob", "Lee", "Di")]

    def test_it_goes_to_the_corrected_winner_who_is_paid_by_the_old(self, director, night, correct):
        settle_up(night)
        correct(night, Ann=2, Bob=1)
        assert self.top(night) == [85_98, 117_88, 71_14, 25_00]
        assert still_to_pay(night) == [("Ann", "Bob", 40_00)]
        page = words(director.get(f"/t/{night.code}/results"))
        assert "Bob wins $40 more. Ann wins $40 less." in page
        cash = words(director.get(f"/t/{night.code}/console/cash"))
        assert "won $85.98, has had $125.98 owes $40" in cash

    def test_joint_winners_share_it_until_they_are_parted(self, night, correct):
        correct(night, Bob=1)
        assert self.top(night) == [105_98, 97_88, 71_14, 25_00]
        correct(night, Bob=2)
        assert self.top(night) == [125_98, 77_88, 71_14, 25_00]

    def test_it_moves_when_other_prizes_are_typed_too(self, night, correct):
        correct(night, {"Di": 20, "Ed": 5}, Ann=2, Bob=1)
        assert self.top(night) == [85_98, 117_88, 71_14, 20_00]

    def test_it_moves_after_the_shares_have_been_corrected(self, night, correct):
        correct(night, {"Ann": 120, "Bob": 80, "Lee": 75})
        correct(night, Ann=3, Lee=1)
        assert self.top(night) == [80_00, 80_00, 115_00, 25_00]

    def test_a_winner_from_outside_the_deal_gets_it(self, night, correct):
        correct(night, Ann=4, Di=1)
        assert self.top(night) == [85_98, 77_88, 71_14, 65_00]

    def test_a_stored_version_that_left_it_behind_is_put_right(self, night, correct):
        correct(night, Ann=2, Bob=1)
        for name, prize in (("Ann", 125_98), ("Bob", 77_88)):
            Result.objects.filter(entry=night.entry(name), edition__number=2).update(prize=prize)
        correct(night)
        assert self.top(night) == [85_98, 117_88, 71_14, 25_00]


class TestKnockouts:
    @pytest.fixture
    def night(self, make_night, league):
        night = make_night("Lee Mia Cy Di", bounty=5_00, league_id=league.pk)
        return knock_out(night, Di="Lee", Cy="Mia", Mia="Lee")

    def test_the_corrected_winner_takes_the_last_bounty_and_its_points(
        self, director, night, correct
    ):
        first = director.get(f"/t/{night.code}/results.csv?version=1").text
        played = results(night, *EVERYTHING)
        correct(night, Lee=2, Mia=1)
        won = results(night, "bounties", "knockouts", "points")
        assert (won["Mia"], won["Lee"]) == ((15_00, 2, 5_000), (5_00, 1, 3_500))
        assert director.get(f"/t/{night.code}/results.csv?version=1").text == first
        assert "Who gets" not in words(director.get(f"/t/{night.code}/console/money"))
        correct(night, Lee=1, Mia=2)
        assert results(night, *EVERYTHING) == played

    def test_the_page_asks_where_it_could_have_been_either_of_two(self, director, night):
        answer(
            director, night, post_correction(director, night, {"Mia": 3, "Cy": 2}), {"Mia": ["Lee"]}
        )
        assert results(night, "knockouts") == {"Lee": 3, "Mia": 0, "Cy": 0, "Di": 0}
        page = post_correction(director, night, {"Lee": 3, "Mia": 1})
        assert "Who knocked out Lee, who is now 3rd? Mia Cy" in words(page)
        assert result_versions.of(night.tournament).count() == 2
        answer(director, night, page, {"Lee": ["Mia", "Cy"]})
        assert results(night, "bounties") == {"Mia": 12_50, "Cy": 2_50, "Lee": 5_00, "Di": 0}

    def test_an_answer_does_not_hold_for_other_places(self, director, night):
        page = post_correction(director, night, {"Lee": 3, "Cy": 1})
        other_places = form_fields(page.text) | {"form-0-place": 4, "form-3-place": 3}
        again = director.post(f"/t/{night.code}/results/correct", other_places)
        assert "Who knocked out Lee, who is now 4th?" in words(again)

    def test_a_double_tap_on_the_answer_saves_one_version(self, director, night):
        page = post_correction(director, night, {"Lee": 3, "Cy": 1})
        replies = [answer(director, night, page, {"Lee": ["Mia"]}) for _ in range(2)]
        assert [reply.status_code for reply in replies] == [302, 302]
        assert result_versions.of(night.tournament).count() == 2

    def test_joint_winners_keep_their_own_and_parting_them_asks(self, director, night, correct):
        correct(night, Mia=1)
        assert results(night, "bounties") == {"Lee": 10_00, "Mia": 10_00, "Cy": 0, "Di": 0}
        page = post_correction(director, night, {"Mia": 2})
        director.post(f"/t/{night.code}/results/correct", form_fields(page.text))
        assert results(night, "bounties") == {"Lee": 15_00, "Mia": 5_00, "Cy": 0, "Di": 0}

    def test_a_knockout_is_credited_after_a_correction(self, night, correct):
        lee, mia = night.entry("Lee"), night.entry("Mia")
        correct(night, Lee=2, Mia=1)
        with pytest.raises(Refusal, match="Mia won"):
            night.do("credit_knockout", knockout=mia.eliminations.get().pk, by=[lee.pk])
        assert knockouts.last_bust(night.tournament, mia) is None
        for _ in range(2):
            night.do("credit_knockout", knockout=knockouts.last_bust(night.tournament, lee).pk)
        won = results(night, "place", "bounties")
        assert (won["Mia"], won["Lee"]) == ((1, 10_00), (2, 10_00))
        assert result_versions.of(night.tournament).count() == 3

    def test_an_earlier_credit_is_undone_unless_the_correction_rules_that_out(self, night, correct):
        di, mia = night.entry("Di"), night.entry("Mia")
        to_mia = night.do("credit_knockout", knockout=di.eliminations.get().pk, by=[mia.pk])
        to_nobody = night.do("credit_knockout", knockout=mia.eliminations.get().pk)
        correct(night, Lee=2, Mia=1)
        with pytest.raises(Refusal, match="corrected since"):
            night.undo(to_nobody)
        night.undo(to_mia)
        assert results(night, "knockouts") == {"Mia": 1, "Lee": 1, "Cy": 0, "Di": 0}

    def test_a_night_without_knockouts_is_never_asked(self, make_night, correct):
        night = finish(make_night(ladder=LADDER, seed=1), "Di", "Cy", "Bo")
        correct(night, Ann=4, Di=1)
        correct(night, Bo=1)
        correct(night, Bo=2)
        assert set(results(night, "knockouts").values()) == {0}

    def test_leaving_a_deal_asks_about_both_players(self, director, make_night):
        night = knock_out(make_night(bounty=5_00, seed=1), Di="Ann")
        stacks = {str(night.entry(n).pk): chips for n, chips in (("Ann", 9), ("Bo", 8), ("Cy", 7))}
        night.do("make_deal", method="even", stacks=stacks)
        page = post_correction(director, night, {"Cy": 4, "Di": 3})
        assert asked_about(night, page) == ["Cy", "Di"]
        director.post(f"/t/{night.code}/results/correct", form_fields(page.text))
        assert results(night, "bounties") == {"Ann": 10_00, "Bo": 5_00, "Di": 5_00, "Cy": 0}


class TestImportedNights:
    @pytest.fixture
    def night(self, db):
        """Di wins, over Åsa, Cy and Bo."""
        where = {"currency": "USD", "locale": "en", "time_zone": "UTC", "league": None}
        tdt_import.import_save(read_save(save(REBUY_NIGHT, prizes=(50, 25, 10))), **where)
        night, tournament = Night.__new__(Night), Tournament.objects.get()
        night.pk, night.code = tournament.pk, tournament.code
        return night

    def test_a_tie_is_parted_into_the_prizes_that_were_paid(self, night, correct):
        correct(night, Cy=2)
        assert placings.ladder(night.tournament, night.totals()) == [50_00, 17_50, 17_50]
        correct(night, Åsa=3)
        assert results(night, "prize") == {"Di": 50_00, "Cy": 25_00, "Åsa": 10_00, "Bo": 0}

    def test_the_last_knockout_follows_the_winner(self, night, correct):
        correct(night, Åsa=1, Di=2)
        assert results(night, "knockouts") == {"Åsa": 2, "Di": 0, "Bo": 1, "Cy": 0}
        assert Elimination.objects.get(entry=night.entry("Di")).at == night.tournament.finished_at

    def test_the_money_tab_says_that_the_prizes_were_not_the_pool(self, director, night):
        page = words(director.get(f"/t/{night.code}/console/money"))
        assert "Prize pool $90" in page
        assert "Paid in prizes, as imported $85" in page


def test_the_text_for_a_chat_names_its_version(client, make_night, correct):
    night = finish(make_night(ladder=LADDER), "Di", "Cy", "Bo")
    url = f"/t/{night.code}/results.txt"
    assert "Version" not in client.get(url).text
    correct(night, Ann=2, Bo=1)
    assert client.get(url).text.splitlines()[2] == "Version 2: Mixed up"
    assert "Version 1, which has been replaced" in client.get(url, {"version": 1}).text
