"""The commands of the door, which enter a player, take their buy-in and seat them in one step."""

from typing import NotRequired

from django import forms

from common.forms.argument_forms import NamedForm
from common.forms.base_form import Form
from floor.entries import extra_chips, no_shows, registration
from players import entries, roster
from players.guests import guest_list, reserves
from players.models import Entry, Player
from players.money import cash_box, ledger
from players.money.payment_commands import ACCOUNTS
from poker.event.settling import BOX, Transfer
from poker.figures import figure
from poker.files.names import letters, unaccented
from poker.refusal import Refusal, Remedy
from tables import seats
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, StoredChair
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

_PAID = {"cash": "Paid {amount} in cash", "transfer": "Paid {amount} by transfer"}


class _DoorForm(Form):
    method = forms.TypedChoiceField(required=False, choices=_PAID, empty_value="cash")
    on_credit = forms.BooleanField(required=False)
    override = forms.BooleanField(required=False)


class CheckInForm(_DoorForm):
    guest = forms.IntegerField()


class WalkInForm(NamedForm, _DoorForm):
    namesake = forms.BooleanField(required=False)


class Admission(SideEffects):
    entry: int
    chair: StoredChair | None  # None if they wait for a seat
    chips: int
    early: int  # the bonus for being early, on top of those
    amount: int  # what they paid, or owe
    paid_earlier: NotRequired[int]  # for an entry that was withdrawn and never refunded
    method: str  # It is empty if the amount is on credit.
    # Only if this opened the cash box: how many earlier players it therefore marked as paid.
    others_paid: NotRequired[int]


def undo_admission(context: Context, command: Command, details: Admission) -> None:
    """Withdraw the entry, and delete the payment that was taken with it."""
    tournament = context.tournament
    entry = entries.find(tournament, details["entry"])
    no_shows.require_unplayed(context, entry)
    payments = cash_box.payments(tournament)
    paid = payments.filter(sequence=command.sequence, payer=entry)
    given_back = payments.filter(sequence__gt=command.sequence, payee__player=entry.player_id)
    if paid.exists() and given_back.exists():
        raise Refusal(
            f"{entry.name}'s payment has since been refunded or marked as not paid. "
            "Undo that first."
        )
    paid.delete()
    no_shows.remove(entry)
    if "others_paid" in details and tournament.keeps_cash_box:
        ledger.close_if_unused(context, opened_by=command.sequence)


def describe_admission(details: Admission, say: Wording) -> str:
    name, chair, chips = say.name(details["entry"]), details["chair"], details["chips"]
    early, amount = details["early"], say.money(details["amount"])
    sentences = [
        f"{name}: {say.chair(chair)}" if chair else f"{name}: waiting for a seat",
        f"{figure(chips)} chips and {figure(early)} for being early"
        if early
        else f"{figure(chips)} chips",
    ]
    if details["amount"] and details["method"]:
        sentences.append(_PAID[details["method"]].format(amount=amount))
    elif details["amount"]:
        sentences.append(f"{amount} is on credit")
    if details.get("paid_earlier"):
        part = say.money(details["paid_earlier"])
        sentences.append(f"{part} was paid earlier")
    if details.get("others_paid"):
        sentences.append("Everyone who came earlier counts as paid")
    return ". ".join(sentences)


def seat_apart(command: Command, sentence: str) -> tuple[str, str]:
    """Split an admission's sentence into the seat and the rest. Any other is all in the rest."""
    if registry.find(command.kind).describe is not describe_admission:
        return "", sentence
    chips = f"{figure(command.details_as(Admission)['chips'])} chips"
    seat, _, rest = sentence.rpartition(f". {chips}")
    return seat, chips + rest


