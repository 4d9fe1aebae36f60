"""Run a tournament on a count of its players, with no names, seats or places."""

import re
from collections.abc import Sequence

from django import forms

from common.forms.base_form import Form
from common.forms.fields import ChipsField
from floor import finishing
from players import entries
from players.money import sales
from poker.event.offers import Sale
from poker.figures import figure, filled
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails, SideEffects
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command
from tournaments.models.json_types import HeadCount

WORDS = re.compile(r"(?i)(\d+)(?: players?)?")
# What can be counted, with the log's sentence for each.
EVENTS = {
    "out": "One player is out: {live} left",
    "in": "One more player is in: {live} left",
    "rebuy": "One rebuy: {live} left",
    "add_on": "One add-on: {live} left",
    "no_show": "One player never came: {live} left",
    "bonus": "A bonus of {chips:,} is in play",
}


def from_names(names: Sequence[str]) -> int:
    """The head count, if what was typed for names is only "12" or "12 players". Otherwise 0."""
    found = WORDS.fullmatch(names[0]) if len(names) == 1 else None
    if found and not 2 <= int(found[1]) <= entries.MAX_ENTRIES:
        raise Refusal(f"A tournament has from 2 to {figure(entries.MAX_ENTRIES)} players.")
    return int(found[1]) if found else 0


def begin(context: Context, *, heads: int) -> NoDetails:
    context.tournament.head_count = {"live": heads, Sale.BUY_IN: heads}
    return {}


def cancel(context: Context) -> None:
    """Undo `begin`, so that names can be entered."""
    if in_effect(context.tournament).filter(kind__in=("start", "count")).exists():
        raise Refusal("The count has been used since. Use One more or Remove a no-show instead.")
    context.tournament.head_count = None


class CountForm(Form):
    event = forms.ChoiceField(choices={event: event for event in EVENTS})
    live = forms.IntegerField(required=False)
    chips = ChipsField(required=False, max_value=10**9)  # of a bonus
    override = forms.BooleanField(required=False)


class CountChange(SideEffects):
    event: str
    change: HeadCount  # what was added to each figure
    live: int  # how many players are left afterwards


def undo_count(context: Context, command: Command, details: CountChange) -> None:
    if details["event"] != "out":
        context.require_unfinished()
    finishing.reopen(context)
    _add(context, {figure: -n for figure, n in details["change"].items()}, may_finish=False)


def describe_count(details: CountChange, say: Wording) -> str:
    chips = details["change"].get("bonus")
    return filled(EVENTS[details["event"]], live=details["live"], chips=chips)


@command(
    "count",
    form=CountForm,
    undo=undo_count,
    describe=describe_count,
    roles=FLOOR,
    public=True,
    clashes=(Clash(("count",), same="event"),),
)
def count(
    context: Context,
    *,
    event: str,
    live: int | None = None,
    chips: int | None = None,
    override: bool = False,
) -> CountChange:
    """Count one player in or out, one purchase, or a bonus of some `chips`.

    `live` is the count that the sender's page showed, so that two people cannot both record this.
    """
    tournament = context.tournament
    if tournament.head_count is None:
        raise Refusal("This tournament has names. Tap the player instead.")
    if event not in ("in", "no_show", "bonus"):
        context.require_running()
    context.require_unfinished()
    if live not in (None, tournament.head_count["live"]):
        raise Refusal("Somebody has just changed the count. Look again.")

    change: HeadCount
    overridden = False
    if event == "out":
        change = {"live": -1}
    elif event == "no_show":
        change = {"live": -1, Sale.BUY_IN: -1}
    elif event == "bonus":
        if not chips:
            raise Refusal("Say how many chips the bonus is.")
        change = {"live": 0, "bonus": chips}
    elif event == "in":
        sale = Sale.LATE_ENTRY if tournament.started_at else Sale.BUY_IN
        overridden = sales.require_open(context, sale, override=override, newcomers=1)
        change = {"live": 1, sale: 1}
    else:
        overridden = sales.require_open(context, Sale(event), override=override)
        change = {"live": 0, Sale(event): 1}
    left = _add(context, change, may_finish=event == "out")
    return {"event": event, "change": change, "live": left, "overridden": overridden}


def _add(context: Context, change: HeadCount, *, may_finish: bool) -> int:
    """Add to the head count's figures, and return how many players are left."""
    tournament = context.tournament
    before = tournament.head_count or {}
    after = before | {figure: before.get(figure, 0) + n for figure, n in change.items()}
    tournament.head_count = after
    if min(after.values()) < 0 or (after["live"] < 2 and not may_finish):
        raise Refusal("That would leave too few players. Undo a later count first.")
    if entries.totals(tournament).entries > entries.MAX_ENTRIES:
        raise Refusal(f"A tournament holds at most {figure(entries.MAX_ENTRIES)} players.")
    if after["live"] == 1:
        finishing.stop(context)
    return after["live"]
