"""The command that gives a player a new entry in place of their old one."""

from typing import NotRequired

from common.forms.fields import ChipsField
from floor.eliminations import busts
from floor.eliminations.bust_details import PlayerOut
from floor.entries import no_shows, rebuys, registration
from players import entries, penalties
from players.models import Entry
from poker.event.offers import Sale
from poker.refusal import Refusal
from tables import calls, seats
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, StoredChair, VacatedSeat
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class ReEntryForm(rebuys.SaleForm):
    chips = ChipsField(required=False, min_value=0)


class ReEntry(SideEffects):
    entry: int  # the new one
    chair: StoredChair | None
    old: int  # the entry that it replaces, which had this status, stack and seat
    status: str
    stack: int
    left: VacatedSeat | None
    offered: bool  # Their seat was being held for them.
    penalties: NotRequired[list[int]]  # moved to the new entry
    felted: NotRequired[PlayerOut]  # the bust, if nobody had recorded it before the re-entry


def undo_re_entry(context: Context, command: Command, details: ReEntry) -> None:
    context.require_unfinished()
    context.require_no_deal()
    new = entries.find(context.tournament, details["entry"])
    new.penalties.filter(pk__in=details.get("penalties", ())).update(entry=details["old"])
    new.reports.update(entry=details["old"])
    calls.log(context.tournament).filter(caller=new).update(caller=details["old"])
    if no_shows.has_played(new):
        raise Refusal(f"{new.name} has played since re-entering. Undo that first.")
    no_shows.remove(new)

    old = Entry.objects.get(pk=details["old"])
    old.status, old.stack, old.forfeit = details["status"], details["stack"], None
    if "felted" in details:
        old.eliminations.filter(sequence=command.sequence).delete()
        old.status = Entry.Status.LIVE
    old.save()
    if old.status == Entry.Status.LIVE:
        seats.seat(context, old, back_to=details["left"])
    elif details["offered"]:
        busts.offer_again(context, old.eliminations.get(rebuy=None), details["left"])
    rebuys.check_who_is_left(context)


def describe_re_entry(details: ReEntry, say: Wording) -> str:
    name = say.name(details["entry"])
    if details["chair"]:
        seat = say.chair(details["chair"])
        return f"{name} re-enters: {seat}"
    return f"{name} re-enters"


@command(
    "re_enter",
    form=ReEntryForm,
    undo=undo_re_entry,
    describe=describe_re_entry,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=rebuys.CLASHES,
)
def re_enter(
    context: Context, *, entry: int, chips: int | None = None, override: bool = False
) -> ReEntry:
    """Sell a new entry, in a random seat. A player who is still in forfeits `chips`."""
    tournament = context.tournament
    old, overridden = rebuys.find_buyer(context, entry, Sale.RE_ENTRY, override=override)
    felted = rebuys.record_if_felted(context, old)
    if old.status == Entry.Status.LIVE:
        if old.pk in penalties.among(tournament, [old.pk], context.now).away:
            raise Refusal(f"{old.name} is serving a penalty, and can re-enter once it is over.")
        if chips is None:
            raise Refusal(f"{old.name} is still in. Say how many chips they give up.")
        old.forfeit = busts.chips_to_forfeit(context, old, chips)
    status, stack, left = old.status, old.stack, seats.unseat(old)
    was_offered = bool(old.eliminations.filter(offered=True).update(offered=False))
    old.status, old.stack = Entry.Status.REPLACED, 0
    old.save()

    (new,) = registration.create_entries(context, [old.player], Sale.RE_ENTRY)
    # The player serves the rest of any penalty, and earlier offences still count.
    moved_penalties = list(old.penalties.values_list("pk", flat=True))
    old.penalties.update(entry=new)
    old.reports.update(entry=new)
    chair = seats.seat(context, new)
    calls.log(tournament).filter(caller=old).update(caller=new)
    calls.follow_callers(tournament)

    details: ReEntry = {
        "entry": new.pk,
        "chair": chair,
        "old": entry,
        "status": status,
        "stack": stack,
        "left": left,
        "offered": was_offered,
        "penalties": moved_penalties,
        "overridden": overridden,
    }
    if felted:
        details["felted"] = felted
    return details
