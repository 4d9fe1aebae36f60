"""The commands that enter players, before the start or late."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict, final

from django import forms

from common.forms.argument_forms import NamedForm
from common.forms.base_form import Form
from common.forms.fields import IdsField, NamesField
from floor.entries import head_count, no_shows
from players import entries, roster
from players.guests import guest_list, reserves, turnout
from players.leagues import finalists
from players.models import Entry, Player, Purchase
from players.money import sales
from poker.event.offers import Sale
from poker.event.seating import chair_at_a_new_table
from poker.figures import figure
from poker.files.names import letters, name_key
from poker.refusal import Refusal
from poker.words import listed
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, StoredChair
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import MOST_NAMED, Wording
from tournaments.models import Command, Tournament

# Two people who both say that a taken name is somebody new may mean the same newcomer.
_CLASHES = (
    Clash(("enter", "enter_many", "check_in", "walk_in", "accept_arrival"), only_with="namesake"),
)


class Person(NamedTuple):
    """A row of an imported list."""

    name: str
    email: str
    is_namesake: bool = False  # The host was told that the name is taken, and ticked it even so.
    answer: str = ""  # to the invitation, if the list or the chat gave one


class _ArrivalForm(Form):
    namesake = forms.BooleanField(required=False)
    override = forms.BooleanField(required=False)


class NameForm(NamedForm, _ArrivalForm):
    pass


class NamesForm(_ArrivalForm):
    names = NamesField(required=False)
    players = IdsField()
    last_time = IdsField()  # more regulars, sent by a separate button
    ask = forms.BooleanField(required=False)

    def clean(self) -> None:
        ticked = (*self.cleaned_data.get("players", ()), *self.cleaned_data.pop("last_time", ()))
        self.cleaned_data["players"] = list(dict.fromkeys(ticked))
        if not self.errors and not (self.cleaned_data["names"] or self.cleaned_data["players"]):
            raise forms.ValidationError("Type a name first.")


@final
class Arrivals(SideEffects):
    entries: list[int]
    chairs: list[StoredChair | None]  # None for one who waits. It is empty after a new draw.
    drawn: bool  # Everyone's seat was drawn again.
    entry: NotRequired[int]  # Only "enter" has this.
    final_stacks: NotRequired[list[int]]  # Each one's chips, in a league's final.


@final
class HeadCountStart(TypedDict):
    heads: int
    entries: list[int]  # always empty


def undo_arrivals(context: Context, command: Command, details: Arrivals | HeadCountStart) -> None:
    if "heads" in details:
        head_count.cancel(context)
        return
    for entry in Entry.objects.filter(pk__in=details["entries"]).order_by("pk"):
        if entry.status != Entry.Status.WITHDRAWN:
            no_shows.require_unplayed(context, entries.find(context.tournament, entry.pk))
            no_shows.remove(entry)


def describe_arrivals(details: Arrivals | HeadCountStart, say: Wording) -> str:
    if "heads" in details:
        heads = details["heads"]
        return f"The head count is {figure(heads)}"
    stacks = zip(details["entries"], details.get("final_stacks", ()), strict=False)
    handed = [f"{say.name(entry)} gets {figure(chips)} chips" for entry, chips in stacks]
    return ". ".join([_describe_seating(details, say), *handed])


def _describe_seating(details: Arrivals, say: Wording) -> str:
    newcomers, count = details["entries"], len(details["entries"])
    if details["drawn"] and count == 1:
        name = say.name(newcomers[0])
        return f"{name} is in, and seats are drawn afresh"
    if details["drawn"]:
        return f"{count} players are in, and seats are drawn afresh"
    if count > MOST_NAMED:
        return f"{count} players are in"
    seated = zip(newcomers, details["chairs"], strict=True)
    return ". ".join(_describe_arrival(entry, chair, say) for entry, chair in seated)


def _describe_arrival(entry: int, chair: StoredChair | None, say: Wording) -> str:
    name = say.name(entry)
    if chair is None:
        return f"{name} is in: waiting for a seat"
    seat = say.chair(chair)
    return f"{name} is in: {seat}"


@command(
    "enter",
    form=NameForm,
    undo=undo_arrivals,
    describe=describe_arrivals,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=_CLASHES,
)
def enter(
    context: Context, *, name: str, namesake: bool = False, override: bool = False
) -> Arrivals:
    details = register(context, names=[name], namesake=namesake, override=override)
    details["entry"] = details["entries"][0]
    return details


@command(
    "enter_many",
    form=NamesForm,
    undo=undo_arrivals,
    describe=describe_arrivals,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=_CLASHES,
)
def enter_many(
    context: Context,
    *,
    names: Sequence[str],
    players: Sequence[int] = (),
    namesake: bool = False,
    override: bool = False,
    ask: bool = False,
) -> Arrivals | HeadCountStart:
    """Enter several players. If nobody has entered yet, a number starts a head count instead.

    A number is read that way only with `ask`, which the console sends. A program may really mean
    a player called "12".
    """
    tournament = context.tournament
    is_empty = not (tournament.head_count or Entry.objects.filter(tournament=tournament).exists())
    if ask and is_empty and (heads := head_count.from_names(names)):
        if players or guest_list.of(tournament).exists():
            raise Refusal("Choose names or a head count, and not both.")
        sales.require_open(context, Sale.BUY_IN, override=override, newcomers=heads)
        head_count.begin(context, heads=heads)
        return {"heads": heads, "entries": []}
    return register(
        context, names=names, players=players, namesake=namesake, override=override, ask=ask
    )


def register(
    context: Context,
    *,
    names: Sequence[str],
    players: Sequence[int] = (),
    namesake: bool = False,
    override: bool = False,
    ask: bool = False,
) -> Arrivals:
    """Enter and seat the typed `names`, and the ticked regulars whose ids are in `players`.

    With `namesake`, a name that is taken means somebody new. Otherwise a regular who is both
    ticked and typed enters once. `ask` makes that so even with `namesake`, asks about a name that
    is spelt nearly like that of somebody who has entered, and ignores accents in finding regulars.
    """
    repeats = roster.typed_and_ticked(names, players) if ask or not namesake else {}
    names = [name for name in names if name not in repeats]
    tournament = context.tournament
    sale, overridden = require_room(context, len(names) + len(players), override=override)
    if not namesake:
        roster.question_respellings(tournament, names, players, with_the_field=ask)
    if ask:
        names = roster.spelt_as_regulars(tournament, names, players)
    people = roster.identify(tournament, names, players, namesakes=namesake)
    overridden |= reserves.require_places(tournament, people, override=override)
    newcomers = create_entries(context, people, sale)

    drawn = _needs_a_new_draw(tournament, len(newcomers))
    if drawn:
        seats.draw(context)
    details: Arrivals = {
        "entries": [entry.pk for entry in newcomers],
        "chairs": [] if drawn else [seats.seat(context, entry) for entry in newcomers],
        "drawn": drawn,
        "overridden": overridden,
    }
    if tournament.is_final and len(newcomers) <= MOST_NAMED:
        details["final_stacks"] = [entry.stack for entry in newcomers]
    repeated = {player.pk for player in repeats.values()}
    if once := [entry.pk for entry in newcomers if entry.player_id in repeated]:
        details["once"] = once
    return details


def require_room(context: Context, count: int, *, override: bool) -> tuple[Sale, bool]:
    """Refuse unless so many more may enter. Return what they buy, and whether it was overridden."""
    tournament = context.tournament
    if tournament.head_count:
        raise Refusal("This tournament keeps a head count, and no names.")
    if entries.field(tournament).count() + count > entries.MAX_ENTRIES:
        raise Refusal(f"A tournament holds at most {figure(entries.MAX_ENTRIES)} players.")
    sale = Sale.LATE_ENTRY if tournament.started_at else Sale.BUY_IN
    return sale, sales.require_open(context, sale, override=override, newcomers=count)


def enter_roster(context: Context, *, people: Sequence[Person], override: bool) -> Arrivals:
    """Enter an imported list, as an "enter_many". A player with no email address gets the row's."""
    require_each_once(context, [person.name for person in people if not person.is_namesake])
    details = register(
        context, names=[person.name for person in people], namesake=True, override=override
    )
    entered = entries.field(context.tournament).in_bulk(details["entries"])
    for entry, (_, email, *_) in zip(details["entries"], people, strict=True):
        if email and not entered[entry].player.email:
            Player.objects.filter(pk=entered[entry].player_id).update(email=email)
    return details


