"""Add-ons for a list of players, and for a player who went out in the last hand before a break."""

import uuid

import pytest

from floor import dispatch, log_sentences
from floor.planning import formats
from players import placings
from players.money import cash_box
from poker.event.offers import Sale
from poker.event.settling import BOX
from poker.refusal import Refusal
from tests.consoles import Person
from tests.floor.entries.test_extra_chips import change
from tests.floor.entries.test_rebuys import refused
from tests.pages import words
from tests.plays import finish
from tournaments.commands.journal import Origin

OFFERS = {
    "rebuy": {"offered": True},
    "add_on": {"offered": True, "price": 10_00, "chips": 5_000, "limit": 1, "until": 2},
}


@pytest.fixture
def night(make_night):
    """Its break runs from the 40th minute to the 50th."""
    return make_night("Ann Bo Cy Di Ed", offers=OFFERS)


def ids(night, names):
    return [night.entry(name).pk for name in names.split()]


def sell(night, names, **arguments):
    return night.do("add_on_many", entries=ids(night, names), **arguments)


def owed(night):
    balances = cash_box.balances(night.tournament)
    rows = placings.current(night.tournament)
    return {row.entry.name: -n for row in rows if (n := balances[row.entry.player_id])}


class TestAList:
    def test_it_is_one_command_that_is_undone_whole(self, night):
        before = night.state()
        sale = sell(night, "Ann Bo Cy Di Ann")
        assert log_sentences.sentence(sale) == "4 players take an add-on"
        assert night.stacks() == dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 6_000) | {"Ed": 1_000}
        assert (night.totals().pool, night.totals().chips) == (140_00, 25_000)
        night.undo(sale)
        assert night.state() == before

    def test_one_refusal_stops_them_all_and_names_every_reason(self, night):
        sell(night, "Bo Cy")
        everyone = ids(night, "Ann Bo Cy")
        assert refused(night, "Bo has had.*Cy has had", "add_on_many", entries=everyone).remedy
        refused(night, "no entry 999999999", "add_on_many", entries=[everyone[0], 999_999_999])
        refused(night, "Choose the players", "add_on_many", entries=[])
        said = night.say("add_on_many", entries=everyone, override=True)
        assert said == "Ann, Bo and Cy take an add-on, by override"

    def test_it_closes_with_the_break(self, night):
        night.wait(51)
        only_once = r"^Add-ons closed after level 2\.$"
        assert refused(night, only_once, "add_on_many", entries=ids(night, "Ann Bo")).remedy

    def test_it_is_not_undone_in_part(self, night):
        sale = sell(night, "Ann Bo Cy")
        night.do("bust", "Ann")
        refused(night, "Ann has gone out since", "undo", command=sale.sequence)

    def test_before_the_start(self, make_night):
        night = make_night(offers=OFFERS, start=False)
        sale = sell(night, "Ann Bo")
        night.do("add_on", "Cy")
        assert night.stacks() == {"Ann": 6_000, "Bo": 6_000, "Cy": 6_000, "Di": 1_000}
        refused(night, "Bo has bought an add-on", "withdraw", "Bo")
        change(night, starting_stack=2_000)
        assert night.stacks() == {"Ann": 7_000, "Bo": 7_000, "Cy": 7_000, "Di": 2_000}
        night.undo(sale)
        night.do("start")
        assert (night.totals().pool, night.totals().chips) == (90_00, 13_000)

    def test_a_bust_or_a_count_from_a_page_that_had_not_shown_it_is_questioned(self, night):
        as_of = night.tournament.sequence
        sell(night, "Ann Bo")
        refused(night, "Ann and Bo take an add-on", "bust", "Bo", as_of=as_of)
        stacks = {str(night.entry("Ann").pk): 900}
        refused(night, "Ann and Bo take an add-on", "count_chips", stacks=stacks, as_of=as_of)
        assert "Cy is out" in night.say("bust", "Cy", as_of=as_of)


class TestTheCashBox:
    @pytest.fixture
    def night(self, night):
        night.do("pay_all")
        night.do("owe", "Bo")
        night.do("pay", "Cy", amount="4")
        return night

    def test_the_sheet_s_figures_are_what_goes_into_the_box(self, night):
        night.do("add_on", "Ed")
        host = Person(night)
        page = host.client.get(f"{host.console}add-ons")
        assert "Ann Bo on credit Cy Di Ed on credit Has one" in words(page)
        assert [row.amount for row in page.context["groups"][0].rows[:3]] == [10_00, 0, 6_00]
        ticks = {f"add_ons-{entry}": "0" for entry in ids(night, "Ann Bo Cy")}
        reply = host.send("add_on_many", host.look("add-ons", "add_on_many") | ticks)
        assert "Ann, Bo and Cy take an add-on. $16 is paid in cash" in words(reply)
        assert owed(night) == {"Bo": 30_00, "Ed": 10_00}
        assert cash_box.in_hand(night.tournament)[BOX] == 100_00

        night.do("undo", command=night.tournament.sequence)
        assert owed(night) == {"Bo": 20_00, "Cy": -4_00, "Ed": 10_00}

    def test_a_program_s_add_ons_are_owed_and_an_undo_says_what_to_give_back(self, night):
        sale = sell(night, "Ann Di")
        assert owed(night) == {"Ann": 10_00, "Bo": 20_00, "Cy": -4_00, "Di": 10_00}
        night.do("pay_all")
        assert night.say("undo", command=sale.sequence).endswith("$20 is owed back to 2 players")


