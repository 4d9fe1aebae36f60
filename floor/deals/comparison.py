"""Work out what the last players have to share, and compare the ways of sharing it."""

from collections.abc import Mapping
from typing import NamedTuple

from common import money
from players import entries, placings
from players.models import Entry
from poker.event import deals, payouts
from poker.refusal import Refusal
from tables import chip_counts
from tournaments.models import Tournament
from tournaments.models.json_types import DealOnTv

MOST_PLAYERS = 30


class Proposal(NamedTuple):
    """What there is to share, and among whom."""

    players: list[Entry]
    stacks: list[int]  # all 0 unless every stack was given
    prizes: list[int]  # to be shared, once what is left to play for is taken off the top
    left: int  # to play for
    note: int  # what shares are rounded to
    first_prize: int
    warning: str  # if the stacks do not add up to the chips in play

    def shares(self, method: str) -> list[int]:
        return deals.METHODS[method](self.stacks, self.prizes, self.note)


class Column(NamedTuple):
    """One way of sharing."""

    method: str
    title: str
    shares: list[int]  # empty if they cannot be worked out
    remark: str


def at_stake(tournament: Tournament, totals: entries.Totals) -> list[int]:
    """The prizes that the remaining players are still playing for."""
    if tournament.deals:
        return [tournament.deals[-1]["left"]]
    return totals.prizes[: totals.live]


def as_shown(tournament: Tournament, totals: entries.Totals) -> str:
    """The prizes at stake as text, which the deal sheet sends back to show what it was based on.

    The total alone would not do, since other prizes with the same total give other shares.
    """
    return ",".join(map(str, at_stake(tournament, totals)))


def propose(tournament: Tournament, stacks: Mapping[int, str], left: str, note: str) -> Proposal:
    """Read what was typed on the deal sheet. Refuse if no deal can be made now."""
    totals = entries.totals(tournament)
    prizes = at_stake(tournament, totals)
    if tournament.status != Tournament.Status.RUNNING or tournament.head_count:
        raise Refusal("A deal is made among named players, while the tournament is running.")
    if waiting := placings.undecided(tournament).first():
        raise Refusal(f"{waiting.entry.name} may still buy back in. Take their answer first.")
    if totals.live > MOST_PLAYERS or not prizes:
        raise Refusal(f"A deal takes some prize money, and at most {MOST_PLAYERS} players.")
    counted = chip_counts.read_stacks(tournament, stacks)
    to_play_for = money.parse(left or "0", tournament)
    if to_play_for >= sum(prizes):
        whole = money.written(sum(prizes), tournament)
        raise Refusal(f"Leave less than the whole {whole} to play for.")
    # The order decides who gets the odd cents, so it is not left to the database's collation.
    players = sorted(entries.live(tournament), key=lambda entry: entry.player.key)
    if len(counted) < len(players):
        counted = {}  # A partial count can neither share the money nor rank the players.
    return Proposal(
        players=players,
        stacks=[counted.get(player, 0) for player in players],
        prizes=payouts.take_from_the_top(prizes, to_play_for),
        left=to_play_for,
        note=money.parse(note or "0", tournament) or 1,
        first_prize=prizes[0],
        warning=chip_counts.discrepancy(totals, list(counted.values())),
    )


def compare(tournament: Tournament, proposal: Proposal) -> list[Column]:
    columns = []
    for method in deals.METHODS:
        title = deals.TITLES[method]
        try:
            shares = proposal.shares(method)
            is_over = max(shares) + proposal.left > proposal.first_prize and not tournament.deals
            remark = f"{title} can pay more than first prize." if is_over else ""
        except Refusal as refusal:
            shares, remark = [], str(refusal)
        columns.append(Column(method, title, shares, remark))
    return columns


def for_the_tv(tournament: Tournament, proposal: Proposal) -> DealOnTv:
    counted = zip(proposal.players, proposal.stacks, strict=True)
    return {
        "stacks": [(player.pk, str(chips)) for player, chips in counted if chips],
        "left": money.as_typed(proposal.left, tournament),
        "note": money.as_typed(proposal.note, tournament),
    }


def is_on_tv(shown: DealOnTv, tournament: Tournament, proposal: Proposal) -> bool:
    """Whether the TV has this proposal's figures."""
    # JSON gives each pair back as a list, which never equals a tuple.
    stacks = [(entry, chips) for entry, chips in shown["stacks"]]
    return shown | {"stacks": stacks} == for_the_tv(tournament, proposal)
