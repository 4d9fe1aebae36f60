"""Rule on what a player said or pushed forward, and turn it into an action.

Rule numbers are those of the TDA's 2026 edition.
"""

from enum import StrEnum
from typing import NamedTuple

from poker.figures import figure
from poker.hand.limits import Options, options, why_illegal
from poker.hand.out_of_turn import as_if_in_turn
from poker.hand.overrules import may_amend
from poker.hand.state import Action, Hand, Manner, Verb, is_substantial
from poker.hand.structures import Game
from poker.refusal import Refusal

# House rules that a ruling can show to be broken.
SHOW_WHEN_CALLED = 4
NO_STRING_BETS = 10


class Said(StrEnum):
    NOTHING = ""
    CHECK = "check"
    CALL = "call"
    CALL_THEN_RAISE = "call_then_raise"
    RAISE = "raise"
    POT = "pot"
    ALL_IN = "all_in"
    FOLD = "fold"


class Gesture(NamedTuple):
    """What a player said and did with their chips, as the dealer reports it."""

    player: int
    said: Said = Said.NOTHING
    figure: int = 0  # the amount that was spoken, if any
    chips: tuple[int, ...] = ()  # the value of each chip in the first motion
    went_back: bool = False  # the player went back for more chips, in a second motion
    chips_first: bool = False  # the chips landed before anything was said
    taken_back: int = 0  # how much of their earlier bet the player pulled back


class Choice(NamedTuple):
    label: str
    action: Action


class Ruling(NamedTuple):
    words: str
    choices: tuple[Choice, ...]  # more than one where a person has to decide
    breach: int | None = None  # the number of the house rule that was broken


def rule(hand: Hand, gesture: Gesture) -> Ruling:
    as_if = as_if_in_turn(hand, gesture.player)
    ruling = _Referee(as_if).rule(gesture)
    # Once the whole amount has been said, the chips may follow in any number of motions.
    stated = gesture.figure or gesture.said in (Said.CALL, Said.ALL_IN, Said.POT)
    if gesture.went_back and (gesture.chips_first or not stated):
        words = f"Going back for more is a string bet: only the first motion counts. {ruling.words}"
        ruling = Ruling(words, ruling.choices, NO_STRING_BETS)
    if hand.turn is None or gesture.player == hand.turn:
        return ruling

    skipped = hand.setup.names[hand.turn]
    choices = tuple(
        Choice(f"{label}, out of turn", action._replace(manner=Manner.EARLY))
        for label, action in ruling.choices
        if action.verb is not Verb.BAR and not (action.verb is Verb.FOLD and action.amount)
    )
    if not choices:
        return Ruling(f"Out of turn, that is not binding. Go back to {skipped}.", ())
    if all(choice.action.verb is Verb.FOLD for choice in choices):
        outcome = "An early fold always stands."
    else:
        outcome = "It stands unless the bet changes first."
    return Ruling(f"{ruling.words} It is {skipped}'s turn. {outcome}", choices, ruling.breach)


def remedies(hand: Hand, amount: int) -> Ruling | None:
    """Offer the ways to resolve an illegal amount, or return None if it is legal.

    It is not known whether the player said "raise" first, so both cases are offered.
    """
    if hand.turn is None or not amount or not why_illegal(hand, may := options(hand), amount):
        return None
    silent, spoken = (
        rule(hand, Gesture(may.player, said, amount)) for said in (Said.NOTHING, Said.RAISE)
    )
    choices = dict.fromkeys((*silent.choices[:1], *spoken.choices))
    if hand.level < amount <= may.all_in:
        overruled = Action(Verb.RAISE, may.player, amount, manner=Manner.OVERRULED)
        choices[Choice("Let it stand", overruled)] = None
    words = ""
    if hand.level and hand.level < amount < may.smallest and not may.closed:
        under_half = 'Under half a raise is a call, unless "raise" was said.'
        agreed = silent.choices == spoken.choices
        words = "It is half a raise or more, so it must be made up." if agreed else under_half
    return Ruling(words, tuple(choices))


def correction(hand: Hand) -> Ruling | None:
    """Offer to correct a wrong-sized bet that was let stand, if there is still time (rule 54)."""
    wager = hand.wager
    if not wager or not may_amend(hand) or wager.smallest <= hand.level <= wager.largest:
        return None
    right = min(max(hand.level, wager.smallest), wager.largest)
    words = (
        f"{figure(hand.level)} should be {figure(right)}. "
        "Until the next card it is corrected for everyone."
    )
    return Ruling(words, (Choice(f"Make it {figure(right)}", Action(Verb.AMEND, amount=right)),))


