"""The place and prize that a message gave are what is stored, until a later one says otherwise."""

import re
from collections import Counter
from decimal import Decimal
from random import Random
from urllib.parse import urlencode

import pytest

from floor import log_sentences
from players import placings
from tests.pages import form_fields, words
from tests.plays import RUN_OUT, confirm, field, finish
from tests.random_steps import OFFERS, Chooser

_PLACED = re.compile(r"(\w+) is (out in|now) (\d+)\w\w([^$]*)(?:\$([\d.]+))?")
_COUNTED = re.compile(
    r"(\d+) (?:other )?players? who went out(?: will finish (\d+) places? (\w+))?"
)


def stored(night):
    rows = placings.current(night.tournament)
    return {row.entry.name: (row.place, row.prize) for row in rows if row.place}


def listen(told, message, actual):
    """Keep `told` as somebody would who believed every message."""
    named = set()
    for sentence in message.split(". "):
        found = _PLACED.match(sentence.removeprefix("Undone: "))
        # An undo repeats the words of what it takes back.
        if found and (found[2] == "now" or not message.startswith("Undone")):
            told[found[1]] = (int(found[3]), int(Decimal(found[5] or 0) * 100))
            named.add(found[1])
    for name in told.keys() - actual.keys():
        del told[name]
    if counted := _COUNTED.search(message):
        others = [name for name in told.keys() - named if told[name] != actual[name]]
        if counted[2]:
            down = int(counted[2]) * (1 if counted[3] == "lower" else -1)
            assert len(others) == int(counted[1]), message
            told |= {name: (told[name][0] + down, told[name][1]) for name in others}
        else:
            assert len(others) <= int(counted[1]), message
            told |= {name: actual[name] for name in others}


def play_a_night(make_night, seed):
    night = make_night(field(12), table_size=4, seed=seed, bounty=5_00, offers=OFFERS)
    for table in (1, 2, 3):
        night.do("edit_table", table=table, seats=10)
    rng, told, checked = Random(seed), {}, 0
    choose = Chooser(night, rng)

    def undo():
        return "undo", {"command": night.tournament.sequence - rng.randrange(4)}

    def correct():
        wrong, right = rng.choice(choose.out()), rng.choice(choose.playing())
        return "correct_bust", {"entry": wrong, "other": right}

    steps = (
        *[choose.bust] * 8,
        *[choose.bust_two, choose.by_hands, undo] * 2,
        *(choose.rebuy, choose.add_on, choose.re_enter, choose.enter, choose.reorder, correct),
        *(choose.break_table, choose.pay_bubble),
    )
    for _ in range(70):
        dealing = [choose.deal] * 8 * (len(choose.playing()) < 6 and not night.tournament.deals)
        if taken := choose.attempt(*steps, *dealing):
            message, actual = log_sentences.sentence(taken[1]), stored(night)
            listen(told, message, actual)
            assert told == {name: actual[name] for name in told}, message
            checked += len(told)
        if night.tournament.finished_at:
            break
    return choose.accepted, checked


@pytest.mark.exhaustive
def test_every_change_of_a_place_or_a_prize_is_announced(make_night):
    accepted, checked = Counter(), 0
    for seed in range(8):
        kinds, figures = play_a_night(make_night, seed)
        accepted, checked = accepted + kinds, checked + figures
    wanted = ("bust", "bust_many", "next_hand", "rebuy", "enter", "undo", "correct_bust")
    assert min(accepted[kind] for kind in (*wanted, "break_table", "make_deal")) >= 3, accepted
    assert accepted.total() > 200
    assert checked > 600


