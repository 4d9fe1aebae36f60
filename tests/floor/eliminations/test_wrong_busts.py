"""Busting the wrong player and correcting it is the same as busting the right one."""

from collections import Counter
from random import Random

import pytest
from django.utils import timezone

from floor import log_sentences
from players import placings
from poker.refusal import Refusal
from screens.console import money
from tests.pages import tap, words
from tests.plays import field, finish
from tests.random_steps import OFFERS, Chooser, take
from tournaments.models import League


def books(night):
    columns = ("place", "prize", "bounties", "spend", "rebuys", "knockouts", "points")
    results = placings.results(night.tournament).values_list("entry__player__name", *columns)
    lines = money.cash_box_tab(night.tournament, timezone.now())["lines"]
    return sorted(results), [(payer, payee, line.transfer.amount) for line, payer, payee in lines]


def play_both(make_night, seed, league):
    """Gives the steps that were accepted, and those among them that preceded a correction."""
    settings = {"table_size": 5, "bounty": 5_00, "offers": OFFERS, "league_id": league.pk}
    right, wrong = (make_night(field(15), seed=seed + n, **settings) for n in (0, 1_000))
    rng, meanwhile = Random(seed), Counter()
    choose = Chooser(right, rng)

    def in_both(*makers):
        for night in (right, wrong):
            night.reseed(right.tournament.sequence)
        if taken := choose.attempt(*makers):
            take(wrong, taken[0])
        return taken and taken[0][0]

    def move():
        name, table = rng.choice(choose.victims()), rng.choice(list(choose.tables()))
        used = {*right.chairs().values(), *wrong.chairs().values()}
        seat = rng.choice([seat for seat in range(6, 11) if (table, seat) not in used])
        return "move", {"entry": name, "table": table, "seat": seat}

    def last_break():
        """An earlier one would draw other seats in the two nights, and so make other ties."""
        return rng.choice([choose.break_table()] * (len(choose.tables()) == 2))

    for table in (1, 2, 3):
        in_both(lambda table=table: ("edit_table", {"table": table, "seats": 10}))
    play = (*[choose.bust] * 3, choose.bust_two, *[choose.by_hands] * 2, move, choose.reorder)
    others = (choose.break_table, choose.rebuy, choose.add_on, choose.enter, choose.deal)
    for _ in range(150):
        if right.tournament.finished_at:
            break
        if len(victims := choose.victims()) < 2 or len(choose.playing()) < 3 or rng.random() < 0.6:
            in_both(*play, *others)
            continue
        out, mistaken = rng.sample(victims, 2)
        choose.spared = {out, mistaken}
        by = [rng.choice(choose.playing())]
        take(right, ("bust", {"entry": out, "by": by}))
        take(wrong, ("bust", {"entry": mistaken, "by": by}))
        for _ in range(rng.randrange(4)):
            if len(choose.playing()) > 2:
                meanwhile[in_both(*play, last_break, last_break)] += 1
        take(wrong, ("correct_bust", {"entry": mistaken, "other": out}))
        choose.spared = set()
        meanwhile["corrections"] += 1
        assert wrong.places() == right.places()

    assert right.tournament.finished_at
    assert books(wrong) == books(right)
    return choose.accepted, meanwhile


@pytest.mark.exhaustive
def test_a_corrected_night_ends_with_the_same_places_money_and_points(make_night):
    league = League.objects.create(name="Fridays", code="FRIDAY", knockout=1_000)
    accepted, meanwhile = Counter(), Counter()
    for seed in range(8):
        steps, between = play_both(make_night, seed, league)
        accepted, meanwhile = accepted + steps, meanwhile + between
    assert meanwhile["corrections"] > 30
    wanted = ("bust", "bust_many", "next_hand", "move", "break_table")
    assert min(meanwhile[kind] for kind in wanted) >= 2, meanwhile
    assert min(accepted[kind] for kind in (*wanted, "make_deal", "rebuy")) >= 2, accepted


def test_a_knockout_that_the_right_player_cannot_have_made_is_questioned(make_night):
    night = make_night("Ann Bo Cy Di Ed", bounty=5_00)
    cy = night.entry("Cy").pk
    night.do("bust", "Bo")
    night.do("bust", "Ed", by=[cy])
    with pytest.raises(Refusal, match="Cy is on record as knocking out Ed") as asked:
        night.do("correct_bust", "Bo", other=cy, ask=True)
    assert asked.value.remedy.label == "That was Bo too"
    corrected = night.do("correct_bust", "Bo", other=cy)  # A program is told, and not asked.
    assert log_sentences.sentence(corrected).endswith("Bo is credited with knocking out Ed")
    assert [each.name for each in night.entry("Ed").eliminations.get().by.all()] == ["Bo"]
    night.undo(corrected)
    assert [each.name for each in night.entry("Ed").eliminations.get().by.all()] == ["Cy"]


def test_a_player_with_no_rebuys_left_is_not_handed_the_question(make_night):
    night = make_night(offers={"rebuy": {"offered": True, "limit": 1}})
    night.do("rebuy", "Cy")
    night.do("bust", "Bo", offer=True)
    corrected = night.do("correct_bust", "Bo", other=night.entry("Cy").pk)
    assert not placings.undecided(night.tournament).exists()
    assert "Cy" not in night.chairs()
    night.undo(corrected)
    assert [exit_.entry.name for exit_ in placings.undecided(night.tournament)] == ["Bo"]


def test_a_bust_after_a_deal_can_be_corrected_and_one_before_it_cannot(night):
    finish(night, "Ann").do("make_deal", method="even", left="20")
    night.do("bust", "Bo")
    with pytest.raises(Refusal, match="Undo the deal"):
        night.do("correct_bust", "Ann", other=night.entry("Cy").pk)
    night.do("correct_bust", "Bo", other=night.entry("Cy").pk)
    assert night.places() == {"Ann": 4, "Cy": 3}


def test_not_out_works_for_a_bust_that_was_first_somebody_elses(night, director):
    before, bust = night.state(), night.do("bust", "Ann")
    night.do("correct_bust", "Ann", other=night.entry("Bo").pk)
    night.do("correct_bust", "Bo", other=(cy := night.entry("Cy").pk))
    address = f"undo/{bust.sequence}?for={cy}"
    assert address in director.get(f"/t/{night.code}/console/player/{cy}").text
    preview = director.post(f"/t/{night.code}/console/{address}")
    assert words(preview).startswith("Put Cy back in?")
    assert "with_corrections" in preview.text
    night.do("undo", command=bust.sequence, with_corrections=True)
    assert night.state() == before


def test_a_debt_in_a_toast_names_the_debtor(make_night, director):
    night = finish(make_night(keeps_cash_box=True), "Ann")
    toast = words(tap(director, night, "console/do/enter_many", names="Zara"))
    assert "Ann is now 5th · Zara owes $20" in toast
