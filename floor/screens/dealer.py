"""The dealer's screen: the table, and the one thing that it needs next."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from floor.screens import felt
from floor.screens.console import TemplateContext
from players import entries, penalties
from poker.event.places import places
from poker.hand import state
from poker.hand.cards import Card, write_cards
from poker.hand.limits import options
from poker.hand.play import yet_to_show
from poker.hand.pots import build_pots
from poker.hand.showdown import Award
from poker.hand.state import STREETS, Phase, Verb
from poker.hand.verdicts import judge
from tables import hands
from tables.models import Hand, Seat, Table
from tournaments import journal
from tournaments.models import Tournament


class PotResult(NamedTuple):
    title: str
    amount: int
    players: list[str]
    shares: list[tuple[str, int]]
    cards: Sequence[Card]  # the five that play; none if the pot was won unseen
    reason: str


class CardRequest(NamedTuple):
    heading: str
    hint: str
    verb: Verb
    cards: int
    player: int | None = None

    @property
    def slots(self) -> range:
        return range(self.cards)


def table_screen(tournament: Tournament, table: Table, now: datetime) -> TemplateContext:
    seated = list(table.seats.select_related("entry__player"))
    row = hands.dealt(table).first()
    hand = hands.load(row) if row and row.status == Hand.Status.OPEN else None
    context: TemplateContext = {
        "table": table,
        "row": row,
        "hand": hand,
        "can_undo": journal.standing(tournament).filter(table=table.number).exists(),
    }
    positions = None
    if row and hand:
        positions = row.positions
        context |= _in_a_hand(hand)
    else:
        felted = _felted(tournament, seated, row)
        if len(seated) > 1 and not felted:
            positions = hands.coming_positions(table, row, [seat.number for seat in seated])
        names = [seat.entry.name for seat, _ in felted]
        context |= {"positions": positions, "felted": felted, "felted_names": names}
        context |= _last_result(row) if row else {}
    away = penalties.away(tournament, tournament.clock_at(now).played_ms)
    spots = felt.spots(seated, positions, row.entries if row else [], hand, away)
    return context | {"spots": spots}


def _in_a_hand(hand: state.Hand) -> TemplateContext:
    context: TemplateContext = {"street": STREETS[hand.street], "board": hand.board}
    if hand.phase is Phase.BETTING:
        may = options(hand)
        return context | {
            "may": may,
            "actor": hand.setup.names[may.player],
            "calls_all_in": may.to_call == hand.players[may.player].stack,
            "has_option": not hand.street and not may.to_call,
        }
    pots = build_pots(hand)[0]
    return context | {
        "wanted": _cards_wanted(hand),
        "may_skip": hand.phase is Phase.DEALING,
        "used": write_cards(hand.cards_seen),
        "pots": [(_title(i, len(pots)), pot.amount) for i, pot in enumerate(pots)],
    }


def _cards_wanted(hand: state.Hand) -> CardRequest:
    if hand.phase is Phase.SHOWDOWN:
        if missing := hand.board.count(None):
            return CardRequest("Enter the board", "The cards not yet entered", Verb.REVEAL, missing)
        if waiting := yet_to_show(hand):
            all_in = any(not hand.players[i].stack for i in hand.live)
            hint = "All in: every hand goes face up" if all_in else "Both cards, to claim the pot"
            heading = f"{hand.setup.names[waiting[0]]} shows"
            return CardRequest(heading, hint, Verb.SHOW, 2, waiting[0])
    heading = f"Deal the {STREETS[hand.street + 1]}"
    return CardRequest(heading, "Burn one card first", Verb.DEAL, hand.cards_to_deal)


def _last_result(row: Hand) -> TemplateContext:
    outcome, names = hands.outcome(row), [entry.name for entry in hands.players(row)]
    results = [
        _pot_result(_title(i, len(outcome.awards)), award, outcome, names)
        for i, award in enumerate(outcome.awards)
    ]
    return {
        "board": outcome.board,
        "results": results[::-1],  # The outermost side pot is paid first.
        "returned": [(names[i], chips) for i, chips in enumerate(outcome.returned) if chips],
        "was_shown": any(outcome.shown),
    }


def _pot_result(title: str, award: Award, outcome: hands.Outcome, names: list[str]) -> PotResult:
    shown = [i for i in award.players if outcome.shown[i]]
    cards: Sequence[Card] = ()
    reason = f"Everyone else {'mucked' if len(award.players) > 1 else 'folded'}."
    if shown and len(outcome.board) == 5:
        verdict = judge(outcome.board, [outcome.shown[i] for i in shown], [names[i] for i in shown])
        cards, reason = verdict.hands[verdict.winners[0]].cards, verdict.reason
    shares = [(names[i], share) for i, share in zip(award.winners, award.shares, strict=True)]
    return PotResult(title, award.amount, [names[i] for i in award.players], shares, cards, reason)


def _title(index: int, pots: int) -> str:
    if index == 0:
        return "Main pot" if pots > 1 else "Pot"
    return f"Side pot {index}" if pots > 2 else "Side pot"


def _felted(
    tournament: Tournament, seated: list[Seat], last: Hand | None
) -> list[tuple[Seat, int]]:
    """Those without chips, each with the place that they would take."""
    felted = [seat for seat in seated if not seat.entry.stack]
    if not felted:
        return []
    began_with = hands.stacks_after_dead_antes(last) if last else {}
    exits = {seat.entry_id: (0, began_with.get(seat.entry_id, 0)) for seat in felted}
    placed = places(entries.live(tournament).count(), exits)
    return sorted(((seat, placed[seat.entry_id]) for seat in felted), key=lambda pair: pair[1])