class TestTheBubble:
    @pytest.fixture
    def night(self, make_night):
        """Five are paid, and six are left: Pam, Quin and Ray at table 1, and Ned at table 2."""
        first, second = "Pam Quin Ray A B C D E F G", "Ned Sal Tim H I J K L M N"
        ladder = {"amounts": [160_00, 110_00, 70_00, 40_00, 20_00]}
        night = make_night(f"{first} {second}", table_size=10, ladder=ladder)
        finish(night, *"ABCDEFGHIJKLMN").do("start_hand_for_hand")
        return night

    @pytest.mark.parametrize(
        "reseat",
        [
            confirm,
            lambda night: night.do("break_table", table=2),
            lambda night: night.do("move", "Ray", table=2),
            lambda night: night.do("swap", "Ray", other=night.entry("Sal").pk),
        ],
    )
    def test_a_bust_after_players_have_changed_tables_is_in_a_later_hand(self, night, reseat):
        assert night.say("bust", "Ned") == "Ned is out in 6th"
        reseat(night)
        assert night.say("bust", "Quin") == "Quin is out in 5th, with a prize of $20"
        assert (stored(night)["Ned"], stored(night)["Quin"]) == ((6, 0), (5, 20_00))

    def test_a_move_before_the_hand_leaves_a_tie_a_tie(self, night):
        night.do("swap", "Ray", other=night.entry("Sal").pk)
        night.do("bust", "Ned")
        assert night.say("bust", "Quin") == (
            "Quin is out in 5th, tied with Ned, with a prize of $10. "
            "Ned is now 5th, with a prize of $10"
        )

    def test_a_hand_that_was_under_way_during_a_move_still_ties(self, night):
        night.tap("deal")
        night.do("bust", "Ned")
        night.do("move", "Sal", table=1)
        night.play(f"Pam raise 1000, Quin call, Ray fold, Pam show AhAd, Quin show KhKd, {RUN_OUT}")
        night.tap("knock_out")
        assert stored(night)["Ned"] == stored(night)["Quin"] == (5, 10_00)

    def test_a_hand_that_is_dealt_after_the_draw_does_not(self, night):
        night.do("bust", "Ned")
        night.do("break_table", table=2)
        night.tap("deal")
        while (turn := night.hand().turn) is not None:
            name = night.hand().setup.names[turn]
            move = "fold" if name not in ("Pam", "Quin") else "raise 1000"
            night.play(f"{name} {'call' if move != 'fold' and night.hand().level > 50 else move}")
        night.play(f"Pam show AhAd, Quin show KhKd, {RUN_OUT}")
        night.tap("knock_out")
        assert (stored(night)["Ned"], stored(night)["Quin"]) == ((6, 0), (5, 20_00))

    @pytest.mark.parametrize("drawn", [False, True])
    def test_a_corrected_bust_is_at_the_right_players_table(self, night, drawn):
        finish(night, "Pam", "Quin")
        if drawn:
            confirm(night)
        said = night.say("correct_bust", "Pam", other=night.entry("Ned").pk)
        assert said.startswith("Ned is out in 5th, tied with Quin, with a prize of $10")
        assert stored(night)["Ned"] == stored(night)["Quin"] == (5, 10_00)

    def test_a_known_stack_does_not_outrank_later_busts_at_the_final_table(self, night):
        night.do("bust", "Ned")
        confirm(night)
        for name, chips in (("Pam", 900), ("Quin", 400)):
            night.do("bust_many", out=[pk := night.entry(name).pk], stacks={str(pk): chips})
        finish(night, "Ray", "Sal")
        assert [night.places()[name] for name in ("Pam", "Quin", "Ray", "Sal")] == [5, 4, 3, 2]

    def test_nor_one_whose_stack_nobody_entered(self, night):
        night.do("bust_many", out=[pam := night.entry("Pam").pk], stacks={str(pam): 900})
        assert night.say("bust", "Quin") == "Quin is out in 5th, with a prize of $20"

    def split(self, director, night, loser, chips, winner, table):
        """Gives the answer's words, and those of the page that follows its button."""
        asked = {"board": "2c7d9hJs3c"}
        for name, cards, state in ((loser, "KhKd", "all_in"), (winner, "AhAd", "covers")):
            row = {"playing": "on", "chips": chips, "cards": cards, "state": state}
            asked |= {f"p{night.entry(name).pk}-{key}": value for key, value in row.items()}
        address = f"/t/{night.code}/table/{table}/help/split?{urlencode(asked)}"
        page = director.get(address)
        return words(page), words(director.post(address, form_fields(page.text), follow=True))

    def test_a_second_all_in_at_a_table_is_a_later_hand(self, night, director):
        assert "6th place" in self.split(director, night, "Pam", 900, "Ray", 1)[0]
        assert "5th place" in self.split(director, night, "Quin", 400, "Ray", 1)[0]
        assert (stored(night)["Pam"], stored(night)["Quin"]) == ((6, 0), (5, 20_00))

    def test_that_moves_the_other_table_on_too(self, night, director):
        self.split(director, night, "Pam", 900, "Ray", 1)
        self.split(director, night, "Quin", 400, "Ray", 1)
        night.do("bust", "Ned")
        assert [night.places()[name] for name in ("Pam", "Quin", "Ned")] == [6, 4, 4]

    def test_an_all_in_that_ties_says_so(self, night, director):
        night.do("bust", "Ned")
        _, recorded = self.split(director, night, "Pam", 900, "Ray", 1)
        assert "tied with Ned, with a prize of $10. Ned is now 5th" in recorded

    def test_a_hand_that_was_over_before_the_announcement_is_an_earlier_one(self, night):
        night.do("end_hand_for_hand")
        night.tap("deal")
        night.play(f"Pam raise 1000, Quin call, Ray fold, Pam show AhAd, Quin show KhKd, {RUN_OUT}")
        night.do("start_hand_for_hand")
        night.tap("knock_out")
        night.do("bust", "Ned")
        assert (stored(night)["Quin"], stored(night)["Ned"]) == ((6, 0), (5, 20_00))

    def test_a_table_that_is_closed_shows_where_its_players_went(self, night, director):
        night.tap("deal", table=2)
        night.play("Ned fold, Sal fold", table=2)
        confirm(night)
        assert "This table is closed" in words(director.get(f"/t/{night.code}/table/2/"))

    def test_its_undo_parts_them_again(self, night):
        before = stored(finish(night, "Pam", "Quin"))
        night.undo(night.do("correct_bust", "Pam", other=night.entry("Ned").pk))
        assert stored(night) == before


