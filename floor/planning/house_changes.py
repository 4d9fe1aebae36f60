"""Change the house's settings, and pass the changes on to tournaments that are under way."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from common import transactions
from floor.planning import payable_blinds, settings_commands
from tournaments import house, language_commands, locality, rulebook
from tournaments.commands import journal
from tournaments.commands.journal import Origin
from tournaments.models import Tournament
from tournaments.models.json_types import StoredRule
from tournaments.rulebook import Row


def save(values: Mapping[str, Any], nights: Sequence[Tournament], origin: Origin) -> list[str]:
    """Save the changes in the house and in these nights, and return what to tell the host.

    A night keeps its currency. If that is not the house's, it keeps its way of writing it too.
    """
    remarks = []
    with transactions.writing():
        # Lock the nights before the house, as a command does, so that the two cannot deadlock.
        list(Tournament.objects.filter(pk__in=[night.pk for night in nights]).select_for_update())
        changes = house.change(values)
        changed = {name: after for name, (_, after) in changes.items()}
        home = house.current()
        figures = {}
        # Figures that have only followed the house's language follow each night's own.
        if "locale_is_chosen" in changed or ("locale" in changed and "locale" in values):
            figures = {"locale_is_chosen": home.locale_is_chosen}
            if "locale" in values:
                figures["locale"] = values["locale"]
        for night in nights:
            if changed.get("language", night.language) != night.language:
                switch = partial(language_commands.set_language, language=home.language)
                keyed = replace(origin, key=f"language {origin.key}")
                journal.run(night.pk, "set_language", switch, origin=keyed, request=None)
            kept = {"rules", "currency", "language", *locality.FIGURES}
            settings = {name: changed[name] for name in changed if name not in kept}
            if night.currency == home.currency:
                settings |= figures
            if "muted" in changes:
                before, after = map(set, changes["muted"])
                settings["muted"] = sorted(set(night.muted) - (before - after) | (after - before))
            if settings:
                edit = partial(settings_commands.edit_settings, settings=settings)
                journal.run(night.pk, "edit_settings", edit, origin=origin, request=None)
            if "rules" in changed:
                rules = _with_changes(rulebook.rows(night), *changes["rules"])
                keyed = replace(origin, key=f"rules {origin.key}")
                edit_rules = partial(rulebook.edit, rules=rules)
                journal.run(night.pk, "edit_rules", edit_rules, origin=keyed, request=None)
            if "chip_set" in changed and (remark := payable_blinds.refit(night, origin)):
                remarks.append(f"{night.name}: {remark}")
            if changed.get("currency", night.currency) != night.currency:
                remarks.append(
                    f"{night.name} stays in {night.currency}. "
                    "To change that, open it and choose More, then Tournament settings."
                )
    return remarks


def _with_changes(
    own: Sequence[Row], before: Sequence[StoredRule], after: Sequence[StoredRule]
) -> list[Row]:
    """Apply to a night's own rules only what has just changed in the house's.

    Rules are matched by label, since the night may have given the same number to a different rule.
    """
    old, new = ({row[0]: Row(*row) for row in rows} for rows in (before, after))
    numbers = {row.label: number for number, row in old.items()}
    rules = []
    for row in own:
        if (number := numbers.get(row.label)) is None:
            rules.append(row)
        elif number in new:
            parts = zip(row, old[number], new[number], strict=True)
            rules.append(Row._make(mine if was == now else now for mine, was, now in parts))
    labels = {row.label for row in rules}
    added = (row for number, row in new.items() if number not in old and row.label not in labels)
    return [*rules, *(row._replace(number=None) for row in added)]
