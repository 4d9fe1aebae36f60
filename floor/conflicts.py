"""Two people, one action: question a tap that was made without seeing what somebody else did.

Many commands are refused the second time by their own checks, or are harmless when repeated. Those
listed here would do harm, so their buttons carry `as_of`: the number of the latest command when
the page was drawn. A program that does not send it is never questioned.
"""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from floor import log_sentences
from floor.eliminations import place_changes
from players.results import place_commands
from poker.event.schedules import level_number
from poker.refusal import Refusal, Remedy
from tables.seating import moves
from tournaments.context import Context
from tournaments.journal import Origin
from tournaments.models import Command

# A screen can change under a thumb that is already on its way down.
_UNNOTICED_FOR = timedelta(seconds=10)
# Two people who saw one offence may take this long to get their phones out.
_ONE_OFFENCE_WITHIN = timedelta(minutes=2)
_MOST_READ = 200
_GO_AHEAD = Remedy("Do it anyway", "anyway")


class Clash(NamedTuple):
    """The commands that make another one doubtful, if they came after its page was drawn."""

    kinds: tuple[str, ...]
    same: str = ""  # "player", or an argument such as "table": only if they have that in common
    only_with: str = ""  # a flag, without which the command's own checks are enough
    if_unnoticed: bool = False  # The command itself refuses a page that was out of date.


_REBUYS = ("rebuy", "rebuy_at_table")
_ARRIVALS = ("enter", "enter_many")
_PAUSES = ("pause", "resume")
_PAYMENTS = ("pay", "pay_all", "owe", "settle")
_JUMPS = ("next_level", "previous_level")
_PLACES = (*place_commands.KINDS, "correct_bust")

CLASHES: dict[str, tuple[Clash, ...]] = {
    "draw": (Clash(("draw", "move", "swap")),),
    **dict.fromkeys(_JUMPS, (Clash(_JUMPS),)),
    "add_time": (Clash((*_JUMPS, "add_time")),),
    **dict.fromkeys(_ARRIVALS, (Clash(_ARRIVALS, only_with="namesake"),)),
    "rename": (Clash(("rename",), "player"),),
    **dict.fromkeys(("bust", "bust_many"), (Clash(_REBUYS, "player"),)),
    "decline": (Clash(_REBUYS, "player"),),
    **dict.fromkeys(("rebuy", "add_on", "re_enter"), (Clash(("edit_settings",)),)),
    "credit_knockout": (
        Clash(("credit_knockout",), "knockout"),
        Clash(("correct_bust", "correct_results")),
    ),
    **dict.fromkeys(_PLACES, (Clash(_PLACES, "player"),)),
    "count_chips": (Clash(("count_chips", "set_stack", "add_on", *_REBUYS), "player"),),
    "owe": (Clash(("owe", "pay", "add_on", *_REBUYS), "player"), Clash(("pay_all", "settle"))),
    "count": (Clash(("count",), "event"),),
    **dict.fromkeys(("move", "swap"), (Clash(moves.KINDS, "player"),)),
    "break_table": (Clash(moves.KINDS),),
    "add_table": (Clash(("add_table",)),),
    "edit_table": (Clash(("edit_table",), "table"),),
    "penalise": (Clash(("penalise",), "player"), Clash(("edit_rules",))),
    "change_penalty": (Clash(("change_penalty",)),),
    "announce": (Clash(("announce",)),),
    "renew_dealer_link": (Clash(("renew_dealer_link",), "table"),),
    "renew_helper_link": (Clash(("renew_helper_link",)),),
    **dict.fromkeys(_PAUSES, (Clash(_PAUSES, if_unnoticed=True),)),
    "next_hand": (Clash(("next_hand",), if_unnoticed=True),),
    "miss_hand": (Clash(("miss_hand",), if_unnoticed=True),),
    # Only the button of a preview carries `as_of`.
    "undo": (Clash((*place_changes.KINDS, *moves.KINDS, *_PAYMENTS, "count_chips")),),
}


def check(
    context: Context,
    origin: Origin,
    kind: str,
    arguments: Mapping[str, Any],
    *,
    as_of: int | None,
    position: int | None,
    anyway: bool,
) -> None:
    """Raise a question that says what has happened, with a way to go ahead.

    `position` is the row of the schedule that was on the page's clock, which moves by itself.
    """
    if anyway:
        return
    if as_of is not None:
        for other in _doubts(context, origin, kind, arguments, as_of):
            who = "Somebody" if other.role == origin.role else f"The {other.role}"
            raise Refusal(
                f"{who} has just done this: “{log_sentences.sentence(other)}”.", _GO_AHEAD
            )
    if position is not None and position != (now := context.clock.position):
        schedule = context.tournament.schedule
        level = "the break" if schedule[now].is_break else f"level {level_number(schedule, now)}"
        raise Refusal(f"The clock has just moved on to {level}.", _GO_AHEAD)


def _doubts(
    context: Context, origin: Origin, kind: str, arguments: Mapping[str, Any], as_of: int
) -> Iterator[Command]:
    commands, clashes = context.tournament.commands, CLASHES[kind]
    kinds = {each for clash in clashes for each in clash.kinds}
    unseen = commands.filter(sequence__gt=as_of, kind__in={"undo", *kinds}, undone=False)
    for command in unseen.filter(routine=False).order_by("-sequence")[:_MOST_READ]:
        subject = command
        if command.kind == "undo":
            subject = commands.get(sequence=command.details["command"])
        is_a_change = subject is command or subject.sequence <= as_of
        if is_a_change and any(
            _matches(clash, subject, arguments) for clash in clashes if not clash.if_unnoticed
        ):
            yield command

    # Even a page that was up to date may not have been looked at.
    span = _ONE_OFFENCE_WITHIN if kind == "penalise" else _UNNOTICED_FOR
    alike = _PAUSES if kind in _PAUSES else (kind,)
    shown = commands.filter(kind__in=alike, at__gt=context.now - span, sequence__lte=as_of)
    for command in shown.filter(undone=False).order_by("-sequence"):
        if kind == "penalise":
            if all(command.details[name] == arguments[name] for name in ("entry", "rule")):
                yield command
        elif (command.role, command.user_id) != (origin.role, origin.user_id) and any(
            _matches(clash, command, arguments) for clash in clashes
        ):
            yield command


def _matches(clash: Clash, command: Command, arguments: Mapping[str, Any]) -> bool:
    if command.kind not in clash.kinds:
        return False
    if clash.only_with and not arguments[clash.only_with]:
        return False
    if clash.same == "player":
        return not _players(command.details).isdisjoint(_players(arguments))
    return not clash.same or bool(command.details.get(clash.same) == arguments[clash.same])


def _players(about: Mapping[str, Any]) -> set[int]:
    """The entries that a command's arguments or details name."""
    named = {about.get("entry"), about.get("other"), *about.get("stacks", ())}
    named |= {out["entry"] if isinstance(out, dict) else out for out in about.get("out", ())}
    named |= {row[0] for key in ("moves", "counts") for row in about.get(key, ())}
    return {entry for entry in named if entry}
