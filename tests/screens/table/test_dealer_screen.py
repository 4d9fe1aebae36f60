import pytest
from django.utils import timezone

from poker.files.phh import finishing_stacks, read_hands
from poker.refusal import Refusal
from tables.hands import all_in_on_tv
from tests.pages import words
from tests.plays import DI_BUSTS_CY


@pytest.fixture
def screen(director, night):
    night.tap("deal")
    return lambda page="", **query: words(director.get(f"/t/{night.code}/table/1/{page}", query))


def test_the_prompts_of_a_hand(night, screen):
    night.play("Di fold, Ann fold, Bo call")
    assert "The big blind has the option" in screen()
    night.play("Cy check")
    assert "Deal the flop Burn one card first" in screen()
    night.play("deal 2c7d9h, Bo check, Cy check, deal Js, Bo check, Cy check, deal")
    night.play("Bo check, Cy raise 50, Bo call")
    assert "Enter the board" in screen()
    night.play("reveal 3c")
    assert "Cy shows The last to bet or raise shows first" in screen()
    night.play("Cy muck")
    assert "Bo wins Everyone else mucked" in screen()
    assert "Shuffle and cut" in screen()
    assert "Cy · rule 4" in screen()


def test_the_ruling_sheet_reads_chips_as_they_are_typed(screen):
    assert "125 is enough to be a raise. Raise to 125" in screen("ruling", chips="2 x 50 + 25")
    assert "It is Di's turn" in screen("ruling", player=3, said="call")
    assert "is not a figure" in screen("ruling", chips="lots")
    assert "no turn to come" in screen("ruling", player=7, said="call")


def test_an_illegal_amount_comes_back_with_its_ruling(director, night, screen):
    tap = {"verb": "raise", "player": 2, "amount": 80, "revision": night.table().revision}
    answer = director.post(f"/t/{night.code}/table/1/do/act", tap, headers={"Idempotency-Key": "k"})
    assert words(answer) == (
        "Too small. The big blind is 50, so the smallest raise is to 100. "
        "It is half a raise or more, so it must be made up. Raise to 100 Let it stand"
    )


def test_a_breach_is_reported_in_one_tap_and_penalised_in_another(director, night, screen):
    night.tap("act", verb="call", player=2, breach=10)
    assert "Di · rule 10, string bet Tell the director" in screen()
    night.tap("report", "Di", rule=10, revision=0)
    assert "Tell the director" not in screen()

    def is_reported():
        return "Table 1 reports Di: string bet" in words(director.get(f"/t/{night.code}/console/"))

    assert is_reported()
    penalty = night.do("penalise", "Di", rule=10)
    assert not is_reported()
    night.undo(penalty)
    assert is_reported()
    night.do("dismiss_report", report=night.entry("Di").reports.get().pk)
    assert not is_reported()


def test_the_clock_on_a_player_ends_with_their_action(director, night, screen):
    night.tap("call_clock")
    page = director.get(f"/t/{night.code}/table/1/")
    assert page.context["time_up"] == timezone.now().timestamp() * 1000 + 30_000
    assert "Di is on the clock. At zero the hand is dead." in screen()
    night.play("Di fold, Ann fold, Bo call")
    assert "on the clock" not in screen()
    night.tap("call_clock")
    assert "At zero it is a check." in screen()


@pytest.mark.parametrize(("game", "pot_shows"), [("no_limit", False), ("pot_limit", True)])
def test_a_setting_hides_the_stacks_and_outside_pot_limit_the_pot(
    director, make_night, game, pot_shows
):
    night = make_night(game=game, starting_stack=7_777)
    night.tap("deal")
    page = f"/t/{night.code}/table/1/"
    assert "7,777" in words(director.get(page))
    director.post(
        f"/t/{night.code}/console/dealing", {"key": "k", "seconds_to_act": 30, "hide_stacks": "on"}
    )
    shown = words(director.get(page))
    assert ("7,7" in shown, "Pot 75" in shown) == (False, pot_shows)


