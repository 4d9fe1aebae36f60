"""A tournament to drive through the real commands, with time and chance under control."""

import uuid
from datetime import UTC, datetime, timedelta
from random import Random

from django.utils import timezone

from common.compiled_queries import prepared
from floor import dispatch, log_sentences, new_tournament
from players import entries
from players.guests import guest_list
from poker.event.schedules import Period
from poker.event.seating import Chair
from screens.api import public_state
from tables import seats
from tables.hands import stored_hands
from tournaments.commands import journal
from tournaments.commands.journal import Origin

EVENING = datetime(2026, 3, 6, 18, 0, tzinfo=UTC)
SCHEDULE = (Period(20, 25, 50), Period(20, 50, 100), Period(10), Period(20, 100, 200, 25))
SETTINGS = {
    "name": "Test night",
    "buy_in": 20_00,
    "currency": "USD",
    "time_zone": "Europe/Athens",
    "starting_stack": 1_000,
    "table_size": 9,
    "offers": {"rebuy": {"offered": True}},
}


@prepared
def _named(tournament, name):
    return entries.field(tournament).filter(player__name=name)


class Night:
    """Players sit in the order given, filling the tables that the draw opened."""

    def __init__(
        self,
        time_machine,
        names="Ann Bo Cy Di",
        *,
        schedule=SCHEDULE,
        antes="every_player",
        game="no_limit",
        start=True,
        seed=0,
        heads=0,
        **settings,
    ):
        self._time_machine, self._rng = time_machine, Random(seed)
        time_machine.move_to(EVENING, tick=False)
        created = new_tournament.create(
            SETTINGS | settings,
            schedule=schedule,
            antes=antes,
            game=game,
            names=names.split(),
            heads=heads,
            origin=self.origin(),
        )
        self.pk, self.code = created.pk, created.code
        chairs = sorted(seats.chairs(created).values())
        seats.occupied(created).delete()
        for entry, chair in zip(entries.field(created), chairs, strict=True):
            seats.sit(created, entry.pk, chair)
        if start:
            self.do("start")

    @property
    def tournament(self):
        return journal.load(self.pk)

    def origin(self, key=None):
        return Origin(key or uuid.uuid4().hex, rng=self._rng)

    def reseed(self, seed):
        self._rng.seed(seed)

    def wait(self, minutes=0, seconds=0):
        self._time_machine.shift(timedelta(minutes=minutes, seconds=seconds))

    def entry(self, name):
        found = _named(self.pk, name)
        return found[0] if len(found) == 1 else entries.field(self.pk).get(player__name=name)

    def _arguments(self, who, arguments):
        return arguments | ({"entry": self.entry(who).pk} if who else {})

    def do(self, kind, who=None, *, key=None, **arguments):
        arguments = self._arguments(who, arguments)
        return dispatch.submit(self.tournament, kind, arguments, self.origin(key))

    def say(self, *args, **kwargs):
        return log_sentences.sentence(self.do(*args, **kwargs))

    def undo(self, command):
        return self.do("undo", command=command.sequence)

    def invite(self, name, reply="yes"):
        """Return the guest's id."""
        return self.do("invite", name=name, reply=reply).details["guest"]

    def guest(self, name):
        return guest_list.of(self.tournament).get(player__name=name)

    def replies(self):
        return {guest.name: guest.reply for guest in guest_list.of(self.tournament).order_by("pk")}

    def reserves(self):
        return [guest.name for guest in guest_list.reserves(self.tournament)]

    def table(self, number=1):
        return seats.find_table(self.tournament, number)

    def tap(self, kind, who=None, *, table=1, **arguments):
        arguments = {"revision": self.table(table).revision} | self._arguments(who, arguments)
        return dispatch.submit_at_table(self.tournament, table, kind, arguments, self.origin())

    def hand(self, table=1):
        return stored_hands.load(stored_hands.dealt(self.table(table)).first())

    def play(self, script, table=1):
        """Such as "Di raise 200, Ann fold, deal Ah9c9d, Bo show AcKd"."""
        for step in script.split(","):
            words = step.split()
            names = self.hand(table).setup.names
            player = names.index(words.pop(0)) if words[0] in names else None
            manner = words.pop(0) if words[0] in ("early", "overruled") else ""
            verb, detail = words[0], "".join(words[1:])
            extra = {"amount": detail} if detail.isdigit() else {"cards": detail}
            last = self.tap("act", table=table, verb=verb, player=player, manner=manner, **extra)
        return last

    def state(self):
        return public_state.state(self.tournament, timezone.now())

    def clock(self):
        """Such as ("level 2", "12:03")."""
        clock = self.state()["clock"]
        minutes, seconds = divmod(clock["remaining_ms"] // 1000, 60)
        period = "break" if clock["is_break"] else f"level {clock['level']}"
        return period, f"{minutes}:{seconds:02}"

    def totals(self):
        return entries.totals(self.tournament)

    def places(self):
        return {row["name"]: row["place"] for row in self.state()["entries"] if row["place"]}

    def chairs(self):
        rows = self.state()["entries"]
        return {row["name"]: Chair(row["table"], row["seat"]) for row in rows if row["table"]}

    def stacks(self):
        return {entry.name: entry.stack for entry in entries.live(self.tournament)}

    def stacks_by_id(self):
        return dict(entries.live(self.tournament).values_list("pk", "stack"))
