import pytest

from players.models import Elimination
from poker.event.schedules import Period
from poker.hand.limits import options
from poker.refusal import Refusal
from tables.hands import stored_hands
from tests.plays import DI_BUSTS_CY, RUN_OUT, bets


def test_a_misdeal_is_dealt_again_with_the_same_button_players_and_blinds(night):
    night.tap("deal")
    setup = night.hand().setup
    night.play("Di call")
    night.wait(25)
    night.do("enter", name="Eve")
    night.tap("misdeal")
    assert (night.hand().setup, bets(night)) == (setup, {"Bo": 25, "Cy": 50})
    night.tap("undo")
    assert bets(night)["Di"] == 50


@pytest.mark.parametrize("script", ["Di call, Ann fold", "Di fold, Ann fold, Bo call"])
def test_after_substantial_action_there_is_no_misdeal(night, script):
    night.tap("deal")
    night.play(script)
    with pytest.raises(Refusal, match="substantial action"):
        night.tap("misdeal")


def test_a_shuffle_begun_before_the_level_changed_plays_the_old_blinds(night):
    night.wait(20)
    night.tap("deal", old_blinds=True)
    assert bets(night) == {"Bo": 25, "Cy": 50}


class TestReopening:
    @pytest.fixture(autouse=True)
    def _cy_is_out(self, night):
        night.tap("deal")
        night.play(DI_BUSTS_CY)
        night.tap("knock_out")

    def test_the_knockout_is_credited(self, night):
        assert [entry.name for entry in Elimination.objects.get().by.all()] == ["Di"]

    def test_a_misread_showdown_is_entered_again_even_after_the_next_deal(self, night):
        night.tap("deal")
        night.play("Ann fold")
        night.tap("reopen_hand")
        assert night.places() == {}
        night.play(f"Di show KhKd, Cy show AhAd, {RUN_OUT}")
        assert night.stacks() == {"Ann": 1_000, "Bo": 975, "Cy": 2_025, "Di": 0}

    def test_not_once_the_next_hand_has_substantial_action(self, night):
        night.tap("deal")
        night.play("Ann call, Bo call")
        with pytest.raises(Refusal, match="the last one stands"):
            night.tap("reopen_hand")

    def test_a_reopening_that_cannot_finish_changes_nothing(self, night):
        night.do("move", "Bo", table=1, seat=9)
        with pytest.raises(Refusal, match="Bo has left the seat"):
            night.tap("reopen_hand")
        assert night.places() == {"Cy": 4}


def test_overrules_are_logged_and_ordinary_actions_are_not(night, director):
    night.tap("deal")
    night.play("Di overruled raise 75, Ann call, amend 100, Bo kill")
    log = [words for _, words in director.get(f"/t/{night.code}/console/log").context["log"]]
    assert log[:4] == [
        "Bo's hand is killed in hand 1 at table 1, by a ruling",
        "The bet is corrected to 100 in hand 1 at table 1, by a ruling",
        "Di makes it 75 in hand 1 at table 1, by a ruling",
        "Shuffle up and deal",
    ]


def test_an_early_action_is_stored_and_undone_like_any_other(night):
    night.tap("deal")
    before = night.hand()
    night.play("Ann early raise 200, Di call")
    assert bets(night)["Ann"] == 200
    night.tap("undo")
    night.tap("undo")
    assert night.hand() == before


@pytest.mark.parametrize(("left", "capped"), [(3, True), (2, False)])
def test_a_setting_lifts_the_cap_with_two_in_the_tournament(make_night, director, left, capped):
    night = make_night("Ann Bo Cy", game="fixed_limit", schedule=[Period(20, 5, 10, 0, (10, 20))])
    settings = {"key": "k", "seconds_to_act": 30, "bet_cap": 2, "cap_lifts": "tournament"}
    director.post(f"/t/{night.code}/console/dealing", settings)
    if left == 2:
        night.do("bust", "Cy")
    night.tap("deal")
    night.play("Ann raise 20")
    assert bool(options(night.hand()).closed) == capped


def test_a_settled_hand_is_read_without_the_rules(night, director, monkeypatch):
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    monkeypatch.delattr("poker.hand.play.replay")
    assert stored_hands.outcome(stored_hands.dealt(night.table()).get()).stacks == [
        975,
        0,
        2_025,
        1_000,
    ]
    assert "Di wins" in director.get(f"/t/{night.code}/table/1/").text


def test_reopening_never_takes_back_a_rebuy_unasked(night):
    night.tap("deal")
    night.play(DI_BUSTS_CY)
    night.tap("rebuy_at_table", "Cy")
    with pytest.raises(Refusal, match="a rebuy or a corrected stack"):
        night.tap("reopen_hand")


@pytest.mark.parametrize("kind", ["set_stack", "report", "rebuy_at_table"])
def test_an_entry_too_big_for_the_database_is_not_at_the_table(night, kind):
    with pytest.raises(Refusal, match="no longer at table 1"):
        night.tap(kind, entry=10**30, chips=500, rule=1)
