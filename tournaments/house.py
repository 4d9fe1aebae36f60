"""The house's settings: read them, change them, and copy them into a new tournament."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

from tournaments import locality
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.models import House, Tournament

LOCALITY = ("time_zone", "currency", "locale")
# The columns that a new tournament copies. The rules are copied too, as `Rule` rows.
COPIED = (
    *(*LOCALITY, "language", "locale_is_chosen"),
    *("chip_set", "club_name", "logo_id", "theme", "muted", "keeps_cash_box"),
    *("players_may_call", "tables_only_watch"),
)


# By column name, the value before and after. Each has the type of its column.
Changes = dict[str, tuple[Any, Any]]


class HouseChange(TypedDict, total=False):
    """What `sharing` adds to a command's details."""

    house: Changes


def current() -> House:
    """Return the house. Until it is saved, it has this computer's zone, currency and language."""
    return House.objects.first() or House(**locality.local_defaults())


def locked(first: Mapping[str, Any] | None = None) -> House:
    """Lock the house's row and return it. Call this inside `transactions.writing`.

    If there is no row yet, it is created with any time zone, currency and locale in `first`.
    """
    local = locality.local_defaults()
    given = {name: first[name] for name in LOCALITY if first and name in first}
    defaults = local | locality.with_figures(House(**local), given)
    return House.objects.select_for_update().get_or_create(pk=1, defaults=defaults)[0]


def change(values: Mapping[str, Any]) -> Changes:
    """Save these values, and return those that changed. Call this inside `transactions.writing`."""
    house = locked()
    values = locality.with_figures(house, values)
    changes = {name: (getattr(house, name), value) for name, value in values.items()}
    changes = {name: pair for name, pair in changes.items() if pair[0] != pair[1]}
    if changes:
        House.objects.update(**{name: values[name] for name in changes})
    return changes


def values_of(owner: House | Tournament, *names: str) -> dict[str, Any]:
    """Return these settings, in the form in which the house stores them."""
    return {name: _rules(owner) if name == "rules" else getattr(owner, name) for name in names}


def _rules(owner: House | Tournament) -> Sequence[Sequence[object]]:
    if isinstance(owner, House):
        return list(owner.rules)
    return list(map(list, owner.rules_in_force.values_list("number", "label", "text", "penalty")))


def sharing(command: Callable[..., Details], *names: str) -> Callable[..., Details]:
    """Wrap a command so that it also copies these settings from the tournament to the house."""

    def perform(context: Context, **arguments: object) -> Details:
        details = command(context, **arguments)
        changes = names and change(values_of(context.tournament, *names))
        return {**details, "house": changes} if changes else details

    return perform


def undo_sharing(details: HouseChange) -> None:
    """Restore each setting that a command copied to the house, unless it has changed again."""
    if changes := details.get("house"):
        now = values_of(locked(), *changes)
        change({name: before for name, (before, after) in changes.items() if now[name] == after})
