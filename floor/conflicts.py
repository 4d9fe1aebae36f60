"""Ask before running a tap that was made without seeing what somebody else had just done.

Many commands refuse a second attempt themselves, or are harmless when repeated. The others declare
their `clashes`, and their buttons send `as_of`: the number of the latest command when the page was
drawn. A program that does not send it is never asked.
"""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext

from common.forms.base_form import Form
from floor import log_sentences
from players import entries
from poker.event.schedules import level_number
from poker.refusal import Refusal, Remedy
from tables import seats
from tournaments.access import roles
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.details import Undone
from tournaments.commands.journal import Origin
from tournaments.commands.registry import Clash, Kind
from tournaments.models import Command

# A screen can change just as somebody taps it, so a very recent command may have gone unnoticed.
_UNNOTICED_FOR = timedelta(seconds=10)
ACROSS_ROOMS_FOR = timedelta(minutes=3)
_MOST_READ = 200


class PageForm(Form):
    """What the page showed when its button was tapped. These are the arguments of `check`."""

    as_of = forms.IntegerField(required=False, min_value=0, max_value=2**53)
    position = forms.IntegerField(required=False)
    anyway = forms.BooleanField(required=False)


def check(
    context: Context,
    origin: Origin,
    kind: Kind,
    arguments: Mapping[str, Any],
    *,
    as_of: int | None,
    position: int | None,
    anyway: bool,
) -> None:
    """Raise a refusal that says what has happened, and offers to go ahead anyway.

    `position` is the row of the schedule that the page's clock was in. That changes by itself.
    """
    if anyway:
        return
    if as_of is not None:
        others = chain(
            _unseen(context, kind, arguments, as_of),
            _unnoticed(context, origin, kind, arguments, as_of),
            _across_rooms(context, kind, arguments),
        )
        if other := next(others, None):
            raise _question(_what_happened(context, origin, other))
    if position is not None and position != (now := context.clock.position):
        schedule = context.tournament.schedule
        if schedule[now].is_break:
            raise _question(gettext("The clock has just moved on to the break."))
        level = level_number(schedule, now)
        raise _question(
            gettext("The clock has just moved on to level %(level)s.") % {"level": level}
        )


def _question(news: str) -> Refusal:
    return Refusal(news, Remedy(gettext("Do it anyway"), "anyway"))


def _what_happened(context: Context, origin: Origin, other: Command) -> str:
    sentence = log_sentences.sentence(other)
    if other.role == roles.DEALER and other.table:
        table = seats.find_table(context.tournament, other.table).label
        return gettext("This has just been done at %(table)s: “%(sentence)s”.") % {
            "table": table,
            "sentence": sentence,
        }
    if other.role == roles.DIRECTOR != origin.role:
        return gettext("The director has just done this: “%(sentence)s”.") % {"sentence": sentence}
    if other.role == roles.HELPER != origin.role:
        return gettext("The helper has just done this: “%(sentence)s”.") % {"sentence": sentence}
    return gettext("Somebody has just done this: “%(sentence)s”.") % {"sentence": sentence}


def _unseen(
    context: Context, kind: Kind, arguments: Mapping[str, Any], as_of: int
) -> Iterator[Command]:
    """Clashing commands that ran, or were undone, after the page was drawn. Newest first."""
    commands = context.tournament.commands
    clashes = [clash for clash in kind.clashes if not (clash.if_unnoticed or clash.across_rooms)]
    kinds = {each for clash in clashes for each in _kinds(clash)}
    unseen = commands.filter(sequence__gt=as_of, kind__in={"undo", *kinds}, undone=False)
    for command in unseen.filter(routine=False).order_by("-sequence")[:_MOST_READ]:
        subject = command
        if command.kind == "undo":
            subject = commands.get(sequence=command.details_as(Undone)["command"])
        # A command that both ran and was undone since the page was drawn has changed nothing.
        is_a_change = subject is command or subject.sequence <= as_of
        if is_a_change and any(_matches(clash, subject, arguments) for clash in clashes):
            yield command


def _unnoticed(
    context: Context, origin: Origin, kind: Kind, arguments: Mapping[str, Any], as_of: int
) -> Iterator[Command]:
    """Recent commands of the same kind that the page did show, but that may have been missed."""
    span = kind.duplicate.within if kind.duplicate else _UNNOTICED_FOR
    alike = {kind.name, *(each for c in kind.clashes if c.if_unnoticed for each in c.kinds)}
    shown = context.tournament.commands.filter(
        kind__in=alike, at__gt=context.now - span, sequence__lte=as_of, undone=False
    )
    for command in shown.order_by("-sequence"):
        if kind.duplicate:
            if all(command.details[name] == arguments[name] for name in kind.duplicate.arguments):
                yield command
        elif (command.role, command.user_id) != (origin.role, origin.user_id) and any(
            _matches(clash, command, arguments) for clash in kind.clashes if not clash.across_rooms
        ):
            yield command


def _across_rooms(context: Context, kind: Kind, arguments: Mapping[str, Any]) -> Iterator[Command]:
    """Recent commands from a table, if this one is from the console, and the other way round."""
    if not (clashes := [clash for clash in kind.clashes if clash.across_rooms]):
        return
    recent = context.tournament.commands.filter(
        kind__in={each for clash in clashes for each in clash.kinds},
        at__range=(context.now - ACROSS_ROOMS_FOR, context.now),
        table__isnull=context.table is not None,
        undone=False,
    )
    for command in sorted(recent, key=lambda each: -each.sequence):
        if any(_matches(clash, command, arguments) for clash in clashes):
            # If the player has gone out again since, somebody has already answered this question.
            still_in = entries.live(context.tournament).filter(pk__in=_players(command.details))
            if still_in.exists():
                yield command


def _kinds(clash: Clash) -> set[str]:
    if not clash.and_place_changes:
        return set(clash.kinds)
    return {*clash.kinds, *(kind.name for kind in registry.every() if kind.changes_places)}


def _matches(clash: Clash, command: Command, arguments: Mapping[str, Any]) -> bool:
    if command.kind not in _kinds(clash):
        return False
    if clash.only_with and not arguments[clash.only_with]:
        return False
    if clash.same == "player":
        return not _players(command.details).isdisjoint(_players(arguments))
    return not clash.same or bool(command.details.get(clash.same) == arguments[clash.same])


def _players(about: Mapping[str, Any]) -> set[int]:
    """The entries that a command's arguments or details name."""
    named = {about.get("entry"), about.get("other"), *about.get("stacks", ())}
    named |= {*about.get("entries", ())}
    named |= {out["entry"] if isinstance(out, dict) else out for out in about.get("out", ())}
    named |= {row[0] for key in ("moves", "counts") for row in about.get(key, ())}
    return {entry for entry in named if entry}
