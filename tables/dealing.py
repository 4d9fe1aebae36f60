"""The commands of a dealer's screen, and their inverses."""

from players import penalties
from players.models import Entry
from poker.event.schedules import Antes, level_in_force, level_number, smallest_chip
from poker.hand import play, state
from poker.hand.button import Positions, dealt_in, first_positions
from poker.hand.cards import Card
from poker.hand.state import Action, Phase, Setup, Verb
from poker.refusal import Refusal
from tables import hands, seats
from tables.models import Hand, Seat, Table
from tournaments.journal import Context, Details, standing
from tournaments.models import Command


def take_table(context: Context, number: int, revision: int | None = None) -> Table:
    """Begin a change at a table. A tap on a screen that was out of date is refused."""
    table = seats.find_table(context.tournament, number)
    if revision not in (None, table.revision):
        raise Refusal("The hand has moved on since that tap. Look again, and tap again if need be.")
    table.revision += 1
    table.save(update_fields=["revision"])
    context.table = number
    return table


def deal(context: Context, table: Table, *, button: int | None = None) -> Details:
    context.require_running()
    last = hands.dealt(table).first()
    if last and last.status == Hand.Status.OPEN:
        raise Refusal(f"Hand {last.number} is not over. Finish it, or void it.")
    seated = {seat.number: seat.entry for seat in table.seats.select_related("entry__player")}
    if len(seated) < 2:
        raise Refusal("A hand needs two players. Ask the director to move somebody here.")
    if felted := next((entry for entry in seated.values() if not entry.stack), None):
        raise Refusal(f"{felted.name} has no chips. Record them out, or take their rebuy, first.")
    if button is None:
        positions = hands.coming_positions(table, last, list(seated))
    elif button in seated:
        positions = first_positions(button, seated)
    else:
        raise Refusal(f"Nobody sits in seat {button}. Give the button to a player.")

    order = {seat: seated[seat] for seat in dealt_in(positions, seated)}
    setup = _setup(context, positions, order)
    hand = table.hands.create(
        number=last.number + 1 if last else 1,
        started_at=context.now,
        level=level_number(context.tournament.schedule, context.clock.position),
        button=positions.button,
        small_blind_seat=positions.small_blind,
        big_blind_seat=positions.big_blind,
        entries=[entry.pk for entry in order.values()],
        seats=list(order),
        setup=hands.dump_setup(setup),
    )
    _settle_if_over(hand, play.replay(setup))
    context.table_only = True
    return {"hand": hand.pk, "number": hand.number}


def act(
    context: Context,
    table: Table,
    *,
    verb: str,
    player: int | None = None,
    amount: int | None = None,
    cards: tuple[Card, ...] = (),
) -> Details:
    hand = _open_hand(table)
    action = Action(Verb(verb), player, amount or 0, cards)
    after = play.act(hands.load(hand), action)
    hands.record(hand, action)
    _settle_if_over(hand, after)
    context.table_only = True
    return {"hand": hand.pk, "number": hand.number}


def void_hand(context: Context, table: Table) -> Details:
    """Forget the open hand. Stacks change only when a hand is settled, so none is touched."""
    hand = _open_hand(table)
    hand.status = Hand.Status.VOID
    hand.save()
    return {"hand": hand.pk, "number": hand.number}


def set_stack(context: Context, table: Table, *, entry: int, chips: int) -> Details:
    """Real chips outrank the screen. In a hand, `chips` is what the player has behind."""
    context.require_running()
    player = seated_entry(table, entry)
    before = player.stack
    if hand := seats.open_hand_of(player):
        before = hands.load(hand).players[hand.entries.index(entry)].stack
    _add_chips(player, chips - before)
    return {"entry": entry, "chips": chips, "before": before}


def seated_entry(table: Table, entry: int) -> Entry:
    if seat := table.seats.filter(entry=entry).select_related("entry__player").first():
        return seat.entry
    raise Refusal(f"That player is no longer at table {table.number}.")


def undo_deal(context: Context, command: Command) -> None:
    hand = _rewind(context, command).hands.get(pk=command.details["hand"])
    _reopen(hand)
    hand.delete()