@command(
    "check_in",
    form=CheckInForm,
    undo=undo_admission,
    describe=describe_admission,
    roles=FLOOR,
    public=True,
    changes_places=True,
)
def check_in(
    context: Context,
    *,
    guest: int,
    method: str = "cash",
    on_credit: bool = False,
    override: bool = False,
) -> Admission:
    """Enter and seat a guest, whatever they replied. They pay by `method`, unless `on_credit`."""
    tournament = context.tournament
    arrival = guest_list.of(tournament).filter(pk=guest).first()
    if arrival is None:
        raise Refusal(f"This tournament has no guest {guest}.")
    if entry := entries.field(tournament).filter(player=arrival.player).first():
        if entry.status == Entry.Status.OUT:
            raise Refusal(
                f"{entry.name} has played and is out. To bring them back, tap their name."
            )
        raise Refusal(f"{entry.name} is already here.")
    return _admit(context, arrival.player, "" if on_credit else method, override=override)


@command(
    "walk_in",
    form=WalkInForm,
    undo=undo_admission,
    describe=describe_admission,
    roles=FLOOR,
    changes_places=True,
    clashes=(
        Clash(
            ("enter", "enter_many", "check_in", "walk_in", "accept_arrival"), only_with="namesake"
        ),
    ),
)
def walk_in(
    context: Context,
    *,
    name: str,
    method: str = "cash",
    on_credit: bool = False,
    namesake: bool = False,
    override: bool = False,
) -> Admission:
    """Check somebody in by name. They may be a guest, a regular or somebody new.

    `namesake` says that they are not the player or the guest who has much the same name.
    """
    tournament = context.tournament
    if not namesake:
        name = _spelt_as_listed(tournament, name)
        roster.question_respellings(tournament, [name], (), with_the_field=True)
        (name,) = roster.spelt_as_regulars(tournament, [name], ())
    (player,) = roster.identify(tournament, [name], (), namesakes=namesake)
    return _admit(context, player, "" if on_credit else method, override=override)


def _spelt_as_listed(tournament: Tournament, name: str) -> str:
    """Give a name the accents of the guest who has it. Ask if it is only like a guest's."""
    if roster.known_as([name]):
        return name
    typed = unaccented(name).split()
    alike = [
        listed
        for listed in guest_list.not_here(tournament).values_list("player__name", flat=True)
        if letters(listed) == letters(name) or _one_is_short_for(typed, unaccented(listed).split())
    ]
    if len(same := [listed for listed in alike if unaccented(listed).split() == typed]) == 1:
        return same[0]
    if alike:
        raise Refusal(
            f"{min(alike)} is on the guest list, and you typed {name}. "
            "For the same person, type the name as it is listed.",
            Remedy("This is somebody else", "namesake"),
        )
    return name


def _one_is_short_for(words: list[str], others: list[str]) -> bool:
    """Whether two names are like Milo, Milo K and Milo Kay."""
    short, long = sorted((" ".join(words).rstrip("."), " ".join(others).rstrip(".")), key=len)
    return words[:1] == others[:1] and long.startswith(short)


def _admit(context: Context, player: Player, method: str, *, override: bool) -> Admission:
    tournament = context.tournament
    sale, overridden = registration.require_room(context, 1, override=override)
    overridden |= reserves.require_places(tournament, [player], override=override)
    offer = tournament.offer(sale)
    paid_earlier = min(offer.price, cash_box.credit(tournament, player.pk))
    amount = offer.price - paid_earlier
    opens_the_box = bool(amount) and cash_box.is_untracked(tournament)
    others = ledger.collect_all(context, BOX) if opens_the_box else []
    is_kept = tournament.keeps_cash_box
    if amount and not method and not is_kept:
        raise Refusal("The cash box has been put away. Start it again on the Money tab.")

    (entry,) = registration.create_entries(context, [player], sale)
    if amount and method:
        ledger.record(context, [Transfer(player.pk, ACCOUNTS[method], amount)])
        tournament.keeps_cash_box = is_kept  # A box that was put away stays away.
    details: Admission = {
        "entry": entry.pk,
        "chair": seats.seat(context, entry),
        "chips": entry.stack,
        "early": extra_chips.give_early_bonus(context, entry),
        "amount": amount,
        "method": method,
        "overridden": overridden,
    }
    if paid_earlier:
        details["paid_earlier"] = paid_earlier
    if opens_the_box:
        details["others_paid"] = len(others)
    return details
