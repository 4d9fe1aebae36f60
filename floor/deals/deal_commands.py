"""A deal among the last players: comparing the ways to share, and agreeing on one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from common import money
from floor import finishing
from players import entries, placings
from players.models import Entry
from poker.event import deals, payouts
from poker.refusal import Refusal
from tables import chip_counts, seats
from tournaments import tv_commands
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament

MOST_PLAYERS = 30


class Proposal(NamedTuple):
    """What there is to share, and among whom."""

    players: list[Entry]
    stacks: list[int]  # 0 where not given
    prizes: list[int]  # to be shared, once what is left to play for is taken off the top
    left: int
    note: int  # what shares are rounded to
    first_prize: int
    warning: str

    def shares(self, method: str) -> list[int]:
        return deals.METHODS[method](self.stacks, self.prizes, self.note)


class Column(NamedTuple):
    method: str
    title: str
    shares: list[int]  # empty if it cannot be worked out
    remark: str


def at_stake(tournament: Tournament, totals: entries.Totals) -> list[int]:
    if tournament.deals:
        return [tournament.deals[-1]["left"]]
    return totals.prizes[: totals.live]


def as_shown(tournament: Tournament, totals: entries.Totals) -> str:
    """For a sheet to send back: other prizes give other shares, even from the same total."""
    return ",".join(map(str, at_stake(tournament, totals)))


def lay_out(tournament: Tournament, stacks: Mapping[int, str], left: str, note: str) -> Proposal:
    totals = entries.totals(tournament)
    prizes = at_stake(tournament, totals)
    if tournament.status != Tournament.Status.RUNNING or tournament.head_count:
        raise Refusal("A deal is made among named players, while the tournament is running.")
    if waiting := placings.undecided(tournament).first():
        raise Refusal(f"{waiting.entry.name} may still buy back in. Take their answer first.")
    if totals.live > MOST_PLAYERS or not prizes:
        raise Refusal(f"A deal takes some prize money, and at most {MOST_PLAYERS} players.")
    counted, kept = (
        chip_counts.read_stacks(tournament, stacks),
        money.parse(left or "0", tournament),
    )
    if kept >= sum(prizes):
        whole = money.written(sum(prizes), tournament)
        raise Refusal(f"Leave less than the whole {whole} to play for.")
    # The order decides the odd cents, so it is not left to the database's collation.
    players = sorted(entries.live(tournament), key=lambda entry: entry.player.key)
    if counted and len(counted) < len(players):
        counted = {}  # Some of the stacks can neither share the money nor rank the players.
    return Proposal(
        players,
        [counted.get(player, 0) for player in players],
        payouts.take_from_the_top(prizes, kept),
        kept,
        money.parse(note or "0", tournament) or 1,
        prizes[0],
        chip_counts.discrepancy(totals, list(counted.values())),
    )


def compare(tournament: Tournament, proposal: Proposal) -> list[Column]:
    columns = []
    for method in deals.METHODS:
        try:
            shares = proposal.shares(method)
            over = max(shares) + proposal.left > proposal.first_prize and not tournament.deals
            remark = f"{deals.TITLES[method]} can pay more than first prize." if over else ""
        except Refusal as refusal:
            shares, remark = [], str(refusal)
        columns.append(Column(method, deals.TITLES[method], shares, remark))
    return columns


def for_the_tv(tournament: Tournament, proposal: Proposal) -> Details:
    counted = zip(proposal.players, proposal.stacks, strict=True)
    return {
        "stacks": [[player.pk, str(chips)] for player, chips in counted if chips],
        "left": money.as_typed(proposal.left, tournament),
        "note": money.as_typed(proposal.note, tournament),
    }


def show(context: Context, *, stacks: Mapping[int, str], left: str = "", note: str = "") -> Details:
    tournament = context.tournament
    tournament.deal_on_tv = for_the_tv(tournament, lay_out(tournament, stacks, left, note))
    tv_commands.show_scene(context, scene="deal")
    context.routine = False
    return {}


def agree(
    context: Context,
    *,
    method: str,
    stacks: Mapping[int, str],
    shares: Mapping[int, str],
    left: str = "",
    note: str = "",
    among: Sequence[int] = (),
    total: int | None = None,
    prizes: str = "",
) -> Details:
    """`among`, `total` and `prizes` are the players and the money that the sender saw."""
    tournament = context.tournament
    proposal = lay_out(tournament, stacks, left, note)
    ids = [player.pk for player in proposal.players]
    if (
        (among and set(among) != set(ids))
        or total not in (None, sum(proposal.prizes) + proposal.left)
        or prizes not in ("", as_shown(tournament, entries.totals(tournament)))
    ):
        raise Refusal("The players or the prizes have changed. Open the deal again.")
    if stacks and not all(proposal.stacks):
        raise Refusal("Enter everyone's chips, or nobody's.")
    if reason := seats.why_busy(tournament):
        raise Refusal(reason)
    agreed = (
        _custom(tournament, proposal, shares) if method == "custom" else proposal.shares(method)
    )
    deal = {
        "method": method,
        "entries": ids,
        "stacks": proposal.stacks,
        "shares": agreed,
        "left": proposal.left,
    }
    tournament.deals = [*tournament.deals, deal | {"command": tournament.sequence}]
    tournament.deal_on_tv = None
    if proposal.left:
        tv_commands.show_scene(context, scene="deal")
        context.routine = False
    else:
        finishing.stop(context)
    return {"method": method, "players": len(ids), "amount": sum(agreed), "left": proposal.left}


def undo(context: Context, command: Command) -> None:
    tournament = context.tournament
    if tournament.deals[-1]["command"] != command.sequence:
        raise Refusal("Another deal has been made since. Undo that one first.")
    tournament.deals, tournament.called_scene = tournament.deals[:-1], None
    if not command.details["left"]:
        finishing.reopen(context)
    context.require_unfinished()


def _custom(tournament: Tournament, proposal: Proposal, typed: Mapping[int, str]) -> list[int]:
    shares = []
    for player in proposal.players:
        try:
            shares.append(money.parse(typed.get(player.pk, "0"), tournament))
        except Refusal as refusal:
            raise Refusal(f"{player.name}: {refusal}") from None
    if over := sum(shares) - sum(proposal.prizes):
        gap, total = (money.written(n, tournament) for n in (abs(over), sum(proposal.prizes)))
        raise Refusal(
            f"Those come to {gap} {'more' if over > 0 else 'less'} than the {total} to share."
        )
    return shares
