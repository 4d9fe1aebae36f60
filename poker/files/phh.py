"""Read hand histories in the PHH format, and play them on our engine."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from poker.files.decoding import decode
from poker.hand.cards import Card, parse_cards, require_distinct
from poker.hand.limits import options
from poker.hand.play import act, replay, yet_to_show
from poker.hand.showdown import settle
from poker.hand.state import STREETS, Action, Hand, Manner, Phase, Setup, Verb
from poker.hand.structures import Game, Limit
from poker.hand.variants import VARIANTS, Variant
from poker.refusal import Refusal

Record = dict[str, Any]

MAX_PLAYERS = 23  # what one deck can serve, with two cards each
_TABLE_HEADER = re.compile(r"^[ \t]*\[[ \t]*([\w-]+)[ \t]*\][ \t]*(?:#.*)?\r?$", re.MULTILINE)


def read_hands(data: bytes, encoding: str | None = None) -> Iterator[tuple[str, Record | Refusal]]:
    """Yield each hand of a .phh or .phhs file with its label. A damaged hand is a Refusal."""
    text = decode(data, encoding)
    try:
        whole = _parse(text)
    except Refusal:
        _, *pieces = _TABLE_HEADER.split(text)
        if not pieces:
            raise
        for label, body in zip(pieces[::2], pieces[1::2], strict=True):
            try:
                yield label, _parse(body)
            except Refusal as refusal:
                yield label, refusal
        return
    if not whole:
        raise Refusal("The file holds no hands.")
    tables = {label: value for label, value in whole.items() if isinstance(value, dict)}
    yield from tables.items() if tables and "variant" not in whole else [("1", whole)]


def finishing_stacks(record: Record) -> tuple[int, ...]:
    """Check every action and settle the hand. Any result in the record is ignored."""
    actions = record.get("actions")
    if not isinstance(actions, list) or not all(isinstance(line, str) for line in actions):
        raise Refusal("actions must be a list of strings.")
    run = _Replay(replay(_setup(record)))
    for number, line in enumerate(actions, start=1):
        try:
            run.follow(line.partition("#")[0].split())
        except Refusal as refusal:
            raise Refusal(f'Action {number}, "{line}": {refusal}') from None
    run.muck_partly_shown()
    if run.hand.phase is not Phase.OVER:
        raise Refusal(_why_unfinished(run.hand))
    return settle(run.hand).stacks


def _parse(text: str) -> Record:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"Not a PHH hand history, which is written in TOML: {error}.") from None


def _game(code: object) -> tuple[Variant, Game]:
    games = {key: (each, game) for each in VARIANTS.values() for key, game in each.phh_codes}
    if not isinstance(code, str) or code not in games:
        raise Refusal(f"variant is {code!r}. Only these are played: {', '.join(games)}.")
    return games[code]


def _setup(record: Record) -> Setup:
    variant, game = _game(record.get("variant"))
    stacks = _amounts(record, "starting_stacks", least=1)
    count, most = len(stacks), MAX_PLAYERS * 2 // variant.hole_cards
    if not 2 <= count <= most:
        raise Refusal(f"starting_stacks must list 2 to {most} players, not {count}.")
    antes, blinds = _amounts(record, "antes"), _amounts(record, "blinds_or_straddles")
    if len(antes) != count or len(blinds) != count:
        raise Refusal(f"antes and blinds_or_straddles must each list all {count} players.")

    last_blind = max(range(count), key=lambda i: (blinds[i], i))
    if count == 2:  # Heads-up, PHH lists the forced bets the other way round.
        antes, blinds, last_blind = antes[::-1], blinds[::-1], 1 - last_blind
    trimmed = record.get("ante_trimming_status") is True
    if trimmed:
        antes = tuple(min(ante, sorted(antes)[-2]) for ante in antes)

    # PHH does not say whether antes count towards a pot-limit bet, so the bigger bet is allowed.
    limit = Limit(game, antes_count=True)
    if game is Game.FIXED_LIMIT:
        figures = tuple(_chips(record.get(key), key, 1) for key in ("small_bet", "big_bet"))
        if figures[1] < figures[0]:
            raise Refusal("big_bet is less than small_bet.")
        limit = Limit(Game.FIXED_LIMIT, figures, cap=None if record.get("_uncapped") else 4)
    return Setup(
        names=tuple(f"p{i + 1}" for i in range(count)),
        stacks=stacks,
        antes=antes,
        blinds=blinds,
        opener=(last_blind + 1) % count if any(blinds) else 0,
        min_bet=limit.figures[0] if limit.figures else _chips(record.get("min_bet"), "min_bet", 1),
        dead_antes=not trimmed,
        chip=_chips(record.get("_smallest_chip", 1), "_smallest_chip", 1),
        fixed_chip=record.get("_fixed_chip") is True,
        limit=limit,
        dead_blind=_chips(record.get("_dead_blind", 0), "_dead_blind", 0),
        variant=variant,
    )


def _amounts(record: Record, key: str, least: int = 0) -> tuple[int, ...]:
    values = record.get(key)
    if not isinstance(values, list):
        raise Refusal(f"{key} is missing, or is not a list.")
    return tuple(_chips(value, key, least) for value in values)


def _chips(value: object, key: str, least: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or value < least:
        found = "nothing" if value is None else repr(value)
        raise Refusal(f"{key} takes whole chips, {least} or more, and has {found}.")
    return value


def _why_unfinished(hand: Hand) -> str:
    if hand.turn is not None:
        return f"The hand is not finished: {hand.setup.names[hand.turn]} has still to act."
    if len(hand.board) < 5:
        return f"The hand is not finished: the {STREETS[hand.street + 1]} is not dealt."
    if waiting := yet_to_show(hand):
        name = hand.setup.names[waiting[0]]
        return f"The hand is not finished: {name} has neither shown nor mucked."
    return "The hand is not finished: some of the board is unknown."


class _Replay:
    """A hand in progress, with the hole cards that the history knows and a dealer would not."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.variant = hand.setup.variant
        self.holes: dict[int, tuple[Card, ...]] = {}
        self.has_acted: set[int] = set()
        self.partly_shown: list[int] = []

    def follow(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", who, cards]:
                self._deal_hole(self._player(who), cards)
            case ["d", "db", cards]:
                self._deal_board(cards)
            case [who, "f"]:
                self._act(Action(Verb.FOLD, self._player(who)))
            case [who, "cc"]:
                self._check_or_call(self._player(who))
            case [who, "cbr", amount]:
                if not re.fullmatch(r"[0-9]{1,18}(\.0*)?", amount):
                    raise Refusal("The amount must be a whole number of chips.")
                self._act(Action(Verb.RAISE, self._player(who), int(amount.partition(".")[0])))
            case [who, "sm"]:
                self._show(self._player(who), ())
            case [who, "sm", cards]:
                self._turn_over(self._player(who), cards)
            case _:
                raise Refusal("This is not a hold'em action, nor one of any other flop game.")

    def muck_partly_shown(self) -> None:
        """Muck the hands that were only partly shown, since winning the pot needs every card."""
        for player in self.partly_shown:
            if self.hand.phase is Phase.SHOWDOWN and player in yet_to_show(self.hand):
                self._show(player, ())

    def _player(self, word: str) -> int:
        if word not in self.hand.setup.names:
            raise Refusal(f"There is no player {word} in this hand.")
        return self.hand.setup.names.index(word)

    def _act(self, action: Action) -> None:
        if len(self.holes) < len(self.hand.players):
            raise Refusal("Not everyone has been dealt hole cards.")
        self.hand = act(self.hand, action)
        if action.player is not None:
            self.has_acted.add(action.player)

    def _require_unseen(self, cards: tuple[Card, ...]) -> None:
        board = self.hand.known_board
        require_distinct([*board, *(c for hole in self.holes.values() for c in hole), *cards])

    def _deal_hole(self, player: int, text: str) -> None:
        cards = parse_cards(text.replace("??", ""))
        if player in self.holes or len(cards) + text.count("??") != self.variant.hole_cards:
            raise Refusal(f"Each player is dealt {self.variant.hole_cards_in_words} cards, once.")
        self._require_unseen(cards)
        self.holes[player] = cards

    def _deal_board(self, text: str) -> None:
        cards = () if text == "??" * self.hand.cards_to_deal else parse_cards(text)
        self._require_unseen(cards)
        if self.hand.phase is Phase.OVER and self.hand.mucked and len(self.hand.board) < 5:
            return  # An all-in player mucked early, and the board was run out all the same.
        self._act(Action(Verb.DEAL, cards=cards))

    def _check_or_call(self, player: int) -> None:
        hand = self.hand
        unopposed = hand.phase is Phase.SHOWDOWN and player in hand.live and hand.street == 0
        if unopposed and hand.players[player].stack and player not in self.has_acted:
            # Some recorders give a blind its option although everyone else is all in for less.
            self.has_acted.add(player)
            return
        owes = hand.phase is Phase.BETTING and options(hand).to_call
        self._act(Action(Verb.CALL if owes else Verb.CHECK, player))

    def _turn_over(self, player: int, text: str) -> None:
        """Show cards, of which "-" means all that were dealt and "??" one that stays unknown."""
        if text != "-" and "??" not in text:
            self._show(player, parse_cards(text))
            return
        known = self.holes.get(player, ())
        if text != "-":
            new = tuple(card for card in parse_cards(text.replace("??", "")) if card not in known)
            if len(known := known + new) > self.variant.hole_cards:
                raise Refusal("These are not the cards that the player was dealt.")
            self._require_unseen(new)
            if new:
                self.holes[player] = known
            if len(known) < self.variant.hole_cards:
                self.partly_shown.append(player)  # They may yet turn the rest over.
                return
        self._show(player, known)

    def _show(self, player: int, cards: tuple[Card, ...]) -> None:
        dealt = self.holes.get(player, ())
        if cards:
            if not set(dealt) <= set(cards):
                raise Refusal("These are not the cards that the player was dealt.")
            self._require_unseen(tuple(card for card in cards if card not in dealt))
            self.holes[player] = cards
        if self.hand.phase is Phase.OVER or (cards and self.hand.players[player].folded):
            return  # Showing after the pot is won, or after folding, changes nothing.
        if not cards or set(cards) != set(self.hand.players[player].shown):
            # Outside tournaments a player may muck against an all-in, so a history is believed.
            verb = Verb.SHOW if cards else Verb.MUCK
            self._act(Action(verb, player, cards=cards, manner=Manner.OVERRULED))
