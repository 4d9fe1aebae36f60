"""Change a tournament's settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, time
from functools import partial
from typing import Any, cast

from django.db.models import F

from common import money, transactions
from players import penalties
from players.guests import reserves
from players.leagues import season_pot
from players.models import Entry, Purchase
from players.money import cash_box, sales
from players.results import result_versions
from poker.event import stacks
from poker.event.chips import Chip
from poker.event.offers import UNTIL_BREAK, Sale, StoredTerms, following_the_break
from poker.event.schedules import Period
from poker.refusal import Refusal
from tables import seats
from tournaments import house, levels, locality
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import Details, SideEffects
from tournaments.commands.journal import Origin
from tournaments.commands.registry import DIRECTOR_ONLY, command
from tournaments.models import Command, League, Tournament

_AMOUNTS = ("fee", "bounty", "season_amount", "added", "from_pot", "guarantee")
_MONEY = {"buy_in", "currency", "offers", "season_cut", *_AMOUNTS}
# The journal holds these columns as ISO text, since JSON has no dates. Each has its reader here.
_WRITTEN: dict[str, Callable[[str], object]] = {
    "planned_date": date.fromisoformat,
    "planned_time": time.fromisoformat,
}


class SettingsEdit(house.HouseChange, SideEffects):
    # By column name, each value that changed. It has that column's type, but for `_WRITTEN`.
    before: dict[str, Any]


def undo_settings(context: Context, command: Command, details: SettingsEdit) -> None:
    names = list(details["before"])
    if names and journal.followed_by(command, "edit_settings", details__before__has_any_keys=names):
        raise Refusal("Those settings have been changed again since. Undo the later change first.")
    before = details["before"]
    if before.keys() & locality.FIGURES and journal.followed_by(command, "set_language"):
        raise Refusal("The language has been changed since. Undo that first.")
    read = {name: parse(before[name]) for name, parse in _WRITTEN.items() if before.get(name)}
    _apply(context, before | read)
    house.undo_sharing(details)


@command(
    "edit_settings",
    form=None,
    undo=undo_settings,
    describe="The settings are changed",
    roles=DIRECTOR_ONLY,
    changes_places=True,
)
def edit_settings(context: Context, *, settings: Mapping[str, object]) -> SettingsEdit:
    """Change these columns. A new price also applies to what has already been bought."""
    places = reserves.places(context.tournament)
    before = _apply(context, settings)
    return cast(SettingsEdit, {"before": before, **reserves.follow(context, places)})


def _apply(context: Context, settings: Mapping[str, object]) -> dict[str, Any]:
    """Return the earlier value of each column that has changed."""
    tournament = context.tournament
    settings = locality.with_figures(tournament, settings)
    before = {
        name: getattr(tournament, name)
        for name, value in settings.items()
        if getattr(tournament, name) != value
    }
    before |= {name: before[name].isoformat() for name in _WRITTEN if before.get(name)}
    changed, terms = before.keys(), sales.terms(tournament)
    if changed & _MONEY:
        context.require_unfinished()
        context.require_no_deal()
    if changed & {"starting_stack", "table_size"} and tournament.started_at:
        raise Refusal("The stack and the table size cannot change once the clock has started.")
    if (league := settings.get("league_id")) and league not in League.objects.in_bulk():
        raise Refusal("That league has been deleted. Choose another in the tournament's settings.")
    if "league_id" in changed:
        season_pot.require_free_to_join(tournament, cast(int | None, league))
    if "currency" in changed and tournament.from_pot:
        raise Refusal(f"The season's pot is in {tournament.currency}, so its final must be too.")

    unit = money.unit(tournament)
    for name, value in settings.items():
        setattr(tournament, name, value)
    if money.unit(tournament) != unit and _has_other_amounts(tournament):
        raise Refusal(
            f"{tournament.currency} has other decimal places. Clear the prices, fees, bounty, "
            "season's amount, added money, note and fixed prizes, and undo any bubble and "
            "payments, before changing to it."
        )
    if "offers" in changed and any(period.is_break for period in tournament.schedule):
        tournament.offers = following_the_break(tournament.offers, tournament.schedule)
    if changed & _MONEY:
        sales.reprice(tournament, terms)
    if "starting_stack" in changed:
        _hand_out_again(tournament)
    if "table_size" in changed:
        seats.tables(tournament).update(size=tournament.table_size)
    if changed & {"table_size", "most_tables"} and not tournament.started_at:
        seats.fit_the_room(context)
    if "league_id" in changed:
        result_versions.rescore(tournament)
    if "penalties_on_wall_time" in changed:
        penalties.move_to_new_clock(context)
    return before


def _hand_out_again(tournament: Tournament) -> None:
    """Give everyone the new starting stack. A player's own stack, bonuses and add-ons are kept."""
    chips, everyone = tournament.starting_stack, Entry.objects.filter(tournament=tournament)
    usual = everyone.filter(own_stack=None)
    bought = Purchase.objects.filter(entry__in=usual)
    bought.exclude(kind=Sale.ADD_ON).update(chips=chips)
    usual.update(stack=chips + F("bonus_chips"))
    for entry, added in bought.filter(kind=Sale.ADD_ON).values_list("entry", "chips"):
        usual.filter(pk=entry).update(stack=F("stack") + added)
    usual.exclude(forfeit=None).update(forfeit=F("stack"))


def _has_other_amounts(tournament: Tournament) -> bool:
    """Whether it has any amount besides the buy-in, which is typed again with a new currency."""
    prices = [offer.get(name) for offer in tournament.offers.values() for name in ("price", "fee")]
    named = [getattr(tournament, name) for name in (*_AMOUNTS, "note")]
    bubbles = tournament.ladder.get("bubbles", ())
    fixed = tournament.ladder.get("fixed", ())
    return any([*prices, *named, *bubbles, *fixed]) or cash_box.payments(tournament).exists()


def apply_design(
    tournament: Tournament,
    *,
    schedule: Sequence[Period],
    antes: str,
    chip_set: Sequence[Chip],
    breakdown: stacks.Breakdown,
    rebuys: int,
    origin: Origin,
    for_the_house: bool = False,
) -> None:
    """Save a designed stack and its levels, as two commands in one transaction.

    If `rebuys` are expected and none are on offer, they are offered until the first break. With
    `for_the_house`, the chip set is also saved for later tournaments.
    """
    if tournament.started_at:
        raise Refusal("Play has started. Edit the levels, or re-plan them to finish on time.")
    settings: dict[str, object] = {
        "starting_stack": stacks.value(breakdown),
        "chip_set": [list(chip) for chip in chip_set],
        "stack_chips": [[chip.value, count] for chip, count in breakdown],
        "expected_rebuys": rebuys,
    }
    if rebuys and not tournament.offer(Sale.REBUY).offered:
        offer: StoredTerms = {"offered": True, UNTIL_BREAK: True}
        settings["offers"] = following_the_break(
            tournament.offers | {Sale.REBUY: offer}, tournament.schedule
        )
    rows = [levels.Row(None, period) for period in schedule]
    shared = ["chip_set"] if for_the_house else []
    steps: dict[str, Callable[[Context], Details]] = {
        "edit_settings": partial(house.sharing(edit_settings, *shared), settings=settings),
        "edit_levels": partial(levels.edit, rows=rows, antes=antes, game=tournament.game),
    }
    with transactions.writing():
        for kind, step in steps.items():
            keyed = replace(origin, key=f"{kind} {origin.key}")
            journal.run(tournament.pk, kind, step, origin=keyed, request=None)
