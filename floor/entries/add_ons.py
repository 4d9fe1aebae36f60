"""Sell add-ons, to one player or to a list of them."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django import forms
from django.utils.translation import gettext, ngettext

from common.forms.base_form import Form
from common.forms.fields import ByEntryField, IdsField
from floor.eliminations import busts
from floor.entries import rebuys
from floor.entries.rebuys import ChipPurchase
from players import entries as field
from players import placings
from players.models import Entry
from players.money import cash_box, ledger, payment_commands, sales
from poker.event.offers import Sale
from poker.event.schedules import MINUTE_MS, level_played
from poker.event.settling import BOX, Transfer
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from poker.words import listed
from tournaments.access import roles
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import MOST_NAMED, Wording
from tournaments.models import Command, Tournament

# Most tables' hands are not recorded, so a bust within this much play may be from the last hand.
_LAST_HAND_MS = 5 * MINUTE_MS


class AddOnForm(rebuys.SaleForm):
    add_ons = forms.IntegerField(required=False)


def undo_add_on(context: Context, command: Command, details: ChipPurchase) -> None:
    _take_back(context, command, [details])


def describe_add_on(details: ChipPurchase, say: Wording) -> str:
    name = say.name(details["entry"])
    if details["chair"]:
        return gettext("%(name)s takes an add-on, and is back in at %(chair)s") % {
            "name": name,
            "chair": say.chair(details["chair"]),
        }
    if _came_back(details):
        return gettext("%(name)s takes an add-on, and is back in") % {"name": name}
    return gettext("%(name)s takes an add-on") % {"name": name}


@command(
    "add_on",
    form=AddOnForm,
    undo=undo_add_on,
    describe=describe_add_on,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=rebuys.CLASHES,
)
def add_on(
    context: Context, *, entry: int, add_ons: int | None = None, override: bool = False
) -> ChipPurchase:
    """Sell an add-on. `add_ons` is how many the sender's page showed."""
    (player,), overridden = _find_buyers(context, {entry: add_ons}, override=override)
    return {**rebuys.sell(context, player, Sale.ADD_ON), "overridden": overridden}


class AddOnListForm(Form):
    entries = IdsField()
    add_ons = ByEntryField()
    paid = IdsField()
    shown_as_out = IdsField()
    override = forms.BooleanField(required=False)

    def clean_add_ons(self) -> dict[int, int | None]:
        count = forms.IntegerField()
        return {entry: count.clean(text) for entry, text in self.cleaned_data["add_ons"].items()}


class AddOns(SideEffects):
    entries: list[int]
    sold: list[ChipPurchase]
    cash: int  # what was marked as paid with them


def undo_add_ons(context: Context, command: Command, details: AddOns) -> SideEffects:
    """Cancel every add-on, and the payments that came with them. Later payments stay."""
    tournament = context.tournament
    before = +cash_box.balances(tournament)
    _take_back(context, command, details["sold"])
    payment_commands.undo_payments(context, command, details)
    owed = +cash_box.balances(tournament) - before if tournament.keeps_cash_box else None
    return {"owed_back": (len(owed), owed.total())} if owed else {}


def describe_add_ons(details: AddOns, say: Wording) -> str:
    buyers = details["entries"]
    many = ngettext("%(count)s player", "%(count)s players", len(buyers))
    who = many % {"count": figure(len(buyers))} if len(buyers) > MOST_NAMED else say.names(buyers)
    sentences = [
        gettext("%(name)s takes an add-on") % {"name": who}
        if len(buyers) == 1
        else gettext("%(players)s take an add-on") % {"players": who}
    ]
    if details["cash"]:
        sentences.append(
            gettext("%(amount)s is paid in cash") % {"amount": say.money(details["cash"])}
        )
    back = [sale["entry"] for sale in details["sold"] if _came_back(sale)]
    return ". ".join(
        [
            *sentences,
            *(gettext("%(name)s is back in") % {"name": say.name(entry)} for entry in back),
        ]
    )


