"""Steps of a night, chosen at random and given by name, so that two nights can take the same."""

from collections import Counter

from players import entries
from poker.refusal import Refusal
from tables import seats

OFFERS = {sale: {"offered": True} for sale in ("rebuy", "add_on", "re_entry")}
_NAMED = ("entry", "other")
_LISTED = ("by", "out", "entries")


def take(night, step):
    kind, arguments = step
    ids = dict(entries.field(night.tournament).values_list("player__name", "pk"))
    given = dict(arguments)
    given |= {key: ids[arguments[key]] for key in _NAMED if key in arguments}
    given |= {key: [ids[name] for name in arguments[key]] for key in _LISTED if key in arguments}
    if "stacks" in arguments:
        given["stacks"] = {str(ids[name]): chips for name, chips in arguments["stacks"].items()}
    return night.do(kind, **given)


class Chooser:
    """It looks at one night, and counts by kind the steps that the night accepted."""

    def __init__(self, night, rng):
        self.night, self.rng, self.accepted = night, rng, Counter()
        self.spared = set()  # players whom no step names

    def tables(self):
        seated = {}
        for table, sitters in sorted(seats.sitters_by_table(self.night.tournament).items()):
            seated[table] = [name for _, name, *_ in sitters]
        return seated

    def playing(self):
        return sorted(self.night.stacks().keys() - self.spared)

    def out(self):
        return sorted(self.night.places().keys() - self.spared)

    def victims(self):
        """No table is emptied by busts."""
        tables = self.tables()
        able = {n for names in tables.values() if len(names) > 3 or len(tables) == 1 for n in names}
        return [name for name in self.playing() if name in able]

    def attempt(self, *makers):
        """Gives the step and its journal row, or None if it was impossible or refused."""
        try:
            step = self.rng.choice(makers)()
        except (IndexError, ValueError):  # There was nobody to choose from.
            return None
        try:
            command = take(self.night, step)
        except Refusal:
            return None
        self.accepted[step[0]] += 1
        return step, command

    def bust(self):
        name = self.rng.choice(self.victims())
        rivals = [rival for rival in self.playing() if rival != name]
        return "bust", {"entry": name, "by": self.rng.sample(rivals, self.rng.choice([0, 1, 1, 2]))}

    def bust_two(self):
        out = self.rng.sample(self.victims(), 2)
        stacks = {name: self.rng.choice([100, 200]) for name in out if self.rng.random() < 0.7}
        by = self.rng.choice([name for name in self.playing() if name not in out])
        return "bust_many", {"out": out, "by": [by], "stacks": stacks if len(stacks) == 2 else {}}

    def by_hands(self):
        if not self.night.tournament.hand_for_hand:
            return "start_hand_for_hand", {}
        return self.rng.choice(["next_hand", "next_hand", "end_hand_for_hand"]), {}

    def rebuy(self):
        return "rebuy", {"entry": self.rng.choice(self.out())}

    def add_on(self):
        name = self.rng.choice(self.playing())
        if self.night.tournament.sequence % 2:
            return "add_on_many", {"entries": [name, *self.playing()[:2]]}
        return "add_on", {"entry": name}

    def re_enter(self):
        return "re_enter", {"entry": self.rng.choice(self.out())}

    def enter(self):
        return "enter", {"name": f"Late{self.night.tournament.sequence}"}

    def reorder(self):
        entry, other = self.rng.sample(self.out(), 2)
        kind = self.rng.choice(["swap_places", "tie_places", "place_above"])
        return kind, {"entry": entry, "other": other}

    def break_table(self):
        tables = self.tables()
        return "break_table", {"table": min(tables, key=lambda n: (len(tables[n]), n))}

    def pay_bubble(self):
        return "pay_bubble", {}

    def deal(self):
        names = self.rng.choice([self.playing()] * (len(self.playing()) < 6))
        stacks = {name: self.rng.randrange(1, 9) * 500 for name in names}
        left = self.rng.choice(["10", "10", "10", ""])
        return "make_deal", {"method": "icm", "stacks": stacks, "left": left}