def test_the_tv_follows_an_all_in_and_never_gets_a_hidden_hand(night, screen):
    def on_tv():
        return all_in_on_tv.on_tv(night.tournament, timezone.now())

    night.play("Di raise 1000, Ann fold, Bo fold, Cy call, Di show AhAd")
    assert "On the TV" not in screen()
    night.play("Cy show KhKd")
    night.tap("show_on_tv")
    night.play("deal 2c7d9h")
    assert (on_tv()["names"], len(on_tv()["board"])) == (["Cy", "Di"], 3)
    night.tap("undo")
    assert on_tv()["board"] == []
    night.play("deal 2c7d9h, deal Js, deal 3c")
    assert on_tv()["reason"] == "A pair of aces beats a pair of kings."
    night.wait(0, 16)
    assert on_tv() is None


def test_hands_are_reviewed_step_by_step_and_exported(director, night, screen):
    night.play(DI_BUSTS_CY)
    night.tap("rebuy_at_table", "Cy")
    night.tap("deal")
    night.play("Ann award")
    assert "1 Di" in screen("hands")
    steps = director.get(f"/t/{night.code}/table/1/hands/1", {"step": 3}).context
    assert (steps["page"][0].words, steps["page"][0].pot) == ("Di raises to 1,000, all in", 1_075)
    assert "The floor awarded it" in screen("hands/2")

    for name in ("hands.phhs", "hands/1.phh"):
        ((_, record),) = read_hands(director.get(f"/t/{night.code}/table/1/{name}").content)
        assert (record["players"][2], finishing_stacks(record)) == ("Di", (975, 0, 2_025, 1_000))
    assert "Hand 2 is left out. PHH cannot hold" in screen("hands.phhs")


def test_news_of_moves_is_brief_reaches_the_host_and_ends_with_the_next_deal(director, make_night):
    night = make_night("A B C D E F G", table_size=6)
    for table in (1, 2):
        night.tap("follow_hands", table=table)
    night.do("bust", "G")
    night.do("break_table", table=2)
    one, two, floor = (f"/t/{night.code}/{page}/" for page in ("table/1", "table/2", "console"))
    seats = " ".join(f"{n} table 1, seat {night.chairs()[n].seat}" for n in "EF")
    for page in (two, floor):
        assert sorted(words(director.get(page)).split("New seats ")[1].split()[:10]) == sorted(
            seats.split()
        )
    assert "E moves to table 1" in words(director.get(one))
    night.wait(seconds=5)
    night.tap("deal")
    while night.hand().turn is not None:
        night.tap("act", verb="fold", player=night.hand().turn)
    assert "moves to" not in words(director.get(one))


def test_a_breach_that_closes_the_round_can_be_reported_before_the_next_cards(night, screen):
    night.play("Di raise 200, Ann fold, Bo fold")
    night.tap("act", verb="call", player=night.hand().turn, breach=10)
    assert "Deal the flop" in screen()
    assert "Tell the director" in screen()


def test_a_stack_is_not_corrected_over_a_sale_that_the_sheet_did_not_show(night):
    night.do("rebuy", "Bo", override=True)
    with pytest.raises(Refusal, match="Bo's stack has just been changed"):
        night.tap("set_stack", "Bo", chips=900, had=1_000)
    night.tap("set_stack", "Bo", chips=1_900, had=2_000)
    assert night.stacks()["Bo"] == 1_900


@pytest.mark.parametrize("page", ["table/1/", "table/1/more", "table/1/help/split", "console/room"])
def test_shortened_names_stay_distinct(director, night, page):
    night.tap("follow_hands")
    night.do("rename", "Ann", name="Christopher Anderson")
    night.do("rename", "Bo", name="Charlotte Anderson")
    shown = words(director.get(f"/t/{night.code}/{page}"))
    assert ("Christopher A." in shown, "Charlotte A." in shown) == (True, True)
    assert "C. Anderson" not in shown