@command(
    "add_on_many",
    form=AddOnListForm,
    undo=undo_add_ons,
    describe=describe_add_ons,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=rebuys.CLASHES,
)
def add_on_many(
    context: Context,
    *,
    entries: Sequence[int],
    add_ons: Mapping[int, int],
    paid: Sequence[int] = (),
    shown_as_out: Sequence[int] = (),
    override: bool = False,
) -> AddOns:
    """Sell one add-on to each of these players, or to none if any is refused.

    `add_ons` has how many each had on the sender's page, and stands in for `entries` if that is
    empty. Those of the buyers who are in `paid` hand over the cash. The list said that those in
    `shown_as_out` were out, so ticking one of them allows it.
    """
    seen = {entry: add_ons.get(entry) for entry in entries or add_ons}
    if not seen:
        raise Refusal("Choose the players who take an add-on.")
    players, overridden = _find_buyers(context, seen, override=override, allowed=shown_as_out)
    sold = [rebuys.sell(context, player, Sale.ADD_ON) for player in players]
    cash = _take_cash(context, [player for player in players if player.pk in paid])
    return {"entries": list(seen), "sold": sold, "cash": cash, "overridden": overridden}


def just_out(tournament: Tournament, now: datetime) -> list[Entry]:
    """Return the players who are out, and may have gone out in the last hand that was played."""
    schedule, clock = tournament.schedule, tournament.clock_at(now)
    # The level's last hand is still recent in the first minutes after its break.
    follows_a_break = clock.position > 0 and schedule[clock.position - 1].is_break
    level = level_played(schedule, clock.position) - follows_a_break
    recent = placings.eliminations(tournament).filter(level__gte=level, entry__forfeit=None)
    found = []
    for elimination in recent.select_related("entry__player"):
        then = busts.as_they_left(tournament, elimination).get("played_ms")
        if then is not None and clock.played_ms - then <= _LAST_HAND_MS:
            found.append(elimination.entry)
    return found


def _find_buyers(
    context: Context, seen: Mapping[int, int | None], *, override: bool, allowed: Sequence[int] = ()
) -> tuple[list[Entry], bool]:
    """Refuse unless all these entries may buy. Return them, and whether it took the override.

    One refusal gives every reason, so that an override allows nothing that its sender was not told.
    """
    tournament = context.tournament
    context.require_unfinished()
    context.require_no_deal()
    players = [field.find(tournament, entry) for entry in seen]
    out = [player for player in players if player.status != Entry.Status.LIVE or not player.stack]
    recent = just_out(tournament, context.now) if out else []
    for player in out:
        if player.status != Entry.Status.LIVE and player not in recent:
            raise Refusal(_why_not_for([player]))
    for player in players:
        rebuys.require_buyer(player, Sale.ADD_ON, seen[player.pk])
    if out and context.role != roles.DIRECTOR:
        raise Refusal(f"{_why_not_for(out)} Only the director can allow it.")

    closed = (sales.why_closed(tournament, context.now, Sale.ADD_ON, each) for each in players)
    reasons = list(dict.fromkeys(filter(None, closed)))
    if len(reasons) > MOST_NAMED:
        reasons = [f"{len(reasons)} of them have had all the add-ons that are allowed."]
    if unasked := [player for player in out if player.pk not in allowed]:
        reasons += [_why_not_for(unasked), "You may allow it after the last hand before a break."]
    if reasons and not override:
        raise Refusal(" ".join(reasons), Remedy("Allow it anyway"))
    return players, bool(reasons or out)


def _why_not_for(out: Sequence[Entry]) -> str:
    names = listed(player.name for player in out)
    if len(out) == 1:
        return f"{names} is out, and an add-on is for those who still have chips."
    return f"{names} are out, and an add-on is for those who still have chips."


def _take_cash(context: Context, payers: Sequence[Entry]) -> int:
    """Mark the new add-ons as paid, less anything that was paid in advance. Return the total."""
    tournament = context.tournament
    if not tournament.keeps_cash_box:
        return 0
    price, balances = tournament.offer(Sale.ADD_ON).price, cash_box.balances(tournament)
    due = {payer.player_id: min(price, -balances[payer.player_id]) for payer in payers}
    paid = ledger.record(context, [Transfer(who, BOX, n) for who, n in due.items() if n > 0])
    return sum(payment.amount for payment in paid)


def _came_back(sale: ChipPurchase) -> bool:
    return "offered" in sale


def _take_back(context: Context, command: Command, sold: Sequence[ChipPurchase]) -> None:
    for sale in reversed(sold):
        rebuys.take_back(context, command, sale)
    if any(map(_came_back, sold)):
        rebuys.check_who_is_left(context)
