"""The table screen, used through a table's link as its players would."""

import uuid

import pytest
from django.test import Client

from players.money import cash_box
from poker.refusal import Refusal
from screens.live.redraws import Refresher
from screens.live.snapshots import Audience
from tests.pages import words
from tests.plays import DI_BUSTS_CY, confirm, field
from tournaments.models import Tournament


class Screen:
    def __init__(self, night, number=1):
        self.night, self.number, self.client = night, number, Client()
        self.client.get(f"/deal/{night.table(number).dealer_secret}")
        self.path = f"/t/{night.code}/table/{number}/"

    def read(self, page=""):
        return words(self.client.get(self.path + page))

    def tap(self, kind, who=None, **values):
        values |= {"entry": self.night.entry(who).pk} if who else {}
        values = {"revision": self.night.table(self.number).revision} | values
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return words(self.client.post(f"{self.path}do/{kind}", values, headers=headers))

    def switch_on(self):
        assert self.client.post(f"{self.path}screen/on?key=table{self.number}").status_code == 204


@pytest.fixture
def table(night):
    return Screen(night)


@pytest.fixture
def room(make_night):
    """P0 to P5 at table 1, and P6 to P11 at table 2, with no rebuys."""
    night = make_night(field(12), offers={})
    return night, Screen(night), Screen(night, 2)


def console(director, night, tab=""):
    return words(director.get(f"/t/{night.code}/console/{tab}"))


def debts(night):
    unpaid = cash_box.unpaid(night.tournament) if night.tournament.keeps_cash_box else {}
    return {row["name"]: unpaid[player] for row, player in _players(night) if player in unpaid}


def _players(night):
    return [(row, night.entry(row["name"]).player_id) for row in night.state()["entries"]]


def test_it_lists_the_players_without_their_stacks(table):
    assert "1 Ann 2 Bo 3 Cy 4 Di" in table.read()
    assert "1,000" not in table.read()


def test_a_bust_is_shown_as_the_table_s_on_the_console_and_undone_there(director, night, table):
    assert table.tap("bust", "Bo", offer=True) == "Bo is out in 4th Undo"
    assert "Bo is out. Coming back in? Rebuy $20 No, out 4th" in table.read()
    assert "Recorded by table 1 Bo is out in 4th" in console(director, night)
    assert "by table 1" in console(director, night, "log")
    night.do("undo", command=night.tournament.sequence)
    assert night.places() == {}
    assert "Recorded by" not in console(director, night)


def test_a_rebuy_is_owed_until_the_director_marks_it_paid(director, night, table):
    assert table.tap("rebuy_at_table", "Bo", bought=0) == "Bo rebuys Undo"
    assert debts(night) == {"Bo": 20_00}
    assert "Bo owes $20" in console(director, night)
    for page in ("", "screen/more", f"screen/player/{night.entry('Bo').pk}"):
        assert not {"owes", "credit", "paid"} & set(table.read(page).split())
    night.do("pay", "Bo")
    assert debts(night) == {}
    assert "Ask the director to undo it" in table.tap("undo")


def test_undoing_the_only_rebuy_leaves_no_cash_box_behind(night, table):
    table.tap("rebuy_at_table", "Bo")
    table.tap("undo")
    assert cash_box.is_untracked(night.tournament)
    assert night.totals().pool == 80_00


def test_undoing_the_first_rebuy_keeps_the_second_one_owed(night, table):
    table.tap("rebuy_at_table", "Bo")
    first = night.tournament.sequence
    table.tap("rebuy_at_table", "Cy")
    night.do("undo", command=first)
    assert debts(night) == {"Cy": 20_00}


def test_undoing_the_debt_that_opened_the_box_keeps_a_later_rebuy_owed(night, table):
    debt = night.do("owe", "Ann")
    table.tap("rebuy_at_table", "Bo")
    night.undo(debt)
    assert debts(night) == {"Bo": 20_00}


def test_a_rebuy_marks_no_earlier_debt_as_paid(make_night):
    night = make_night()
    night.do("owe", "Ann")
    Screen(night).tap("rebuy_at_table", "Bo")
    assert debts(night) == {"Ann": 20_00, "Bo": 20_00}


def test_a_rebuy_cannot_skip_the_knockout_that_wins_a_bounty(make_night):
    night = make_night(bounty=5_00)
    table = Screen(night)
    assert "Rebuy" not in table.read(f"screen/player/{night.entry('Bo').pk}")
    assert "Say who knocked Bo out first" in table.tap("rebuy_at_table", "Bo")
    assert night.totals().rebuys == 0


def test_a_table_cannot_allow_a_rebuy_that_has_closed(make_night):
    night = make_night(offers={"rebuy": {"offered": True, "until": 1}})
    night.wait(21)
    assert "Only the director can allow it" in Screen(night).tap("rebuy_at_table", "Bo")
    assert cash_box.is_untracked(night.tournament)


