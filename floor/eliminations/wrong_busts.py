"""Correct a bust of the wrong player, so that the record is as if the right one had been busted."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django import forms
from django.db.models import Q

from common.forms.argument_forms import TwoEntriesForm
from floor import finishing
from floor.eliminations import busts, last_hands
from floor.eliminations.bust_details import PlayerOut, describe_player_out
from players import entries, placings
from players.models import Elimination, Entry
from players.results import place_commands
from poker.refusal import Refusal, Remedy
from poker.words import listed
from tables import seats
from tables.seating import moves
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by, in_effect
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament


class WrongBustForm(TwoEntriesForm):
    ask = forms.BooleanField(required=False)
    override = forms.BooleanField(required=False)


class BustCorrection(TypedDict):
    entry: int  # who is still in
    exit: int  # the id of the elimination
    out: list[PlayerOut]  # the one player who is out instead
    knockouts: NotRequired[list[int]]  # later eliminations that are now credited to `entry`
    victims: NotRequired[list[int]]  # the entries who went out in those
    offer_lapsed: NotRequired[bool]  # A rebuy had been offered, but the right player has none.
    winner: NotRequired[int | None]


def undo_correction(context: Context, command: Command, details: BustCorrection) -> None:
    right = entries.find(context.tournament, details["out"][0]["entry"])
    out = placings.eliminations(context.tournament)
    corrected_again = followed_by(command, "correct_bust", details__exit=details["exit"])
    if corrected_again or not out.filter(pk=details["exit"], entry=right).exists():
        raise Refusal(f"{right.name} has come back in since. Undo that first.")
    if details.get("winner"):
        finishing.reopen(context)
    elimination, wrong = _find(context, right.pk, details["entry"])
    # A correction from an earlier release moved no knockouts, so its undo ignores them too.
    if "knockouts" in details and wrong.knockouts.filter(sequence__gt=command.sequence).exists():
        raise Refusal(f"{wrong.name} has knocked somebody out since. Undo that bust first.")
    elimination.offered = elimination.offered or details.get("offer_lapsed", False)
    _reassign(context, elimination, wrong, details.get("knockouts", []))


def describe_correction(details: BustCorrection, say: Wording) -> str:
    name, other_is_out = say.name(details["entry"]), describe_player_out(details["out"][0], say)
    sentences = [f"{other_is_out}, and {name} is still in"]
    if victims := details.get("victims"):
        sentences.append(f"{name} is credited with knocking out {say.names(victims)}")
    if winner := details.get("winner"):
        sentences.append(f"{say.name(winner)} wins")
    return ". ".join(sentences)


@command(
    "correct_bust",
    form=WrongBustForm,
    undo=undo_correction,
    describe=describe_correction,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=place_commands.CLASHES,
)
def correct_bust(
    context: Context, *, entry: int, other: int, ask: bool = False, override: bool = False
) -> BustCorrection:
    """Bring `entry` back in, and put `other` out instead.

    Any knockouts that `other` has been credited with since the bust go to `entry`. With `ask`,
    the user must first confirm that, by sending `override`.
    """
    elimination, right = _find(context, entry, other)
    later = right.knockouts.filter(sequence__gt=elimination.sequence)
    since = list(later.order_by("sequence", "entry"))
    if since and ask and not override:
        victims = listed(each.entry.name for each in since)
        raise Refusal(
            f"{right.name} is on record as knocking out {victims} after that bust.",
            Remedy(f"That was {elimination.entry.name} too"),
        )
    knockouts = [each.pk for each in since]
    # An open offer to buy back in passes to the right player only if they may take it.
    may_return = bool(busts.ways_back(context.tournament, right, context.now))
    offer_lapses = elimination.offered and not may_return
    elimination.offered = elimination.offered and may_return
    out = _reassign(context, elimination, right, knockouts)
    return {
        "entry": entry,
        "exit": elimination.pk,
        "out": [out],
        "knockouts": knockouts,
        "victims": [each.entry_id for each in since],
        "offer_lapsed": offer_lapses,
        "winner": finishing.finish_if_won(context),
    }


def is_correctable(elimination: Elimination) -> bool:
    """A bust from a tracked hand or a disqualification has other records, and must be undone."""
    return elimination.hand is None and elimination.entry.forfeit is None


def corrections(tournament: Tournament, bust: int) -> list[Command]:
    """Return the corrections of the bust with this number that are in effect, newest first."""
    out = Elimination.objects.filter(entry__tournament=tournament, sequence=bust)
    ids = set(out.values_list("pk", flat=True))
    found = []
    for row in in_effect(tournament).filter(kind="correct_bust"):
        details = row.details_as(BustCorrection)
        if details["exit"] in ids:
            found.append(row)
    return found


def _find(context: Context, entry: int, other: int) -> tuple[Elimination, Entry]:
    """Return the elimination of `entry`, and the player who is to be given it."""
    context.require_running()
    tournament = context.tournament
    wrong, right = entries.find(tournament, entry), entries.find(tournament, other)
    entries.require_live(right)
    elimination = placings.eliminations(tournament).filter(entry=wrong).first()
    if elimination is None:
        raise Refusal(f"{wrong.name} is not out.")
    busts.require_after_any_deal(context, elimination.sequence)
    if not is_correctable(elimination) or not busts.as_they_left(tournament, elimination)["stack"]:
        raise Refusal("That was more than a bust. Undo it in the log instead.")
    if right.purchases.filter(sequence__gt=elimination.sequence).exists():
        raise Refusal(f"{right.name} has bought chips since that bust. Undo that first.")
    return elimination, right


def _reassign(
    context: Context, elimination: Elimination, right: Entry, knockouts: Sequence[int]
) -> PlayerOut:
    """Give the elimination to `right`, and their `knockouts` to the player who comes back in."""
    tournament, wrong, sequence = context.tournament, elimination.entry, elimination.sequence
    before = busts.as_they_left(tournament, elimination)
    elimination.entry, elimination.table = right, moves.table_at(tournament, right, sequence)
    elimination.save()
    if elimination.round:
        last_hands.recount_rounds(tournament, since=sequence)
    out = busts.put_out(context, right, keeps_the_seat=elimination.offered)
    if "played_ms" in before:
        out["played_ms"] = before["played_ms"]
    for each in right.knockouts.filter(Q(pk__in=knockouts) | Q(sequence=sequence)):
        each.by.remove(right)
        each.by.add(wrong)
    wrong.status, wrong.stack = Entry.Status.LIVE, before["stack"]
    wrong.save()
    if seats.chair_of(wrong) is None:
        seats.seat(context, wrong, back_to=before["chair"])
    out["by"] = list(elimination.by.order_by("pk").values_list("pk", flat=True))
    return out
