"""Change the house's settings, and pass the changes on to tournaments that are under way."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from floor import opening, payable_blinds
from tournaments import house, journal, rulebook, transactions
from tournaments.journal import Origin
from tournaments.models import Tournament


def save(values: Mapping[str, Any], nights: Sequence[Tournament], origin: Origin) -> list[str]:
    """Gives what the host should be told. A night keeps its currency, written as it was."""
    remarks = []
    with transactions.writing():
        # Locked before the house, which is the order in which a command takes the two.
        list(Tournament.objects.filter(pk__in=[night.pk for night in nights]).select_for_update())
        changed = {name: after for name, (_, after) in house.change(values).items()}
        currency = house.current().currency
        for night in nights:
            kept = {"rules", "currency", *["locale"] * (night.currency != currency)}
            settings = {name: changed[name] for name in changed if name not in kept}
            if settings:
                edit = partial(opening.edit_settings, settings=settings)
                journal.run(night.pk, "edit_settings", edit, origin=origin, request=None)
            if "rules" in changed:
                rules = list(map(rulebook.Row._make, changed["rules"]))
                keyed = replace(origin, key=f"rules {origin.key}")
                edit = partial(rulebook.edit, rules=rules)
                journal.run(night.pk, "edit_rules", edit, origin=keyed, request=None)
            if "chip_set" in changed and (remark := payable_blinds.refit(night, origin)):
                remarks.append(f"{night.name}: {remark}")
            if changed.get("currency", night.currency) != night.currency:
                remarks.append(
                    f"{night.name} stays in {night.currency}. "
                    "To change that, open it and choose More, then Tournament settings."
                )
    return remarks
