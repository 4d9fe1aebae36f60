"""Whatever is done and undone, the money, the chips and the places add up.

The test keeps books of its own: what each command that still stands has brought in.
"""

from collections import Counter
from random import Random

import pytest
from django.utils import timezone

from floor import log_sentences, undo_previews
from players import entries, placings
from players.money import bounties, cash_box
from poker.event.settling import BOX, HOST
from poker.refusal import Refusal
from screens.console import page_data
from tables import seats
from tests.pages import words
from tests.seeds import seeds

PRICES = {
    **dict.fromkeys(("enter", "check_in", "walk_in"), (25_00, 900)),
    "rebuy": (15_50, 700),
    "re_enter": (20_00, 1_000),
    "add_on": (7_77, 1_500),
}
OFFERS = {
    "late_entry": {"price": 25_00, "chips": 900, "until": 2},
    "rebuy": {"offered": True, "price": 15_50, "fee": 2_25, "chips": 700, "limit": 2, "until": 2},
    "re_entry": {"offered": True, "limit": 1, "until": 1},
    "add_on": {"offered": True, "price": 7_77, "fee": 7_77, "chips": 1_500, "limit": 1},
}


class Books:
    def __init__(self, night, rng):
        self.night, self.rng, self.done = night, rng, Counter()
        self.paid_for = {entry.pk: 20_00 for entry in entries.field(night.tournament)}
        self.effects = {0: (20_00 * len(self.paid_for), 1_000 * len(self.paid_for))}
        self.entered_by = {}
        self.guests = [night.invite(f"G{number}") for number in range(3)]
        self.extra_chips = {}  # by command: the entry, the kind of command, and the chips

    def choose(self):
        night, rng = self.night, self.rng
        everyone = [entry.pk for entry in entries.field(night.tournament)]
        live = [entry.pk for entry in entries.live(night.tournament)]
        who, other = rng.sample(everyone, 2)
        asked = [exit_.entry_id for exit_ in placings.undecided(night.tournament)] or [who]
        owed = [line.transfer for line in cash_box.settlement(night.tournament) if not line.paid_by]
        stacks = {str(entry): rng.choice([500, 500, 900]) for entry in live}
        flags = {"override": rng.random() < 0.3, "offer": rng.random() < 0.5}
        balances = cash_box.balances(night.tournament)
        payers = entries.with_ids(night.tournament, [who, other])
        debts = {str(payer.pk): -balances[payer.player_id] for payer in payers}
        door = flags | rng.choice([{}, {"method": "transfer"}, {"on_credit": True}])
        last = night.tournament.sequence
        return rng.choice(
            [
                *[("bust", {"entry": rng.choice(live), "by": rng.sample(live, 1)} | flags)] * 3,
                ("bust", {"entry": who}),
                ("bust_many", {"out": live[:2], "stacks": stacks, "by": live[2:4]} | flags),
                *[("decline", {"entry": rng.choice(asked)})] * 2,
                ("rebuy", {"entry": rng.choice([who, *asked])} | flags),
                ("re_enter", {"entry": rng.choice([who, *asked]), "chips": 300} | flags),
                (rng.choice(["add_on", "withdraw", "owe"]), {"entry": who} | flags),
                ("add_on_many", {"entries": [who, other], "paid": [who]} | flags),
                (rng.choice(["give_chips", "set_starting_stack"]), {"entry": who, "chips": 450}),
                ("pay_many", {"owes": debts}),
                ("correct_bust", {"entry": rng.choice([who, *asked]), "other": rng.choice(live)}),
                ("enter", {"name": f"P{rng.randrange(5)}", "namesake": True} | flags),
                ("check_in", {"guest": rng.choice(self.guests)} | door),
                ("walk_in", {"name": f"G{rng.randrange(5)}"} | door),
                ("penalise", {"entry": who, "rule": 1, "penalty": "disqualification", "chips": 40}),
                (
                    rng.choice(["swap_places", "tie_places", "place_above"]),
                    {"entry": who, "other": other},
                ),
                (
                    "make_deal",
                    {
                        "method": rng.choice(["icm", "chip_chop", "even"]),
                        "stacks": stacks,
                        "left": rng.choice(["", "3"]),
                    },
                ),
                (rng.choice(["pay_bubble", "pay_all", "next_hand", "start_hand_for_hand"]), {}),
                (
                    "pay",
                    {
                        "entry": who,
                        "method": rng.choice(["cash", "transfer"]),
                        "amount": rng.choice(["", "9.99"]),
                    },
                ),
                (rng.choice(["break_table", "move"]), {"entry": who, "table": rng.choice([1, 2])}),
                *[("settle", transfer._asdict()) for transfer in owed[:3]],
                *[("undo", {"command": max(1, last - rng.randrange(4))})] * 3,
                *[("undo", {"command": rng.randint(1, last)})] * 3,
            ]
        )

    def step(self):
        night, (kind, arguments) = self.night, self.choose()
        before = night.state()
        stack = night.stacks_by_id().get(arguments.get("entry"))
        foreseen = self.preview(arguments["command"]) if kind == "undo" else None
        assert night.state() == before
        try:
            command = night.do(kind, **arguments)
        except Refusal as refusal:
            assert (night.state(), foreseen or str(refusal)) == (before, str(refusal))  # noqa: PT017
            return
        assert foreseen is None
        assert log_sentences.sentence(command)
        self.done[kind] += 1
        self.record(command, stack)

    def preview(self, command):
        try:
            undo_previews.of_undo(self.night.tournament, command, self.night.origin())
        except Refusal as refusal:
            return str(refusal)

    def record(self, command, stack):
        kind, details = command.kind, command.details
        money, chips = PRICES.get(kind, (0, 0))
        if kind == "add_on_many":
            money, chips = (n * len(details["entries"]) for n in PRICES["add_on"])
        if kind in ("enter", "check_in", "walk_in") and not command.tournament.started_at:
            money, chips = 20_00, 1_000
        if kind in ("enter", "check_in", "walk_in", "re_enter"):
            self.paid_for[details["entry"]] = money
            self.entered_by[command.sequence] = details["entry"]
        if kind == "re_enter" and stack:
            chips -= 300
        if kind in ("give_chips", "set_starting_stack"):
            given = self.extra_chips_of(details["entry"], "give_chips")
            chips = 450 if kind == "give_chips" else 450 + given - stack
            self.extra_chips[command.sequence] = (details["entry"], kind, chips)
        if kind == "penalise":
            chips -= 40
        if kind == "withdraw":
            money, chips = -self.paid_for[details["entry"]], -stack
        if kind == "undo":
            money, chips = (-n for n in self.effects.get(details["command"], (0, 0)))
            self.extra_chips.pop(details["command"], None)
            leaver = self.entered_by.get(details["command"])
            chips -= self.extra_chips_of(leaver, "give_chips", "set_starting_stack")
            refunded = self.night.tournament.commands.filter(kind="withdraw", undone=False)
            if refunded.filter(details__entry=self.entered_by.get(details["command"], 0)).exists():
                money = chips = 0
        self.effects[command.sequence] = (money, chips)

    def extra_chips_of(self, entry, *kinds):
        return sum(
            n for who, kind, n in self.extra_chips.values() if who == entry and kind in kinds
        )

    def check(self):
        tournament = self.night.tournament
        totals, tally = entries.totals(tournament), bounties.tally(tournament)
        money_in, chips = map(sum, zip(*self.effects.values(), strict=True))
        rows = placings.current(tournament)
        prizes = sum(row.prize for row in rows) if tournament.finished_at else sum(totals.prizes)
        bounty = tally.won.total() + tally.kept.total()
        assert money_in + totals.from_host == prizes + bounty + totals.fees + totals.season_cut
        assert min([0, *tally.kept.values()]) == 0
        assert (totals.chips, totals.pool >= 90_00) == (chips, True)

        places = [row.place for row in rows if row.place]
        playing = len(rows) - len(places)
        assert playing == (0 if tournament.finished_at else totals.live)
        assert len({row.entry.player_id for row in rows}) == len(rows) == totals.entries
        assert all(place == playing + 1 + sum(p < place for p in places) for place in places)
        asked = {exit_.entry_id for exit_ in placings.undecided(tournament)}
        assert seats.chairs(tournament).keys() == self.night.stacks_by_id().keys() | asked
        assert tournament.finished_at or totals.live > 1 or asked

        if tournament.finished_at:
            hosts_part = totals.fees + totals.season_cut - totals.from_host
            assert cash_box.dues(tournament)[HOST] == hosts_part
            owed = cash_box.balances(tournament)
            for (payer, payee, amount), paid_by in cash_box.settlement(tournament):
                owed.update({} if paid_by else {payer: amount, payee: -amount})
            assert not any(owed.values()), owed[BOX]


