"""Find a table's hands, and convert between their rows and the betting engine's values."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from common.compiled_queries import first, prepared
from players import entries
from players.models import Entry
from poker.hand import play, state
from poker.hand.button import Positions, first_positions, next_positions
from poker.hand.cards import Card, parse_cards, write_cards
from poker.hand.showdown import Award, knocked_out_by, settle
from poker.hand.state import Action, Event, Manner, Setup, Verb
from poker.hand.structures import Game, Limit
from poker.hand.variants import HOLDEM, VARIANTS, Variant
from poker.refusal import Refusal
from tables.json_types import PickUpPoint, StoredOutcome, StoredSetup
from tables.models import Hand, HandAction, Table


class Outcome(NamedTuple):
    awards: list[Award]
    returned: list[int]
    stacks: list[int]
    board: tuple[Card | None, ...]
    shown: list[tuple[Card, ...]]
    story: list[Event]
    variant: Variant


def dealt(table: Table | OuterRef) -> QuerySet[Hand]:
    """Return the table's hands that are not void, newest first."""
    return Hand.objects.filter(table=table).exclude(status=Hand.Status.VOID).order_by("-number")


def latest(table: Table) -> Hand | None:
    if hand := first(_latest(table)):
        hand.table = table
    return hand


def with_latest(tables: QuerySet[Table]) -> list[tuple[Table, Hand | None]]:
    """Pair each table with its latest hand, in two queries."""
    rows = tables.annotate(last=Subquery(dealt(OuterRef("pk")).values("pk")[:1]))
    hands = Hand.objects.in_bulk([table.last for table in rows if table.last])
    return [(table, hands.get(table.last)) for table in rows]


def find_open(table: Table) -> Hand | None:
    hand = latest(table)
    return hand if hand and hand.status == Hand.Status.OPEN else None


def open_hand(table: Table) -> Hand:
    if hand := find_open(table):
        return hand
    raise Refusal(f"No hand is being played at {table.label}.")


def pick_up_since(table: Table, last: Hand | None) -> PickUpPoint | None:
    """Return the table's pick-up, unless a hand has been dealt since."""
    point = table.picked_up
    return point if point and point["after"] == (last.number if last else 0) else None


def is_doubtful(table: Table, last: Hand | None) -> bool:
    """Whether the latest hand was dealt from stale stacks, and nobody has picked up since."""
    return bool(last and last.is_doubtful and not pick_up_since(table, last))


def previous_positions(table: Table, last: Hand | None) -> Positions | None:
    """Return the button and blinds that the next hand moves on from, if there are any."""
    if point := pick_up_since(table, last):
        return Positions(*point["previous"]) if point["previous"] else None
    return last.positions if last and last.number > table.redrawn_after else None


def coming_positions(table: Table, last: Hand | None, occupied: list[int]) -> Positions:
    if previous := previous_positions(table, last):
        return next_positions(previous, occupied, table.size)
    return first_positions(occupied[0], occupied)


def current_positions(table: Table, occupied: list[int]) -> Positions:
    """Return the button and blinds of the open hand, or else of the next one."""
    last = latest(table)
    if last and last.status == Hand.Status.OPEN:
        return last.positions
    return coming_positions(table, last, occupied)


def players(hand: Hand) -> list[Entry]:
    by_id = Entry.objects.select_related("player").in_bulk(hand.entries)
    return [by_id[entry] for entry in hand.entries]


def names(hand: Hand) -> list[str]:
    return entries.names(hand.entries)


def dump_setup(setup: Setup) -> StoredSetup:
    """Convert a setup for storing. Names are left out, and looked up when the hand is read."""
    limit = setup.limit
    return {
        "stacks": list(setup.stacks),
        "antes": list(setup.antes),
        "blinds": list(setup.blinds),
        "opener": setup.opener,
        "min_bet": setup.min_bet,
        "chip": setup.chip,
        "dead_antes": setup.dead_antes,
        "absent": list(setup.absent),
        "dead_blind": setup.dead_blind,
        "limit": {
            "game": limit.game,
            "figures": list(limit.figures),
            "cap": limit.cap,
            "cap_lifts_for_two": limit.cap_lifts_for_two,
            "antes_count": limit.antes_count,
        },
        "smaller_chips": list(setup.smaller_chips),
        "fixed_chip": setup.fixed_chip,
        "variant": setup.variant.key,
    }