class TestAfterTheLastHand:
    def test_they_are_back_in_with_only_those_chips(self, make_night):
        night = make_night("Ann Bo Cy Di Ed", offers=OFFERS, bounty=5_00)
        chair = night.chairs()["Cy"]
        night.wait(39)
        night.do("bust", "Cy", by=ids(night, "Ann"))
        night.do("bust", "Di")
        night.wait(8)
        before = night.state()
        assert refused(night, "Cy is out, and an add-on is for those", "add_on", "Cy").remedy

        sale = night.do("add_on", "Cy", override=True)
        assert log_sentences.sentence(sale) == (
            f"Cy takes an add-on, and is back in at table 1, seat {chair.seat}, by override. "
            "Di is now 5th"
        )
        assert (night.stacks()["Cy"], night.totals().chips) == (5_000, 10_000)
        night.undo(sale)
        assert night.state() == before

        night.do("add_on", "Cy", override=True)
        finish(night, "Bo", "Ed", "Ann")
        results = {row.entry.name: row for row in placings.results(night.tournament)}
        cy, ann = results["Cy"], results["Ann"]
        assert (cy.place, cy.rebuys, cy.spend, cy.bounties) == (1, 0, 30_00, 0)
        assert (ann.knockouts, ann.bounties) == (1, 10_00)

    def test_in_a_list_with_a_seat_that_was_being_held(self, night):
        night.wait(41)
        night.do("bust", "Cy", offer=True)
        night.do("pause")
        night.wait(45)
        before, host = night.state(), Person(night)
        assert "Just out, if you allow it Cy" in words(host.client.get(f"{host.console}add-ons"))
        assert refused(night, "Cy is out", "add_on_many", entries=ids(night, "Ann Cy")).remedy
        sale = sell(night, "Ann Cy", override=True)
        assert "Cy is back in" in log_sentences.sentence(sale)
        assert (night.places(), placings.undecided(night.tournament).count()) == ({}, 0)
        night.undo(sale)
        assert (night.state(), placings.undecided(night.tournament).count()) == (before, 1)

    def test_ticking_them_in_the_list_allows_it(self, night):
        host = Person(night)
        stale = host.look("add-ons", "add_on_many")
        night.wait(41)
        night.do("bust", "Cy")
        ticks = {f"add_ons-{night.entry('Cy').pk}": 0}
        assert "Allow it anyway" in words(host.send("add_on_many", stale | ticks))
        toast = host.send("add_on_many", host.look("add-ons", "add_on_many") | ticks)
        assert "Cy takes an add-on. Cy is back in, by override" in words(toast)

    def test_a_player_whose_last_chip_went_in_a_followed_hand(self, night):
        night.tap("deal")
        hand = night.hand()
        order = [hand.setup.names[(hand.turn + i) % 5] for i in range(5)]
        first, second, *others = order
        folds = ", ".join(f"{name} fold" for name in others)
        night.play(f"{first} raise 1000, {second} call, {folds}, {second} kill")
        before = night.state()
        sale = night.do("add_on", second, override=True)
        assert (night.stacks()[second], night.entry(first).knockouts.count()) == (5_000, 1)
        night.undo(sale)
        assert night.state() == before

    @pytest.mark.parametrize("minute", [5, 19, 34])
    def test_not_for_somebody_who_went_out_earlier(self, night, minute):
        night.wait(minute)
        night.do("bust", "Cy")
        night.wait(41 - minute)
        night.do("correct_bust", "Cy", other=night.entry("Di").pk)
        assert refused(night, "Di is out", "add_on", "Di", override=True).remedy is None

    def test_not_after_a_level_that_was_skipped(self, night):
        night.do("bust", "Cy")
        night.do("next_level")
        night.do("next_level")
        assert refused(night, "Cy is out", "add_on", "Cy", override=True).remedy is None

    def test_a_corrected_bust_passes_it_on_but_a_disqualification_never_has_it(self, night):
        night.wait(40)
        night.do("bust", "Cy")
        night.do("correct_bust", "Cy", other=night.entry("Di").pk)
        night.do("penalise", "Ed", rule=1, penalty="disqualification")
        assert "Di takes an add-on, and is back in" in night.say("add_on", "Di", override=True)
        assert refused(night, "Ed is out", "add_on", "Ed", override=True).remedy is None

    def test_a_helper_cannot_allow_it(self, night):
        night.wait(40)
        night.do("bust", "Cy")
        arguments = {"entries": ids(night, "Cy"), "override": True}
        with pytest.raises(Refusal, match="Only the director can allow it"):
            dispatch.submit(
                night.tournament, "add_on_many", arguments, Origin(uuid.uuid4().hex, "helper")
            )


@pytest.mark.parametrize(
    ("terms", "limit"),
    [
        ({}, 1),
        ({"offered": False}, 1),
        ({"offered": True}, None),
        ({"offered": True, "limit": 3}, 3),
    ],
)
def test_a_new_tournament_allows_one_each_unless_its_plan_says_otherwise(make_night, terms, limit):
    night = make_night(offers={"add_on": terms})
    copy = formats.play_again(formats.template_from(night.tournament), night.origin())
    assert night.tournament.offer(Sale.ADD_ON).limit == copy.offer(Sale.ADD_ON).limit == limit
