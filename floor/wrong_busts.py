"""The wrong player was busted. The elimination keeps its place, and changes hands."""

from floor import busting
from players import entries, standings
from players.models import Elimination, Entry
from poker.refusal import Refusal
from tables import seats
from tournaments.journal import Context, Details, followed_by
from tournaments.models import Command


def is_correctable(exit_: Elimination) -> bool:
    """A dealer's screen and a disqualification have records of their own."""
    return exit_.hand is None and exit_.entry.forfeit is None


def correct(context: Context, *, entry: int, other: int) -> Details:
    """`entry` plays on, and `other` is out instead."""
    context.require_running()
    context.require_no_deal()
    tournament = context.tournament
    wrong, right = entries.find(tournament, entry), entries.find(tournament, other)
    entries.require_live(right)
    exit_ = standings.eliminations(tournament).filter(entry=wrong).first()
    if exit_ is None:
        raise Refusal(f"{wrong.name} is not out.")
    before = busting.as_they_left(tournament, exit_)
    if not is_correctable(exit_) or not before["stack"]:
        raise Refusal("That was more than a bust. Undo it in the log instead.")
    if right.purchases.filter(sequence__gt=exit_.sequence).exists():
        raise Refusal(f"{right.name} has bought chips since that bust. Undo that first.")

    out = busting.put_out(context, right, keeps_the_seat=exit_.offered)
    exit_.entry = right
    exit_.save()
    by = [entry if each == other else each for each in exit_.by.values_list("pk", flat=True)]
    exit_.by.set(by)
    wrong.status, wrong.stack = Entry.Status.LIVE, before["stack"]
    wrong.save()
    if seats.chair_of(wrong) is None:
        seats.seat(context, wrong, back_to=before["chair"])
    place = standings.places(tournament)[other]
    return {"entry": entry, "exit": exit_.pk, "out": [out | {"by": by, "place": place}]}


def undo(context: Context, command: Command) -> None:
    details = command.details
    right = entries.find(context.tournament, details["out"][0]["entry"])
    exits = standings.eliminations(context.tournament)
    corrected_again = followed_by(command, "correct_bust", details__exit=details["exit"])
    if corrected_again or not exits.filter(pk=details["exit"], entry=right).exists():
        raise Refusal(f"{right.name} has come back in since. Undo that first.")
    correct(context, entry=right.pk, other=details["entry"])