def variant_of(hand: Hand) -> Variant:
    return VARIANTS[hand.setup.get("variant", HOLDEM.key)]


def setup_of(hand: Hand, names: Sequence[str]) -> Setup:
    stored, limit = hand.setup, hand.setup["limit"]
    return Setup(
        names=tuple(names),
        stacks=tuple(stored["stacks"]),
        antes=tuple(stored["antes"]),
        blinds=tuple(stored["blinds"]),
        opener=stored["opener"],
        min_bet=stored["min_bet"],
        chip=stored["chip"],
        dead_antes=stored["dead_antes"],
        absent=tuple(stored["absent"]),
        dead_blind=stored["dead_blind"],
        limit=Limit(
            game=Game(limit["game"]),
            figures=tuple(limit["figures"]),
            cap=limit["cap"],
            cap_lifts_for_two=limit["cap_lifts_for_two"],
            antes_count=limit["antes_count"],
        ),
        smaller_chips=tuple(stored.get("smaller_chips", [])),
        fixed_chip=stored.get("fixed_chip", False),
        variant=variant_of(hand),
    )


def actions(hand: Hand) -> list[Action]:
    return [
        Action(Verb(verb), player, amount, parse_cards(cards), Manner(manner))
        for verb, player, amount, cards, manner in _actions(hand)
    ]


def load(hand: Hand) -> state.Hand:
    return play.replay(setup_of(hand, names(hand)), actions(hand))


def record(hand: Hand, action: Action, breach: int | None) -> None:
    hand.actions.create(**action._asdict() | {"cards": write_cards(action.cards), "breach": breach})


def dump_outcome(finished: state.Hand) -> StoredOutcome:
    settlement = settle(finished)
    return {
        "awards": [
            {"amount": amount, "players": paid, "winners": winners, "shares": shares}
            for amount, paid, winners, shares in settlement.awards
        ],
        "returned": list(settlement.returned),
        "stacks": list(settlement.stacks),
        "board": [str(card) if card else None for card in finished.board],
        "story": [(*event[:-1], write_cards(event.cards)) for event in finished.story],
    }


def outcome(hand: Hand) -> Outcome:
    stored = hand.outcome
    assert stored is not None, "only a settled hand has an outcome"
    story = [Event(*row[:-1], cards=parse_cards(row[-1])) for row in stored["story"]]
    shown = {event.player: event.cards for event in story if event.cards}
    return Outcome(
        awards=[Award(**award) for award in stored["awards"]],
        returned=stored["returned"],
        stacks=stored["stacks"],
        board=tuple(parse_cards(card)[0] if card else None for card in stored["board"]),
        shown=[shown.get(i, ()) for i in range(len(hand.entries))],
        story=story,
        variant=variant_of(hand),
    )


def knockers(hand: Hand, entry: int) -> list[int]:
    """Return the entries who won this entry's last chips in this hand, if it lost them here."""
    if hand.outcome is None or entry not in hand.entries:
        return []
    result, index = outcome(hand), hand.entries.index(entry)
    winners = () if result.stacks[index] else knocked_out_by(index, result.awards)
    return [hand.entries[winner] for winner in winners]


def stacks_after_dead_antes(hand: Hand) -> dict[int, int]:
    """Return the stacks, by entry, that rank players who go out together (TDA 2026, rule 22)."""
    setup = hand.setup
    columns = zip(hand.entries, setup["stacks"], setup["antes"], setup["blinds"], strict=True)
    return {
        entry: max(stack - ante, min(stack, blind)) if setup["dead_antes"] else stack
        for entry, stack, ante, blind in columns
    }


@prepared
def _latest(table: Table) -> QuerySet[Hand]:
    return dealt(table)[:1]


@prepared
def _actions(hand: Hand) -> QuerySet[HandAction, tuple[str, int | None, int, str, str]]:
    rows = HandAction.objects.filter(hand=hand)
    return rows.values_list("verb", "player", "amount", "cards", "manner")
