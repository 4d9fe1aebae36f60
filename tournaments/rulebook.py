"""A tournament's own copy of the rules of conduct."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.refusal import Refusal
from tournaments import house
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import DIRECTOR_ONLY, command
from tournaments.models import Command, Rule, Tournament
from tournaments.models.json_types import StoredRule


class Row(NamedTuple):
    number: int | None  # None for a new rule. The others keep theirs, since players know them.
    label: str
    text: str
    penalty: str


def rows(tournament: Tournament) -> list[Row]:
    return list(map(Row._make, tournament.rules_in_force.values_list(*Row._fields)))


def find(tournament: Tournament, number: int) -> Rule:
    if rule := tournament.rules_in_force.filter(number=number).first():
        return rule
    numbers = ", ".join(str(row.number) for row in rows(tournament))
    raise Refusal(f"There is no rule {number}. The rules are {numbers}.")


def store(tournament: Tournament, rules: Sequence[Row]) -> None:
    """Make these the rules in force. Any others are retired, since penalties may refer to them."""
    highest = max([0, *tournament.rules.values_list("number", flat=True)])
    numbered = {}
    for row in rules:
        highest = max(highest, row.number) if row.number else highest + 1
        numbered[row.number or highest] = row._replace(number=row.number or highest)
    tournament.rules.update(retired=True)
    Rule.objects.bulk_create(
        (Rule(tournament=tournament, **row._asdict()) for row in numbered.values()),
        update_conflicts=True,
        unique_fields=["tournament", "number"],
        update_fields=["label", "text", "penalty", "retired"],
    )


class RulesEdit(house.HouseChange):
    before: Sequence[StoredRule]


def undo_edit(context: Context, command: Command, details: RulesEdit) -> None:
    if followed_by(command, "edit_rules"):
        raise Refusal("The rules have been edited again since. Undo the later edit first.")
    store(context.tournament, [Row(*rule) for rule in details["before"]])
    house.undo_sharing(details)


@command(
    "edit_rules", form=None, undo=undo_edit, describe="The rules are changed", roles=DIRECTOR_ONLY
)
def edit(context: Context, *, rules: Sequence[Row]) -> RulesEdit:
    if not rules:
        raise Refusal("Keep at least one rule: every penalty is given against one.")
    before = rows(context.tournament)
    store(context.tournament, rules)
    return {"before": before}