def test_stacks_that_are_set_to_nothing_go_out_one_by_one(make_night, director):
    night = make_night("A B C D E")
    night.tap("deal")
    night.play("D fold, E fold, A fold, B fold")
    for name, place in zip("ABCD", ("5th", "4th", "3rd", "2nd"), strict=True):
        night.tap("set_stack", name, chips=0)
        shown = words(director.get(f"/t/{night.code}/table/1/"))
        assert f"{name} has no chips left: {place} place" in shown
        assert log_sentences.sentence(night.tap("knock_out")).startswith(
            f"{name} is out in {place}"
        )
    assert night.places() == {"A": 5, "B": 4, "C": 3, "D": 2, "E": 1}


def test_chips_that_are_lost_after_a_rebuy_were_not_lost_in_the_last_followed_hand(make_night):
    night = make_night("A B C D E", bounty=5_00)
    night.tap("deal")
    night.play("D raise 1000, E call, A call, B fold, C fold")
    night.play(f"D show AhAd, E show KhKd, A show QhQd, {RUN_OUT}")
    night.tap("rebuy_at_table", "A")
    night.tap("knock_out")
    night.do("bust", "B")
    night.tap("set_stack", "A", chips=0)
    assert log_sentences.sentence(night.tap("knock_out")) == "A is out in 3rd"
    assert night.places() == {"E": 5, "B": 4, "A": 3}


def test_a_late_entry_says_what_it_does_to_those_who_are_out(make_night):
    night = finish(make_night(field(9)), "P0")
    assert night.say("enter", name="Eve").endswith(". P0 is now 10th")
    finish(night, "P1", "P2", "P3")
    said = night.say("enter", name="Flo")
    assert said.endswith(". 4 players who went out will finish 1 place lower")


def test_an_undone_rebuy_gives_the_place_again(night):
    night.do("bust", "Ann")
    rebuy = night.do("rebuy", "Ann")
    night.do("enter", name="Eve")
    assert log_sentences.sentence(night.undo(rebuy)).endswith(". Ann is now 5th")


def test_a_disqualification_gives_the_place(night):
    said = night.say("penalise", "Bo", rule=5, penalty="dq")
    assert said == "Bo is disqualified for rule 5, and 1,000 chips leave play. Bo is out in 4th"