def undo_act(context: Context, command: Command) -> None:
    hand = _rewind(context, command).hands.get(pk=command.details["hand"])
    _reopen(hand)
    hand.actions.latest("pk").delete()


def undo_void(context: Context, command: Command) -> None:
    _reopen(_rewind(context, command).hands.get(pk=command.details["hand"]))


def undo_set_stack(context: Context, command: Command) -> None:
    details = command.details
    player = seated_entry(_rewind(context, command), details["entry"])
    _add_chips(player, details["before"] - details["chips"])


def _setup(context: Context, positions: Positions, order: dict[int, Entry]) -> Setup:
    tournament, clock = context.tournament, context.clock
    level = tournament.schedule[level_in_force(tournament.schedule, clock.position)]
    blinds = {positions.small_blind: level.small_blind, positions.big_blind: level.big_blind}
    one_ante = tournament.antes == Antes.BIG_BLIND
    away = penalties.away(tournament, clock.played_ms)
    return Setup(
        names=tuple(entry.name for entry in order.values()),
        stacks=tuple(entry.stack for entry in order.values()),
        antes=tuple(0 if one_ante and s != positions.big_blind else level.ante for s in order),
        blinds=tuple(blinds.get(seat, 0) for seat in order),
        opener=(list(order).index(positions.big_blind) + 1) % len(order),
        min_bet=level.big_blind,
        chip=smallest_chip(tournament.schedule, clock.position),
        dead_antes=one_ante,
        absent=tuple(i for i, entry in enumerate(order.values()) if entry.pk in away),
    )


def _open_hand(table: Table) -> Hand:
    if hand := table.hands.filter(status=Hand.Status.OPEN).first():
        return hand
    raise Refusal(f"No hand is being played at table {table.number}.")


def _settle_if_over(hand: Hand, played: state.Hand) -> None:
    if played.phase is Phase.OVER:
        hand.status, hand.outcome = Hand.Status.SETTLED, hands.dump_outcome(played)
        hand.save()
        _move_chips(hand, hand.setup["stacks"], hand.outcome["stacks"])


def _move_chips(hand: Hand, before: list[int], after: list[int]) -> None:
    # By differences, so that a rebuy made during the hand is kept.
    players = hands.players(hand)
    for entry, old, new in zip(players, before, after, strict=True):
        entry.stack += new - old
    Entry.objects.bulk_update(players, ["stack"])


def _add_chips(entry: Entry, chips: int) -> None:
    if entry.stack + chips < 0:
        raise Refusal(f"{entry.name} no longer has those chips. Correct the stack instead.")
    entry.stack += chips
    entry.save()
    if hand := seats.open_hand_of(entry):
        before = hands.load(hand)
        hand.setup["stacks"][hand.entries.index(entry.pk)] += chips
        if not _plays_alike(before, hand):
            raise Refusal(f"That does not fit what {entry.name} has bet. Undo those bets first.")
        hand.save()


def _plays_alike(before: state.Hand, corrected: Hand) -> bool:
    try:
        after = hands.load(corrected)
    except Refusal:
        return False
    same = (after.pot, after.turn, after.phase) == (before.pot, before.turn, before.phase)
    return same and min(after.setup.stacks) > 0


def _rewind(context: Context, command: Command) -> Table:
    assert command.table is not None
    context.require_running()
    if standing(context.tournament).filter(table=command.table).first() != command:
        raise Refusal(f"More has happened at table {command.table} since. Undo that first.")
    context.table_only = command.table_only
    return take_table(context, command.table)


def _reopen(hand: Hand) -> None:
    if hand.status == Hand.Status.OPEN:
        return
    seated = dict(Seat.objects.filter(table=hand.table).values_list("entry", "number"))
    left_with = hand.outcome["stacks"] if hand.outcome else hand.setup["stacks"]
    for entry, seat, stack in zip(hands.players(hand), hand.seats, left_with, strict=True):
        if seated.get(entry.pk) != seat:
            raise Refusal(f"{entry.name} has left the seat since. Undo that first.")
        if entry.stack != stack:
            raise Refusal(f"{entry.name}'s stack has changed since. Undo that first.")
    _move_chips(hand, left_with, hand.setup["stacks"])
    hand.status, hand.outcome = Hand.Status.OPEN, None
    hand.save()