def test_the_sheet_warns_that_somebody_has_just_recorded_the_rebuy(night, table):
    sheet = f"screen/player/{night.entry('Bo').pk}"
    night.do("rebuy", "Bo")
    assert "A rebuy has just been recorded for Bo" in table.read(sheet)
    night.wait(4)
    assert "just been recorded" not in table.read(sheet)


def test_the_table_counts_down_a_penalty_in_hands(night, table):
    night.do("penalise", "Bo", rule=1, penalty="2 hands")
    assert "Count a missed hand" in table.read(f"screen/player/{night.entry('Bo').pk}")
    table.tap("miss_hand", "Bo", left=2)
    assert "just been counted" in table.tap("miss_hand", "Bo", left=2)
    assert "2 Bo 1 hand" in table.read()
    table.tap("miss_hand", "Bo", left=1)
    assert "Bo’s penalty is over" in table.read().replace(" ’", "’")
    table.tap("undo")
    assert "2 Bo 1 hand" in table.read()


@pytest.mark.parametrize("kind", ["bust", "rebuy"])
def test_the_director_is_asked_for_three_minutes_after_a_table_s_rebuy(night, table, kind):
    table.tap("rebuy_at_table", "Bo")
    night.wait(2)
    with pytest.raises(Refusal, match="just been done at table 1: “Bo rebuys”"):
        night.do(kind, "Bo", as_of=night.tournament.sequence)
    night.do(kind, "Cy", as_of=night.tournament.sequence)
    night.wait(2)
    night.do(kind, "Bo", as_of=night.tournament.sequence)


def test_a_table_is_asked_once_after_the_director_s_rebuy(night, table):
    night.do("rebuy", "Bo")
    night.wait(2)
    assert "Do it anyway" in table.tap("bust", "Bo", offer=True, as_of=night.tournament.sequence)
    table.tap("bust", "Bo", offer=True, anyway=True)
    assert table.tap("rebuy_at_table", "Bo", as_of=night.tournament.sequence) == "Bo rebuys Undo"


def test_a_table_cannot_reopen_a_night_that_is_being_paid_out(night, table):
    for name in ("Ann", "Bo", "Cy"):
        table.tap("bust", name)
    night.do("open_cash_box")
    assert "Undo" not in table.read("screen/more")
    assert "Ask the director to undo it" in table.tap("undo")
    assert night.tournament.finished_at


def test_a_corrected_bust_is_no_longer_news_or_the_table_s_to_undo(director, night, table):
    table.tap("bust", "Bo", offer=True)
    table.tap("decline", "Bo")
    night.do("correct_bust", "Bo", other=night.entry("Cy").pk)
    assert "Recorded by" not in console(director, night)
    assert "Bo stays out" not in table.read("screen/more")
    assert "has corrected a bust since" in table.tap("undo")


def test_the_director_sees_that_a_table_has_undone_a_bust(director, night, table):
    table.tap("bust", "Bo")
    table.tap("undo")
    assert "Recorded by table 1 Undone: Bo is out in 4th" in console(director, night)


def test_undo_never_takes_back_an_earlier_bust_than_the_one_that_it_named(night, table):
    table.tap("bust", "Ann")
    table.tap("bust", "Bo")
    named = night.tournament.sequence
    night.do("undo", command=named)
    assert "no longer the last thing" in table.tap("undo", command=named)
    assert night.places() == {"Ann": 4}
    assert "Ann is out in 4th Undo" in table.read("screen/more")


def test_each_step_is_undone_in_turn_even_the_last_bust_of_the_night(night, table):
    before = night.chairs()
    for name in ("Ann", "Bo", "Cy"):
        table.tap("bust", name, offer=True)
        table.tap("decline", name)
    assert "The winner Di" in table.read()
    for _ in range(6):
        assert table.tap("undo").startswith("Undone")
    assert (night.chairs(), night.places()) == (before, {})


def test_a_link_acts_on_nobody_at_another_table(room):
    night, one, _ = room
    here, there, before = night.entry("P0").pk, night.entry("P6").pk, night.tournament.sequence
    for kind, values in [
        ("bust", {"entry": there}),
        ("bust", {"entry": here, "by": there}),
        ("bust_many", {"out": f"{here},{there}"}),
        ("decline", {"entry": there}),
        ("miss_hand", {"entry": there, "left": 1}),
        ("rebuy_at_table", {"entry": there}),
    ]:
        assert one.tap(kind, **values) == "That player is no longer at table 1."
    assert "P6" not in one.read(f"screen/player/{there}")
    assert night.tournament.sequence == before