def miscounted_pot(hand: Hand) -> Ruling | None:
    """Offer to increase a "pot" bet that was based on too low a count of the pot.

    This is allowed only before substantial action (rule 54).
    """
    wager = hand.wager
    if hand.setup.limit.game is not Game.POT_LIMIT or not wager or not may_amend(hand):
        return None
    actions = [event.what for event in hand.story]
    last = max(i for i, what in enumerate(actions) if what in ("bet", "raise"))
    if hand.level >= wager.largest or is_substantial(actions[last + 1 :]):
        return None
    words = f"If {figure(hand.level)} was meant as the pot, it can still be increased."
    action = Action(Verb.AMEND, amount=wager.largest)
    return Ruling(words, (Choice(f"Make it {figure(wager.largest)}", action),))


def breach_by(hand: Hand, action: Action) -> int | None:
    """Return the house rule that is broken if a player mucks cards that had to be shown."""
    owed = hand.is_all_in or action.player == hand.aggressor
    return SHOW_WHEN_CALLED if action.verb is Verb.MUCK and owed else None


class _Referee:
    """Judges one player's gesture as though it were their turn."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.may: Options = options(hand)
        self.player = hand.players[self.may.player]
        self.name = hand.setup.names[self.may.player]

    def rule(self, gesture: Gesture) -> Ruling:
        if gesture.taken_back > self.player.bet:
            raise Refusal(f"{self.name} had only {figure(self.player.bet)} out to take back.")
        if sum(gesture.chips) > self.player.stack + gesture.taken_back:
            raise Refusal(f"That is more than {self.name} has. Correct the stack if it is wrong.")
        # The words or the chips, whichever came first, decide the action (rule 42).
        if gesture.chips and (gesture.chips_first or not (gesture.said or gesture.figure)):
            return self._silent_push(gesture)
        if gesture.said:
            return self._declaration(gesture)
        if gesture.figure:
            meant, note = self._interpret_figure(gesture.figure)
            return self._half_raise_rule(meant, note)
        if gesture.taken_back:
            return self._call(
                f"Taking chips back gives up the right to fold: {self.name} calls at least."
            )
        raise Refusal("Choose what was said, or tap the chips that were pushed.")

    def _declaration(self, gesture: Gesture) -> Ruling:
        owes = self.may.to_call
        match gesture.said:
            case Said.FOLD if gesture.taken_back and owes:
                return self._call("Taking chips back gives up the right to fold.")
            case Said.FOLD:
                words = "A fold stands." if owes else "A fold stands, even with nothing to match."
                return Ruling(words, (Choice("Fold", self._action(Verb.FOLD)),))
            case Said.CHECK if owes:
                words = f'There is a bet, so "check" leaves {self.name} a call or a fold.'
                return Ruling(words, (Choice("Call or fold only", self._action(Verb.BAR)),))
            case Said.CHECK:
                return self._call('"Check" is binding.')
            case Said.CALL:
                whole = '"Call" means the whole amount.'
                return self._call(whole if owes else 'With nothing to match, "call" is a check.')
            case Said.CALL_THEN_RAISE:
                ruling = self._call('The first word binds: "call… raise" is not a raise.')
                return ruling._replace(breach=NO_STRING_BETS)
            case Said.ALL_IN:
                return self._raise(self.may.all_in, '"All in" is binding.')
            case Said.POT if self.hand.setup.limit.game is Game.POT_LIMIT:
                return self._raise(self.may.largest, '"Pot" is the most that is allowed.')
        if gesture.figure:
            meant, note = self._interpret_figure(gesture.figure)
            return self._raise(meant, f"{note}A figure is the total for the street.")
        if gesture.chips:
            total = self.player.bet - gesture.taken_back + sum(gesture.chips)
            return self._raise(total, '"Raise" came first, so the chips are a raise.')
        if gesture.said is Said.POT:
            words = f'"Pot" commits {self.name} to the minimum at least.'
        else:
            words = f'"Raise" commits {self.name} to the minimum at least.'
        return self._raise(self.may.smallest, words)

    def _silent_push(self, gesture: Gesture) -> Ruling:
        """Rule on chips that were pushed forward with nothing said first (rules 46 to 48)."""
        out, chips = self.player.bet - gesture.taken_back, gesture.chips
        total, owed = out + sum(chips), self.hand.level - out
        took_only_some = gesture.taken_back and out
        if total > self.hand.level and not took_only_some and sum(chips) - min(chips) < owed:
            if len(chips) == 1:
                return self._call("One chip, with nothing said first, is a call.", total)
            return self._call("Every one of those chips is needed to call, so it is a call.", total)
        return self._half_raise_rule(total, "", may_fold=not gesture.taken_back, pushed=total)

    def _half_raise_rule(
        self, total: int, note: str, may_fold: bool = True, pushed: int = 0
    ) -> Ruling:
        """Apply the 50% rule: half a raise or more is a raise, and less is a call (rule 45).

        `note` is a sentence to put before the ruling, as `_interpret_figure` returns it.
        """
        level, may = self.hand.level, self.may
        if total < self.player.bet + may.to_call:
            return self._undercall(total, may_fold)
        if total <= level:
            return self._call(f"{note}That matches the bet.", pushed)
        if total >= may.all_in:
            return self._raise(may.all_in, f"{note}That is all of {self.name}'s chips.")
        if not level:
            return self._raise(total, f"{note}With nothing to match, that is a bet.")
        if 2 * (total - level) < self.hand.step:
            return self._call(
                f"{note}{figure(total)} is under half a raise, so it is a call.", pushed
            )
        if total < may.smallest:
            return self._raise(total, f"{note}{figure(total)} is half a raise or more.")
        return self._raise(total, f"{note}{figure(total)} is enough to be a raise.")

    def _undercall(self, total: int, may_fold: bool) -> Ruling:
        """Rule on an amount that is less than the call (rule 53)."""
        levels = self._levels()
        short = self.player.bet + self.may.to_call - total
        if len(self.hand.live) == 2 or len(levels) == 1 or not may_fold:
            return self._call(
                f"That is short of the call, and must be made up: {figure(short)} more."
            )
        call = self._call("").choices
        meant = {total, *[level for level in levels if level <= total][-1:]}
        folds = tuple(
            Choice(f"Fold and leave {figure(amount)}", self._action(Verb.FOLD, amount))
            for amount in sorted({max(amount, self.player.bet) for amount in meant}, reverse=True)
        )
        words = (
            f"That is {figure(short)} short of a raised bet, so the floor decides: "
            f"{self.name} makes it up, or folds and loses what was meant as the call."
        )
        return Ruling(words, call + folds)

    def _levels(self) -> list[int]:
        """List each total that players have had to match on this street."""
        levels = [max(self.hand.setup.blinds)]
        for event in self.hand.story:
            if event.what == "deal":
                levels = []
            elif event.what in ("bet", "raise"):
                levels.append(event.total)
        return levels

    def _interpret_figure(self, spoken: int) -> tuple[int, str]:
        """Return the amount that a spoken figure means, and a sentence to explain it if needed.

        At 200/400, "five" is 500, or 5,000 once the pot holds that much (rule 60).
        """
        if spoken >= self.hand.setup.chip:
            return spoken, ""
        meant = spoken
        while meant < max(self.hand.level, self.hand.step) or meant * 10 <= self.hand.pot:
            meant *= 10
        return (
            meant,
            f'"{spoken}" is unclear, and by the size of the pot it means {figure(meant)}. ',
        )

    def _call(self, words: str, pushed: int = 0) -> Ruling:
        owes = self.may.to_call
        if (change := pushed - self.player.bet - owes) > 0:
            words += f" {figure(change)} goes back."
        if owes:
            return Ruling(words, (Choice(f"Call {figure(owes)}", self._action(Verb.CALL)),))
        return Ruling(words, (Choice("Check", self._action(Verb.CHECK)),))

    def _raise(self, total: int, words: str) -> Ruling:
        if self.may.all_in <= self.hand.level:
            return self._call(f"That is a call, and it puts {self.name} all in.")
        if self.may.closed:
            return self._call(f"A raise is not allowed, so it is a call. {self.may.closed}")
        legal = self.may.nearest(total)
        if legal < total:
            words += f" {why_illegal(self.hand, self.may, total)}"
        elif legal > total:
            words += f" It must be made up to {figure(legal)}."
        if legal == self.may.all_in:
            label = f"All in for {figure(legal)}"
        else:
            label = f"Raise to {figure(legal)}" if self.hand.level else f"Bet {figure(legal)}"
        return Ruling(words, (Choice(label, self._action(Verb.RAISE, legal)),))

    def _action(self, verb: Verb, amount: int = 0) -> Action:
        return Action(verb, self.may.player, amount)
