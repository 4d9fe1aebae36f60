"""Read a finished tournament from a Tournament Director save, and work out its places."""

import contextlib
from collections import defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from poker.event.places import places
from poker.event.schedules import Period
from poker.figures import figure
from poker.files import tdt
from poker.files.names import MAX_NAME_LENGTH, MAX_NAMES, name_key, namesake, one_line
from poker.refusal import Refusal
from poker.words import listed

_LATEST_MS = 4_102_444_800_000  # the year 2100
_MAX_AMOUNT = 10**9
_MAX_BUYS = 100
_PERCENTAGE = 0  # as an AmountType


class Bust(NamedTuple):
    at_ms: int
    level: int
    by: list[str]


class Buy(NamedTuple):
    at_ms: int
    amount: Decimal
    bounty: Decimal
    rake: Decimal
    chips: int
    out: Bust | None


class Run(NamedTuple):
    """One player's purchases and result."""

    key: str
    name: str
    buys: list[Buy]
    add_ons: list[Buy]
    place: int = 0
    prize: Decimal = Decimal(0)


class Save(NamedTuple):
    title: str
    league: str
    began_ms: int
    ended_ms: int
    runs: list[Run]  # by place
    schedule: list[Period]
    remarks: list[str]

    @property
    def identity(self) -> str:
        """Return a key that is equal for two saves of the same night.

        The save's own UUID would not do, because clubs reuse one file each week.
        """
        return repr(
            [self.began_ms, min(b.out.at_ms for run in self.runs for b in run.buys if b.out)]
        )


def read_save(data: bytes, encoding: str | None = None) -> Save:
    night = _part(tdt.parse(data, encoding), "T")
    if not isinstance(night.get("Players"), dict):
        raise Refusal("That is not a Tournament Director save: it has no players.")
    people = _part(night["Players"], "Players")
    if len(people) > MAX_NAMES:
        raise Refusal(f"It has more than {figure(MAX_NAMES)} players.")
    players = {str(key): player for key, player in people.items() if isinstance(player, dict)}
    names, namesakes = _names(players)
    runs = [run for key, player in players.items() if (run := _run(key, names[key], player)).buys]
    played = {run.key for run in runs}
    remarks = [
        f"Players who share a name are entered as {listed([names[key] for key in keys])}."
        for group in namesakes
        if len(keys := [key for key in group if key in played]) > 1
    ]
    remarks += [
        f"A player who shares a name with an absent one is entered as {names[keys[0]]}."
        for group in namesakes
        if len(keys := [key for key in group if key in played]) == 1
    ]
    if len(runs) < 2:
        raise Refusal("Fewer than two players bought in, so it has no results.")
    left = [run.name for run in runs if not run.buys[-1].out]
    if not left:
        raise Refusal("Everyone is out, so it has no winner.")
    if len(left) > 4:
        raise Refusal(f"It is not finished: {len(left)} players are still in.")
    if len(left) > 1:
        raise Refusal(f"It is not finished: {listed(left)} are still in.")
    placed = places(
        len(runs), {i: (out.at_ms, 0) for i, run in enumerate(runs) if (out := run.buys[-1].out)}
    )
    runs = sorted(
        (run._replace(place=placed.get(i, 1)) for i, run in enumerate(runs)),
        key=lambda run: run.place,
    )
    times = [
        time
        for run in runs
        for buy in run.buys
        for time in (buy.at_ms, buy.out and buy.out.at_ms)
        if time
    ]
    began = _time(night, "StartTime") or min(times)
    runs, unawarded = _with_prizes(runs, _items(_part(night, "Prizes"), "Prizes"))
    if unawarded:
        remarks.append(f"No winner is named for {listed(unawarded)}: check the prizes.")
    if _items(_part(night["Players"], "Chops"), "Chops"):
        remarks.append("It had a deal, which is not read: check the prizes.")
    league = " ".join(filter(None, (_text(night, "LeagueName"), _text(night, "SeasonName"))))
    return Save(
        title=_text(night, "Title")[:80] or "Tournament",
        league=league[:80],
        began_ms=began,
        ended_ms=max(_time(night, "EndTime") or max(times), began),
        runs=runs,
        schedule=_schedule(night),
        remarks=remarks,
    )


def _names(players: dict[str, dict[str, Any]]) -> tuple[dict[str, str], list[list[str]]]:
    """Return a different name for each UUID, and the groups of UUIDs that shared a name.

    Players who did not buy in are counted too, so that missing a night does not give a player's
    name to somebody else.
    """
    names = {
        key: one_line(tdt.player_name(players[key]))[:MAX_NAME_LENGTH] or "Unnamed player"
        for key in sorted(players)
    }
    groups: dict[str, list[str]] = defaultdict(list)
    for key, name in names.items():
        groups[name_key(name)].append(key)
    namesakes = [keys for keys in groups.values() if len(keys) > 1]
    shared = [key for keys in namesakes for key in keys]
    taken = {name for name, keys in groups.items() if len(keys) == 1}
    for key in shared:
        first, last = (_text(_part(players[key], "Name"), n) for n in ("Firstname", "Lastname"))
        full = f"{first or names[key]} {last}".strip()[:MAX_NAME_LENGTH]
        names[key] = namesake(full, taken)
        taken.add(name_key(names[key]))
    return names, namesakes