@pytest.mark.parametrize("seed", seeds(4))
def test_money_in_is_money_out_chips_are_conserved_and_places_are_whole(make_night, director, seed):
    terms = {"fee": 1_00, "bounty": 3_33, "guarantee": 90_00, "offers": OFFERS}
    terms |= {"season_cut": [7, 7, 33.33, 12.5][seed % 4], "season_amount": [0, 1_50][seed % 2]}
    night = make_night("A B C D E F", table_size=4, seed=seed, note=[None, 5_00][seed % 2], **terms)
    books = Books(night, Random(seed))
    for step in range(120):
        books.step()
        books.check()
        night.wait(0, 30)
        if step % 20 == 0:
            assert all(tab(night.tournament, timezone.now()) for tab in page_data.TABS.values())
            assert director.get(f"/t/{night.code}/scene/deal").status_code == 200
    assert books.done.total() > 20


def test_the_preview_names_what_an_undo_would_change_and_changes_nothing(director, night):
    bust = night.do("bust", "Ann")
    night.do("bust", "Bo")
    night.do("move", "Cy", table=1, seat=1)
    before = night.state(), night.tournament.sequence
    preview = words(director.post(f"/t/{night.code}/console/undo/{bust.sequence}"))
    assert (night.state(), night.tournament.sequence) == before
    night.undo(bust)
    assert f"Ann: 4th → table 1, seat {night.chairs()['Ann'].seat}, 1,000 chips" in preview
    assert "Bo: 3rd → 4th" in preview
    assert "already been undone" in words(
        director.post(f"/t/{night.code}/console/undo/{bust.sequence}")
    )


def test_undoing_a_bust_finds_a_seat_when_the_table_has_gone(make_night):
    night = make_night("A B C D E F", table_size=5)
    bust = night.do("bust", "A")
    night.do("bust", "F")
    night.do("break_table", table=1)
    night.undo(bust)
    assert {chair.table for chair in night.chairs().values()} == {2}


def test_the_log_reaches_back_to_the_first_command(director, night):
    for _ in range(25):
        night.undo(night.do("pause"))
    log = f"/t/{night.code}/console/log"
    assert f'hx-get="{log}/23"' in director.get(log).text
    assert "The tournament is created 20:00 · director" in words(
        director.get(f"/t/{night.code}/console/log/23")
    )
