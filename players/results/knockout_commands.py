"""The command that says, after a bust, who made the knockout."""

from typing import TypedDict

from django import forms

from common.forms.base_form import Form
from common.forms.fields import IdsField
from players import placings
from players.models import Elimination, Entry
from players.money import bounties
from players.results import result_versions
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class KnockoutForm(Form):
    knockout = forms.IntegerField()
    by = IdsField()


class KnockoutCredit(TypedDict):
    entry: int  # who was knocked out
    knockout: int  # the id of the elimination
    by_entries: list[int]  # who is credited with it now
    before: list[int]  # who was credited with it before


def undo_credit(context: Context, command: Command, details: KnockoutCredit) -> None:
    knockout = details["knockout"]
    elimination = Elimination.objects.filter(pk=knockout).first()
    if elimination is None or followed_by(command, "credit_knockout", details__knockout=knockout):
        raise Refusal("That knockout has been changed since. Tap the player to set it again.")
    if _conflicts_with_a_correction(context, command, details, elimination):
        raise Refusal("The results have been corrected since. Tap the player to set it again.")
    before = Entry.objects.filter(pk__in=details["before"])
    elimination.by.set(before.exclude(status=Entry.Status.WITHDRAWN))
    if set(details["before"]) != set(details["by_entries"]):
        _update_results(context)


def describe_credit(details: KnockoutCredit, say: Wording) -> str:
    name, knockers = say.name(details["entry"]), say.names(details["by_entries"])
    if details["by_entries"]:
        return f"{name} was knocked out by {knockers}"
    return f"{name} was knocked out by nobody known"


@command(
    "credit_knockout",
    form=KnockoutForm,
    undo=undo_credit,
    describe=describe_credit,
    roles=FLOOR,
    clashes=(
        Clash(("credit_knockout",), same="knockout"),
        Clash(("correct_bust", "correct_results")),
    ),
)
def credit_knockout(context: Context, *, knockout: int, by: list[int]) -> KnockoutCredit:
    tournament = context.tournament
    elimination = Elimination.objects.filter(entry__tournament=tournament, pk=knockout).first()
    if elimination is None:
        raise Refusal("That bust has been undone.")
    victim = elimination.entry
    bounties.require_rivals(tournament, list(victim.player.entries.all()), by)
    is_final = tournament.finished_at and not elimination.rebuy_id
    if by and is_final and placings.places(tournament).get(victim.pk) == 1:
        raise Refusal(f"{victim.name} won, by the corrected results, and was not knocked out.")
    before = list(elimination.by.values_list("pk", flat=True))
    elimination.by.set(by)
    if set(before) != set(by):
        _update_results(context)
    return {"entry": victim.pk, "knockout": knockout, "by_entries": by, "before": before}


def _conflicts_with_a_correction(
    context: Context, command: Command, details: KnockoutCredit, elimination: Elimination
) -> bool:
    """Whether a later correction changed this knockout, or ruled out those who had it before."""
    if elimination.rebuy_id or not followed_by(command, "correct_results"):
        return False
    credited = set(elimination.by.values_list("pk", flat=True))
    places = placings.places(context.tournament)
    victims_place = places.get(elimination.entry_id, len(places) + 1)
    return credited != set(details["by_entries"]) or any(
        places.get(entry, 0) >= victims_place for entry in set(details["before"]) - credited
    )


def _update_results(context: Context) -> None:
    """Publish a new version of a finished tournament's results, with the new bounties."""
    if context.tournament.finished_at:
        outcomes = result_versions.outcomes(context.tournament)
        result_versions.publish(context, outcomes, "A knockout was credited afresh.")
