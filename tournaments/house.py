"""The house's settings: read them, change them, and copy them into a new tournament."""

from collections.abc import Callable, Mapping
from typing import Any

from tournaments import locality
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, House, Tournament

LOCALITY = ("time_zone", "currency", "locale")
# A tournament has a column of each name. Its rules are rows of their own.
COPIED = (
    *LOCALITY,
    *("chip_set", "club_name", "logo_id", "theme", "muted", "players_may_call", "keeps_cash_box"),
)


def current() -> House:
    """Until something is saved, it has this computer's time zone and the money used there."""
    return House.objects.first() or House(**locality.local_defaults())


def locked(first: Mapping[str, Any] | None = None) -> House:
    """Call inside `transactions.writing`. If there is no house yet, `first` says where it is."""
    where = locality.local_defaults() | dict(first or {})
    rows = House.objects.select_for_update()
    return rows.get_or_create(pk=1, defaults={name: where[name] for name in LOCALITY})[0]


def change(values: Mapping[str, Any]) -> dict[str, list[Any]]:
    """Call inside `transactions.writing`. Gives each value that changed, before and after."""
    house = locked()
    changes = {name: [getattr(house, name), value] for name, value in values.items()}
    changes = {name: pair for name, pair in changes.items() if pair[0] != pair[1]}
    if changes:
        House.objects.update(**{name: values[name] for name in changes})
    return changes


def values_of(owner: House | Tournament, *names: str) -> dict[str, Any]:
    """In the form in which the house stores them."""
    return {name: _rules(owner) if name == "rules" else getattr(owner, name) for name in names}


def _rules(owner: House | Tournament) -> list[list[Any]]:
    if isinstance(owner, House):
        return list(owner.rules)
    return list(map(list, owner.rules_in_force.values_list("number", "label", "text", "penalty")))


def sharing(command: Callable[..., Details], *names: str) -> Callable[..., Details]:
    """The same command, after which the house takes these settings from the tournament."""

    def perform(context: Context, **arguments: object) -> Details:
        details = command(context, **arguments)
        changes = names and change(values_of(context.tournament, *names))
        return details | {"house": changes} if changes else details

    return perform


def take_back(command: Command) -> None:
    """Undo what a `sharing` command gave the house, unless that has been changed again since."""
    if changes := command.details.get("house"):
        now = values_of(locked(), *changes)
        change({name: before for name, (before, after) in changes.items() if now[name] == after})