def test_a_closed_table_cannot_undo_a_player_into_the_final_table(room):
    night, _, two = room
    for name in ("P6", "P7", "P8"):
        two.tap("bust", name)
    confirm(night)
    assert "This table is closed" in two.read()
    assert "Ask the director to undo it" in two.tap("undo")
    assert len(night.places()) == 3


def test_the_long_table_names_its_big_blind_and_both_tables_show_the_move(room):
    night, one, two = room
    one.tap("bust", "P0")
    one.tap("bust", "P1")
    assert "Table 1 is short Next big blind moves to table 1, seat 1 Who?" in two.read()
    assert "Who?" not in one.read()
    assert "Nobody needs to move" in one.tap("balance", "P2", to=2, seat=7)
    assert "has been moved already" in two.tap("balance", "P2", to=1, seat=1)
    assert "Look again" in two.tap("balance", "P8", to=1, seat=9)
    assert two.tap("balance", "P8", to=1, seat=1) == "P8 moves to table 1, seat 1 Undo"
    assert all("P8 moves to table 1, seat 1." in screen.read() for screen in (one, two))
    assert "Nobody needs to move" in two.tap("balance", "P9", to=1, seat=2)
    two.tap("undo")
    assert night.chairs()["P8"] == (2, 3)


def test_the_director_sees_who_is_still_playing_hand_for_hand(director, make_night):
    night = make_night(field(4), table_size=2, ladder={"amounts": [40_00, 30_00, 10_00]}, offers={})
    one, two = Screen(night), Screen(night, 2)
    one.switch_on()
    first = night.do("start_hand_for_hand").sequence
    assert "Still playing: table 1 Play on" in console(director, night)
    one.tap("finish_hand", round=first)
    assert "Wait until the director calls the next hand" in one.read()
    assert "Finished: table 1. Ask at table 2" in console(director, night)
    two.switch_on()
    two.tap("finish_hand", round=first)
    assert "Every table has finished" in console(director, night)

    second = night.do("next_hand").sequence
    assert "called the next hand since" in one.tap("finish_hand", round=first)
    assert "Still playing: table 1, table 2" in console(director, night)
    one.tap("bust", "P0")
    one.tap("finish_hand", round=second)
    assert "Still playing: table 2" in console(director, night)  # It could still make this a tie.
    assert two.tap("bust", "P2").startswith("P2 is out in 3rd, tied with P0")


def test_the_console_shows_a_screen_that_is_on_and_does_not_count_it_as_a_tv(director, room):
    night, _, two = room
    two.switch_on()
    shown = console(director, night)
    assert "Table 2 · 6 players · screen on" in shown
    assert (shown.count("screen on"), "sound off" in shown) == (1, False)
    night.wait(2)
    assert "screen on" not in console(director, night)


def test_a_table_that_only_watches_can_call_the_director_and_nothing_else(night, table):
    table.tap("follow_hands")
    Tournament.objects.update(tables_only_watch=True)
    before = night.tournament.sequence
    for kind in ("bust", "rebuy_at_table", "deal", "undo", "follow_hands"):
        assert "set the tables to watch only" in table.tap(kind, "Ann")
    assert night.tournament.sequence == before
    assert "1 Ann 2 Bo" in table.read()
    assert "Tap a player" not in table.read()
    assert "Follow the hands" not in table.read("screen/more")
    split = "help/split?" + "&".join(
        f"p{night.entry(name).pk}-{field}"
        for name, cards in (("Ann", "AhAd"), ("Bo", "KhKd"))
        for field in ("playing=on", "chips=1000", f"cards={cards}")
    )
    assert "Put it on the TV" not in table.read(split)
    Tournament.objects.update(tables_only_watch=False)
    assert "Put it on the TV" in table.read(split)
    Tournament.objects.update(tables_only_watch=True)
    assert table.tap("call_director") == "Table 1 calls the director"


def test_a_table_with_an_open_hand_opens_on_the_dealer_s_screen(night, table):
    def is_dealing():
        return 'id="dealer-screen"' in table.client.get(table.path).text

    table.tap("stop_following")
    night.tap("deal")
    assert is_dealing()
    assert "Hand 1 is not over" in table.tap("stop_following")
    night.play(DI_BUSTS_CY)
    assert is_dealing()
    table.tap("stop_following")
    assert not is_dealing()
    assert table.tap("bust", "Cy") == "Cy is out in 4th, to Di Undo"
    assert "without the screen" in table.tap("reopen_hand")


def test_a_bust_elsewhere_redraws_the_count(room):
    night, _, two = room
    refresher, audience, sent = Refresher(night.pk), Audience("dealer", 1), []
    refresher.refresh({audience: False}, lambda _, snapshot: sent.append(snapshot))
    two.tap("bust", "P6")
    refresher.refresh({audience: True}, lambda _, snapshot: sent.append(snapshot))
    assert [b"11 of 12 left" in snapshot for snapshot in sent] == [False, True]