def create_entries(context: Context, players: Sequence[Player], sale: Sale) -> list[Entry]:
    """Create an entry and its first purchase for each player, without seating them."""
    tournament, chips = context.tournament, context.tournament.offer(sale).chips
    own = {} if sale is Sale.RE_ENTRY else finalists.stacks(tournament)
    created = Entry.objects.bulk_create(
        Entry(tournament=tournament, player=p, stack=own.get(p.pk, chips), own_stack=own.get(p.pk))
        for p in players
    )
    purchases = [sales.new_purchase(context, entry, sale) for entry in created]
    for purchase in purchases:
        purchase.chips = purchase.entry.stack
    Purchase.objects.bulk_create(purchases)
    return created


def require_each_once(context: Context, names: Sequence[str]) -> None:
    present = set(entries.field(context.tournament).values_list("player", flat=True))
    advice = "Untick the row, or change the name if this is somebody else."
    if already := roster.respellings(names, present, letters):
        who = listed(player.name for player in already.values())
        raise Refusal(f"Already in: {who}. {advice}")
    known = roster.known_as(names)
    people = [known.get(key, key) for key in map(name_key, names)]
    times = Counter(people)
    for name, person in zip(names, people, strict=True):
        if times[person] > 1:
            raise Refusal(f"{name} is ticked twice. {advice}")


def _needs_a_new_draw(tournament: Tournament, newcomers: int) -> bool:
    """Until people sit down, it is better to draw again than to open a table for one or two."""
    if tournament.started_at or turnout.has_a_door(tournament):
        return False
    room = list(seats.room(tournament).values())
    free = sum(len(table.free) for table in room if table.taken)
    return newcomers > free and chair_at_a_new_table(room, tournament.most_tables) is not None
