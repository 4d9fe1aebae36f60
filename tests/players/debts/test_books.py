"""Whatever is paid, written off, corrected and undone over several nights, each amount counts once.

The test keeps its own record of the money that really changed hands, and at which night.
"""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from floor import log_sentences
from players.debts import carrying, open_debts
from players.money import cash_box
from poker.event.settling import BOX, HOST
from poker.refusal import Refusal
from screens.console import debts, money
from tests.endings import post_correction
from tests.plays import finish
from tests.seeds import seeds
from tournaments.read_cache import with_cache

NAMES = ["Ann", "Bo", "Cy", "Di", "Gus"]
ACCOUNTS = {"cash": BOX, "transfer": HOST}


class Season:
    def __init__(self, weeks, director, rng):
        self.rng, self.director, self.moves, self.last_bust = rng, director, {}, {}
        self.nights = [self.play(weeks, fee=8_00), self.play(weeks, added=30_00)]
        self.nights.append(weeks.next(" ".join(NAMES[:3])))

    def play(self, weeks, **settings):
        rng = self.rng
        night = weeks.next(" ".join(NAMES), **settings)
        for name in rng.choices(NAMES, k=2):
            night.do("rebuy", name)
        for name in rng.sample(NAMES, 2):
            self.pay(night, name)
        *early, second, _ = rng.sample(NAMES, len(NAMES))
        self.last_bust[night.pk] = finish(night, *early).do("bust", second)
        night.do("carry_over", carries="everything")
        return night

    def note(self, command, where, payer, payee, amount):
        self.moves[command.tournament_id, command.sequence] = [(where, payer, payee, amount)]
        return command

    def pay(self, night, name=None):
        name, method = name or self.rng.choice(NAMES[:3]), self.rng.choice(list(ACCOUNTS))
        command = night.do("pay", name, method=method)
        sides = [night.entry(name).player_id, ACCOUNTS[method]]
        sides = sides[::-1] if command.details["refund"] else sides
        return self.note(command, night.pk, *sides, command.details["amount"])

    def tick(self, night):
        if lines := [line for line in cash_box.settlement(night.tournament) if not line.paid_by]:
            transfer = self.rng.choice(lines).transfer
            return self.note(night.do("settle", **transfer._asdict()), night.pk, *transfer)
        return None

    def pay_debt(self, night):
        if not (shown := open_debts.shown_at(night.tournament)):
            return None
        debt = self.rng.choice(shown)
        method = self.rng.choice(["cash", "cash", "transfer", *["already"] * (not debt.is_held)])
        command = night.do("pay_debt", debt=debt.pk, method=method)
        if method == "already":
            sides = debt.payer or debt.account, debt.payee or debt.account
            return self.note(command, debt.origin, *sides, debt.amount)
        sides = (debt.payer, ACCOUNTS[method]) if debt.payer else (ACCOUNTS[method], debt.payee)
        return self.note(command, night.pk, *sides, debt.amount)

    def had_it_all(self, night):
        shown = open_debts.shown_at(night.tournament)
        if not (theirs := [debt for debt in shown if debt.payee and not debt.is_doubtful]):
            return None
        debt = self.rng.choice(theirs)
        if debt.is_held:
            command = night.do("had_it_all", debt=debt.pk)
            return self.note(command, None, HOST, debt.payee, debt.amount)
        old = next(each for each in self.nights if each.pk == debt.origin)
        lines = cash_box.settlement(old.tournament)
        forgiven = carrying.written_off(old.tournament, lines)
        unpaid = [t for t, paid_by in lines if not paid_by and t not in forgiven]
        command = night.do("had_it_all", debt=debt.pk)
        self.moves[night.pk, command.sequence] = [
            (old.pk, BOX if payer == BOX else HOST, payee, amount)
            for payer, payee, amount in unpaid
            if payee == debt.payee
        ]
        return command

    def write_off(self, night):
        if not (shown := open_debts.shown_at(night.tournament)):
            return None
        debt = self.rng.choice(shown)
        command = night.do("write_off", debt=debt.pk)
        if debt.is_held:  # The player gives it up, which leaves them as if they had had it.
            self.note(command, None, HOST, debt.payee, debt.amount)
        return command

    def undo(self, night, command=None):
        kinds = ("pay", "settle", "pay_debt", "write_off", "had_it_all", "settled_later")
        rows = night.tournament.commands.filter(kind__in=kinds, undone=False).order_by("pk")
        if command := command or (rows and self.rng.choice(list(rows))):
            night.undo(command)
            self.moves.pop((night.pk, command.sequence), None)

    def correct(self, night):
        if night.tournament.finished_at:
            places = night.places()
            one, other = self.rng.sample(NAMES, 2)
            swapped = {one: places[other], other: places[one]}
            assert post_correction(self.director, night, swapped, None).status_code == 302

    def end_again(self, night):
        if bust := self.last_bust.get(night.pk):
            night.undo(bust)
            self.last_bust[night.pk] = night.do("bust", self.rng.choice(sorted(night.stacks())))

    def shown(self):
        """The figures of every night. A debt that is opened again has a new id."""
        keys = ("in_box", "with_host", "accounts", "unpaid")
        return [
            (
                [figures[key] for key in keys],
                sorted(str(debt[1:]) for debt in open_debts.shown_at(tournament)),
            )
            for tournament, figures in self.sheets
        ]

    def check(self):
        tournaments = [with_cache(night.tournament) for night in self.nights]
        self.sheets = [(each, money.cash_sheet(each, None)) for each in tournaments]
        by_night, received = Counter(), Counter()
        for where, payer, payee, amount in chain(*self.moves.values()):
            by_night.update({(where, payer): -amount, (where, payee): amount})
            received.update({payer: -amount, payee: amount})
        due, listed = Counter(), Counter()
        for tournament, figures in self.sheets:
            with_host = figures["with_host"] + open_debts.taken(tournament)[HOST]
            assert figures["in_box"] == by_night[tournament.pk, BOX]
            assert with_host == by_night[tournament.pk, HOST]
            due.update(cash_box.dues(tournament))
            due.subtract(debts.forgiven(tournament))
        tonight = tournaments[-1]
        listed.update(cash_box.balances(tonight))
        for debt in open_debts.shown_at(tonight):
            listed.update({debt.payer or HOST: -debt.amount, debt.payee or HOST: debt.amount})
        players = [party for party in due if isinstance(party, int)]
        assert {p: listed[p] for p in players} == {p: due[p] - received[p] for p in players}


@pytest.mark.parametrize("seed", seeds(2))
def test_every_amount_is_counted_once(weeks, director, seed):
    rng, done = Random(seed), Counter()
    season = Season(weeks, director, rng)
    steps = [season.pay, season.tick, season.write_off, season.correct, season.end_again]
    steps += [season.pay_debt] * 3 + [season.undo] * 2 + [season.had_it_all]
    season.check()
    turns = [(rng.choice(steps), rng.choice(season.nights)) for _ in range(24)]
    for step, night in [*turns, *[(season.pay_debt, season.nights[-1])] * 10]:
        before = season.shown()
        try:
            command = step(night)
        except Refusal:
            continue
        season.check()
        if command:
            done[command.kind] += 1
            assert "Somebody" not in log_sentences.sentence(command)
        if command and rng.random() < 0.3:
            season.undo(night, command)
            season.check()
            assert season.shown() == before
            done["undo"] += 1
    assert min(done["pay_debt"], done["undo"]) >= 1, done
