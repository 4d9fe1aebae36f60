"""Nights that are played to a chosen ending, and the page that corrects one."""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

from players import placings
from players.models import Elimination
from players.money import cash_box
from tests.pages import form_fields
from tests.plays import confirm, proposal

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class Ending(NamedTuple):
    groups: list[list[str]]  # from first place down; those in one group tie
    knockers: dict[str, list[str]]  # of everyone who goes out

    @property
    def places(self):
        places = {}
        for group in self.groups:
            places |= dict.fromkeys(group, len(places) + 1)
        return places


class Story:
    """What two tellings of one night share: its stakes, its rebuys and its deals."""

    def __init__(self, seed):
        self.seed, self.done = seed, Counter()
        rng = self.rng = Random(seed)
        self.settings = {
            "buy_in": rng.choice([20_00, 25_00, 33_33]),
            "bounty": rng.choice([5_00, 3_33]),
            "fee": rng.choice([0, 1_00]),
            "ladder": rng.choice([{}, {"percents": [40_00, 25_00, 15_00, 12_00, 8_00]}]),
            "table_size": 4,
        }
        self.rebuys = [rng.sample(NAMES, 2) for _ in range(rng.randrange(3))]
        self.pays_the_bubble = rng.random() < 0.5
        # With how many players left there is a deal, and what it leaves to play for.
        self.deals = [{}, {3: "20"}, {4: "30", 2: "7"}, {4: "30", 2: ""}, {3: ""}][seed % 5]
        self.survivors = next((n for n, left in self.deals.items() if not left), 1)
        self._cuts = [0, *sorted(self.deals), len(NAMES)]
        self._cast = rng.sample(NAMES, len(NAMES))

    def ending(self, instead_of=None):
        """The same players make each deal. A knockout changes only if it has become impossible."""
        rng, groups, knockers = self.rng, [], {}
        for start, end in zip(self._cuts, self._cuts[1:], strict=False):
            for i, name in enumerate(rng.sample(self._cast[start:end], end - start)):
                if i and start + i > 1 and rng.random() < 0.3:
                    groups[-1].append(name)
                else:
                    groups.append([name])
        places = Ending(groups, {}).places
        for name, place in places.items():
            above = [other for other in places if places[other] < place]
            known = instead_of.knockers.get(name) if instead_of else None
            if place > self.survivors:
                chosen = rng.sample(above, min(len(above), rng.choice([1, 1, 2])))
                knockers[name] = known if known and set(known) <= set(above) else chosen
        return Ending(groups, knockers)

    def play(self, make_night, ending, *, after_each=lambda night: None, **settings):
        night = make_night(" ".join(NAMES), seed=self.seed, **self.settings | settings)
        ids = {name: str(night.entry(name).pk) for name in NAMES}
        if self.pays_the_bubble:
            self._do(night, "pay_bubble", amount="5")
        for victim, knocker in self.rebuys:
            self._do(night, "bust", entry=ids[victim], by=[ids[knocker]], offer=True)
            self._do(night, "rebuy", entry=ids[victim])
        self._do(night, "pay_all")
        for group in reversed(ending.groups):
            live = [name for name in NAMES if ending.places[name] <= ending.places[group[0]]]
            if len(live) in self.deals:
                self._deal(night, ending, {name: ids[name] for name in live})
                after_each(night)
            if night.tournament.finished_at:
                break
            self._bust(night, group, ending, ids)
            while not night.tournament.finished_at and proposal(night):
                self.done[confirm(night).details["step"]] += 1
            after_each(night)
        assert night.places() == ending.places
        return night

    def _do(self, night, kind, **arguments):
        night.do(kind, **arguments)
        self.done[kind] += 1

    def _deal(self, night, ending, ids):
        left = self.deals[len(ids)]
        stacks = {pk: 1_000 * (1 + NAMES.index(name)) for name, pk in ids.items()}
        if left:
            self._do(night, "make_deal", method="icm", stacks=stacks, left=left)
            return
        # The chips decide the places, so the shares must not depend on them.
        tournament = night.tournament
        total = tournament.deals[-1]["left"] if tournament.deals else sum(night.totals().prizes[:3])
        first, *others = ids.values()
        shares = dict.fromkeys(others, 7) | {first: f"{total / 100 - 7 * len(others):.2f}"}
        stacks = {pk: 9_000 - 1_000 * ending.places[name] for name, pk in ids.items()}
        self._do(night, "make_deal", method="custom", stacks=stacks, shares=shares)

    def _bust(self, night, group, ending, ids):
        chairs = night.chairs()
        if len(group) == 1:
            self._do(
                night, "bust", entry=ids[group[0]], by=[ids[k] for k in ending.knockers[group[0]]]
            )
            return
        if len({chairs[name].table for name in group}) == len(group):
            self._do(night, "start_hand_for_hand")
            for name in group:
                self._do(night, "bust", entry=ids[name])
            if night.tournament.hand_for_hand:
                self._do(night, "end_hand_for_hand")
        else:
            self._do(night, "bust_many", out=[ids[name] for name in group])
        for name in group:
            bust = Elimination.objects.get(entry=ids[name], rebuy=None)
            by = [ids[k] for k in ending.knockers[name]]
            self._do(night, "credit_knockout", knockout=bust.pk, by=by)


def post_correction(director, night, places=None, prizes=None, handed_over="no"):
    """By name. Gives the reply, which is a page if it asks or refuses."""
    url = f"/t/{night.code}/results/correct"
    fields = form_fields(director.get(url).text) | {"reason": "Mixed up"}
    fields["handed_over"] = handed_over
    rows = {int(v): k.removesuffix("-entry") for k, v in fields.items() if k.endswith("-entry")}
    for column, typed in (("place", places), ("prize", prizes)):
        for name, value in (typed or {}).items():
            fields[f"{rows[night.entry(name).pk]}-{column}"] = value
    return director.post(url, fields)


def asked_about(night, page):
    ids = set(map(int, re.findall(r'name="by-(\d+)"', page.text)))
    return [row["name"] for row in night.state()["entries"] if row["id"] in ids]


def answer(director, night, page, knockers):
    """Send a page of questions back, with these ticked in place of what it suggested."""
    ticked = {
        f"by-{night.entry(name).pk}": [night.entry(k).pk for k in knockers.get(name, [])]
        for name in asked_about(night, page)
    }
    return director.post(f"/t/{night.code}/results/correct", form_fields(page.text) | ticked)


def results(night, *columns):
    rows = placings.results(night.tournament).values_list("entry__player__name", *columns)
    return {name: values[0] if len(values) == 1 else tuple(values) for name, *values in rows}


def settle_up(night):
    lines = [line for line in cash_box.settlement(night.tournament) if not line.paid_by]
    for line in lines:
        night.do("settle", **line.transfer._asdict())
    return len(lines)
