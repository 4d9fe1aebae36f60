"""Levels, hands and steps that the tests of several subjects play on a `Night`."""

from poker.event.schedules import Period
from tables import seats
from tables.seating import proposals

LEVELS = [
    Period(20, 25, 50),
    Period(10),
    *(Period(20, n, 2 * n) for n in (100, 200, 300, 400, 600, 1_000, 2_000)),
]
LADDER = {"amounts": [50_00, 30_00]}
RUN_OUT = "deal 2c7d9h, deal Js, deal 3c"
DI_BUSTS_CY = f"Di raise 1000, Ann fold, Bo fold, Cy call, Di show AhAd, Cy show KhKd, {RUN_OUT}"


def bets(night):
    hand = night.hand()
    return {name: p.bet for name, p in zip(hand.setup.names, hand.players, strict=True) if p.bet}


def field(count):
    return " ".join(f"P{number}" for number in range(count))


def proposal(night):
    tournament = night.tournament
    return proposals.current(tournament, seats.room(tournament))


def confirm(night):
    due = proposal(night)
    entry = due.entry
    if due.step == "move" and entry is None:
        entry = next(iter(due.table.movable.values()))
    return night.do("balance", step=due.step, table=due.table and due.table.number, entry=entry)


def minutes_left(night):
    return [penalty["remaining_ms"] / 60_000 for penalty in night.state()["penalties"]]


def finish(night, *names):
    for name in names:
        night.do("bust", name)
    return night
