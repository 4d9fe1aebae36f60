"""Between a hand's rows and the engine's values."""

from typing import NamedTuple

from django.db.models import QuerySet

from players.models import Entry
from poker.hand import play, state
from poker.hand.button import Positions, first_positions, next_positions
from poker.hand.cards import Card, parse_cards, write_cards
from poker.hand.showdown import Award, settle
from poker.hand.state import Action, Setup, Verb
from tables.models import Hand, Table
from tournaments.journal import Details


class Outcome(NamedTuple):
    awards: list[Award]
    returned: list[int]
    stacks: list[int]
    board: tuple[Card, ...]
    shown: list[tuple[Card, ...]]


def dealt(table: Table) -> QuerySet[Hand]:
    """The hands that count, newest first."""
    return table.hands.exclude(status=Hand.Status.VOID).order_by("-number")


def coming_positions(table: Table, last: Hand | None, occupied: list[int]) -> Positions:
    if last is None:
        return first_positions(occupied[0], occupied)
    return next_positions(last.positions, occupied, table.size)


def players(hand: Hand) -> list[Entry]:
    by_id = Entry.objects.select_related("player").in_bulk(hand.entries)
    return [by_id[entry] for entry in hand.entries]


def dump_setup(setup: Setup) -> Details:
    """Names are left out, and looked up when the hand is read."""
    return {key: value for key, value in setup._asdict().items() if key != "names"}


def load(hand: Hand) -> state.Hand:
    stored: Details = {key: tuple(v) if isinstance(v, list) else v for key, v in hand.setup.items()}
    setup = Setup(names=tuple(entry.name for entry in players(hand)), **stored)
    actions = (
        Action(Verb(row.verb), row.player, row.amount, parse_cards(row.cards))
        for row in hand.actions.all()
    )
    return play.replay(setup, actions)


def record(hand: Hand, action: Action) -> None:
    cards = write_cards(action.cards)
    hand.actions.create(verb=action.verb, player=action.player, amount=action.amount, cards=cards)


def dump_outcome(finished: state.Hand) -> Details:
    settlement = settle(finished)
    return {
        "awards": [award._asdict() for award in settlement.awards],
        "returned": settlement.returned,
        "stacks": settlement.stacks,
        "board": write_cards(card for card in finished.board if card),
        "shown": [write_cards(player.shown) for player in finished.players],
    }


def outcome(hand: Hand) -> Outcome:
    stored = hand.outcome
    assert stored is not None, "only a settled hand has an outcome"
    return Outcome(
        awards=[Award(**award) for award in stored["awards"]],
        returned=stored["returned"],
        stacks=stored["stacks"],
        board=parse_cards(stored["board"]),
        shown=[parse_cards(cards) for cards in stored["shown"]],
    )


def stacks_after_dead_antes(hand: Hand) -> dict[int, int]:
    """By entry, what ranks players who go out together (TDA 2026, rule 22)."""
    setup = hand.setup
    columns = zip(hand.entries, setup["stacks"], setup["antes"], setup["blinds"], strict=True)
    return {
        entry: max(stack - ante, min(stack, blind)) if setup["dead_antes"] else stack
        for entry, stack, ante, blind in columns
    }
