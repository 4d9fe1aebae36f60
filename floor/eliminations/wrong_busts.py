"""The wrong player was busted. The record becomes what busting the right one would have made."""

from collections.abc import Sequence

from django.db.models import Q

from floor import finishing
from floor.eliminations import busts, last_hands
from players import entries, placings
from players.models import Elimination, Entry
from poker.refusal import Refusal, Remedy
from poker.words import listed
from tables import seats
from tables.seating import moves
from tournaments.context import Context
from tournaments.journal import Details, followed_by, in_effect
from tournaments.models import Command, Tournament


def is_correctable(exit_: Elimination) -> bool:
    """A dealer's screen and a disqualification have records of their own."""
    return exit_.hand is None and exit_.entry.forfeit is None


def corrections(tournament: Tournament, bust: int) -> list[Command]:
    """Those that stand of the bust with this number, newest first."""
    out = Elimination.objects.filter(entry__tournament=tournament, sequence=bust)
    ids, later = set(out.values_list("pk", flat=True)), in_effect(tournament)
    return [each for each in later.filter(kind="correct_bust") if each.details["exit"] in ids]


def correct(
    context: Context, *, entry: int, other: int, ask: bool = False, override: bool = False
) -> Details:
    """`entry` plays on, and `other` is out instead.

    Knockouts that `other` was credited with since then go to `entry`. With `ask`, that is a
    question first, which `override` answers.
    """
    exit_, right = _find(context, entry, other)
    since = list(right.knockouts.filter(sequence__gt=exit_.sequence).order_by("sequence", "entry"))
    if since and ask and not override:
        victims = listed(each.entry.name for each in since)
        raise Refusal(
            f"{right.name} is on record as knocking out {victims} after that bust.",
            Remedy(f"That was {exit_.entry.name} too"),
        )
    knockouts = [each.pk for each in since]
    # Only a player who could have been offered a way back in is asked about one.
    may_return = bool(busts.ways_back(context.tournament, right, context.now))
    offer_lapses = exit_.offered and not may_return
    exit_.offered = exit_.offered and may_return
    return _hand_over(context, exit_, right, knockouts) | {
        "knockouts": knockouts,
        "victims": [each.entry_id for each in since],
        "offer_lapsed": offer_lapses,
        "winner": finishing.finish_if_won(context),
    }


def undo(context: Context, command: Command) -> None:
    details = command.details
    right = entries.find(context.tournament, details["out"][0]["entry"])
    out = placings.eliminations(context.tournament)
    corrected_again = followed_by(command, "correct_bust", details__exit=details["exit"])
    if corrected_again or not out.filter(pk=details["exit"], entry=right).exists():
        raise Refusal(f"{right.name} has come back in since. Undo that first.")
    if details.get("winner"):
        finishing.reopen(context)
    exit_, wrong = _find(context, right.pk, details["entry"])
    # Rows from before knockouts were followed are undone as they always were.
    if "knockouts" in details and wrong.knockouts.filter(sequence__gt=command.sequence).exists():
        raise Refusal(f"{wrong.name} has knocked somebody out since. Undo that bust first.")
    exit_.offered = exit_.offered or details.get("offer_lapsed", False)
    _hand_over(context, exit_, wrong, details.get("knockouts", ()))


def _find(context: Context, entry: int, other: int) -> tuple[Elimination, Entry]:
    """The elimination, and the player who is to have it."""
    context.require_running()
    tournament = context.tournament
    wrong, right = entries.find(tournament, entry), entries.find(tournament, other)
    entries.require_live(right)
    exit_ = placings.eliminations(tournament).filter(entry=wrong).first()
    if exit_ is None:
        raise Refusal(f"{wrong.name} is not out.")
    busts.require_after_any_deal(context, exit_.sequence)
    if not is_correctable(exit_) or not busts.as_they_left(tournament, exit_)["stack"]:
        raise Refusal("That was more than a bust. Undo it in the log instead.")
    if right.purchases.filter(sequence__gt=exit_.sequence).exists():
        raise Refusal(f"{right.name} has bought chips since that bust. Undo that first.")
    return exit_, right


def _hand_over(
    context: Context, exit_: Elimination, right: Entry, knockouts: Sequence[int]
) -> Details:
    tournament, wrong = context.tournament, exit_.entry
    before = busts.as_they_left(tournament, exit_)
    exit_.entry, exit_.table = right, moves.table_at(tournament, right, exit_.sequence)
    exit_.save()
    if exit_.round:
        last_hands.recount_rounds(tournament, since=exit_.sequence)
    out = busts.put_out(context, right, keeps_the_seat=exit_.offered)
    for each in right.knockouts.filter(Q(pk__in=knockouts) | Q(sequence=exit_.sequence)):
        each.by.remove(right)
        each.by.add(wrong)
    wrong.status, wrong.stack = Entry.Status.LIVE, before["stack"]
    wrong.save()
    if seats.chair_of(wrong) is None:
        seats.seat(context, wrong, back_to=before["chair"])
    by = list(exit_.by.order_by("pk").values_list("pk", flat=True))
    return {"entry": wrong.pk, "exit": exit_.pk, "out": [out | {"by": by}]}