def _run(key: str, name: str, player: dict[str, Any]) -> Run:
    buys, add_ons = _items(player, "Buyins"), _items(player, "AddOns")
    if len(buys) + len(add_ons) > _MAX_BUYS:
        raise Refusal(f"{name} has more than {_MAX_BUYS} buy-ins.")
    try:
        return Run(
            key, name, list(map(_buy, buys)), [_buy(each)._replace(out=None) for each in add_ons]
        )
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


def _buy(buy: dict[str, Any]) -> Buy:
    out = None
    if bust := _part(buy, "BustOut"):
        if not _time(bust, "Time"):
            raise Refusal("A bust-out has no time, so the places cannot be worked out.")
        by = bust.get("HitmanUUID")
        eliminators = [
            key for key in (by if isinstance(by, list) else [by]) if isinstance(key, str)
        ]
        out = Bust(_time(bust, "Time"), min(max(1, int(_number(bust, "Round"))), 999), eliminators)
    amount, bounty, rake, chips = (
        _number(buy, n) for n in ("Amount", "PersonalBounty", "Rake", "Chips")
    )
    return Buy(_time(buy, "Time"), amount, bounty, rake, int(chips), out)


def _with_prizes(runs: list[Run], prizes: list[dict[str, Any]]) -> tuple[list[Run], list[str]]:
    """Give each prize to the players that the file names, or else by place, sharing it in a tie.

    Also return the titles of the prizes that went to nobody.
    """
    pool = sum(
        (buy.amount - buy.rake for run in runs for buy in (*run.buys, *run.add_ons)), Decimal(0)
    )
    won: dict[str, Decimal] = defaultdict(Decimal)
    unawarded = []
    for number, prize in enumerate(prizes, start=1):
        amount, place = _number(prize, "CalculatedAmount"), prize.get("Recipient")
        if "CalculatedAmount" not in prize:
            amount = _number(prize, "Amount") * (
                max(pool, Decimal(0)) / 100 if prize.get("AmountType") == _PERCENTAGE else 1
            )
        awarded = prize.get("AwardedToPlayers")
        winners = [run for run in runs if isinstance(awarded, list) and run.key in awarded]
        by_place = prize.get("Type", 0) == 0
        if not winners and by_place and isinstance(place, int) and 1 <= place <= len(runs):
            winners = [run for run in runs if run.place == runs[place - 1].place]
        if not winners and (amount or not by_place):
            title = _text(prize, "Description")[:40]
            unawarded.append(f'"{title}"' if title else f"prize {number}")
        # Odd cents go to whoever has least, so that those who share several prizes stay level.
        for n, run in enumerate(sorted(winners, key=lambda run: (won[run.key], run.key))):
            cents, odd = divmod(round(100 * amount), len(winners))
            won[run.key] += Decimal(cents + (n < odd)) / 100
    return [run._replace(prize=min(won[run.key], Decimal(_MAX_AMOUNT))) for run in runs], unawarded


def _schedule(night: dict[str, Any]) -> list[Period]:
    """Return the levels. One that cannot be read is left out, since the results do not need it."""
    periods: list[Period] = []
    for level in _items(_part(night, "Levels"), "Levels"):
        with contextlib.suppress(Refusal):
            minutes, small, big, ante = (
                int(_number(level, n)) for n in ("Minutes", "SmallBlind", "BigBlind", "Ante")
            )
            if 0 < minutes <= 24 * 60 and small <= big and (big or periods):
                periods.append(Period(minutes, small, big, ante if big else 0))
    while periods and periods[-1].is_break:
        periods.pop()
    return periods or [Period(20, 1, 2)]


def _part(parent: Any, name: str) -> dict[str, Any]:
    value = parent.get(name) if isinstance(parent, dict) else None
    return value if isinstance(value, dict) else {}


def _items(parent: dict[str, Any], name: str) -> list[dict[str, Any]]:
    value = parent.get(name)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(parent: dict[str, Any], name: str) -> str:
    return one_line(value) if isinstance(value := parent.get(name), str) else ""


def _number(parent: dict[str, Any], name: str) -> Decimal:
    """Return an amount. A list is added up, since a rake may have a part for each purpose."""
    value = parent.get(name) or 0
    parts = value if isinstance(value, list) else [value]
    if not all(isinstance(n, int | float) and 0 <= n <= _MAX_AMOUNT for n in parts):
        raise Refusal(f"{name} is not a figure that can be used.")
    return sum((Decimal(str(float(n))) for n in parts), Decimal(0))


def _time(parent: dict[str, Any], name: str) -> int:
    value = parent.get(name)
    return int(value) if isinstance(value, int | float) and 0 < value < _LATEST_MS else 0
