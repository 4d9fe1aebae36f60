"""Turn journal rows into the sentences that the log, the toast and the JSON reply show.

Each command's own sentence is not here, but in the `describe` of its declaration.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from django.utils.translation import gettext

from floor import side_effects
from players.models import Entry, Guest
from poker.words import paragraph
from tables import seats
from tournaments.commands import registry
from tournaments.commands.details import SideEffects, Undone
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament


def sentence(command: Command) -> str:
    return sentences(command.tournament, [command])[0]


def sentences(tournament: Tournament, commands: Sequence[Command]) -> list[str]:
    """It makes at most four queries, however many rows there are."""
    numbers = [
        command.details_as(Undone)["command"] for command in commands if command.kind == "undo"
    ]
    earlier = tournament.commands.filter(sequence__in=numbers) if numbers else ()
    undone = {command.sequence: command for command in earlier}
    names: dict[int, str] = defaultdict(str)
    guests: dict[int, str] = defaultdict(str)

    @cache
    def tables() -> dict[int, str]:
        return dict(seats.tables(tournament).values_list("number", "name"))

    def wording(command: Command) -> Wording:
        return Wording(
            command, names.__getitem__, lambda number: tables().get(number, ""), guests.__getitem__
        )

    # The first pass leaves in `names` and `guests` everybody whom the sentences ask for.
    worded = [_sentence(command, undone, wording) for command in commands]
    if not (names or guests):
        return worded
    names.update(Entry.objects.filter(pk__in=list(names)).values_list("pk", "player__name"))
    guests.update(Guest.objects.filter(pk__in=list(guests)).values_list("pk", "player__name"))
    return [_sentence(command, undone, wording) for command in commands]


def _sentence(
    command: Command, undone: dict[int, Command], wording: Callable[[Command], Wording]
) -> str:
    if command.kind == "undo":
        main = gettext("Undone: %(sentence)s") % {
            "sentence": _described(wording(undone[command.details_as(Undone)["command"]]))
        }
    else:
        main = _described(wording(command))
    return paragraph(
        [main, *side_effects.sentences(command.details_as(SideEffects), wording(command))]
    )


def _described(say: Wording) -> str:
    describe, details = registry.find(say.command.kind).describe, say.command.details
    sentence = say.fill(gettext(describe)) if isinstance(describe, str) else describe(details, say)
    return (
        gettext("%(sentence)s, by override") % {"sentence": sentence}
        if details.get("overridden")
        else sentence
    )
