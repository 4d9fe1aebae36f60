"""Describe a finished hand step by step from its events, without applying the rules again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poker.figures import figure, filled
from poker.hand.cards import Card
from poker.hand.state import STREETS, Event, Player

_SENTENCES = {
    "ante": "{name} antes {chips:,}",
    "blind": "{name} posts {chips:,}",
    "away": "{name} is serving a penalty, and is folded",
    "fold": "{name} folds",
    "check": "{name} checks",
    "call": "{name} calls {chips:,}",
    "bet": "{name} bets {total:,}",
    "raise": "{name} raises to {total:,}",
    "adjust": "{name}'s bet is corrected to {total:,}",
    "show": "{name} shows {cards}",
    "muck": "{name} mucks",
    "kill": "{name}'s hand is killed",
    "award": "The floor awards the pot to {name}",
}
_ALL_IN_SENTENCES = {
    "ante": "{name} antes {chips:,}, all in",
    "blind": "{name} posts {chips:,}, all in",
    "call": "{name} calls {chips:,}, all in",
    "bet": "{name} bets {total:,}, all in",
    "raise": "{name} raises to {total:,}, all in",
    "adjust": "{name}'s bet is corrected to {total:,}, all in",
}
_BOARD_SIZES = (0, 3, 4, 5)


class Step(NamedTuple):
    words: str
    actor: int | None
    players: tuple[Player, ...]
    board: Sequence[Card | None]
    pot: int


def steps(
    events: Sequence[Event],
    names: Sequence[str],
    stacks: Sequence[int],
    board: Sequence[Card | None],
) -> Iterator[Step]:
    players, street = [Player(stack, 0, 0) for stack in stacks], 0
    for event, following in zip(events, [*events[1:], None], strict=True):
        if event.player is None:
            street += 1
            dealt = board[_BOARD_SIZES[street - 1] : _BOARD_SIZES[street]]
            cards = " ".join(card.label for card in dealt if card)
            street_name = STREETS[street]
            words = f"The {street_name}: {cards}" if cards else f"The {street_name}: not entered"
            players = [player._replace(bet=0) for player in players]
        else:
            players[event.player] = _player_after(players[event.player], event)
            words = _describe(event, names[event.player], players[event.player])
        if event.what == "ante" and following and following.what == "ante":
            continue
        if event.what == "ante" and events[0] is not event:
            words = "Everyone antes"
        pot = sum(player.paid for player in players)
        yield Step(words, event.player, tuple(players), board[: _BOARD_SIZES[street]], pot)


def _player_after(player: Player, event: Event) -> Player:
    moved = player.betting(event.chips)
    return moved._replace(
        bet=0 if event.what == "ante" else moved.bet,
        folded=player.folded or event.what in ("away", "fold", "muck", "kill"),
        shown=event.cards or player.shown,
    )


def _describe(event: Event, name: str, player: Player) -> str:
    if event.what == "fold" and event.chips:
        return f"{name} folds, leaving {figure(event.total)}"
    sentences = _ALL_IN_SENTENCES if event.chips > 0 and not player.stack else _SENTENCES
    cards = " ".join(card.label for card in event.cards)
    return filled(
        sentences[event.what], name=name, chips=event.chips, total=event.total, cards=cards
    )
