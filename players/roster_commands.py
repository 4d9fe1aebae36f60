"""The commands that change who a tournament's players are, or what they are called."""

from django import forms

from common.forms.argument_forms import EntryForm, NamedForm
from players import entries, roster
from players.guests import guest_list, reserves
from players.models import Entry, Guest
from players.results import result_versions
from poker.files.names import name_key
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import AboutEntry, SideEffects
from tournaments.commands.registry import DIRECTOR_ONLY, FLOOR, Clash, Final, command


class RenameForm(NamedForm, EntryForm):
    someone_else = forms.BooleanField(required=False)


@command(
    "rename",
    form=RenameForm,
    undo=Final("The log keeps no names. Tap the player, and rename them again."),
    describe="A player is now called {name}",
    roles=FLOOR,
    public=True,
    clashes=(Clash(("rename",), same="player"),),
)
def rename(context: Context, *, entry: int, name: str, someone_else: bool = False) -> AboutEntry:
    """Rename a player, on every night that they have played.

    If the name belongs to another regular, tonight's entries go to that regular instead. With
    `someone_else` they go to a new player. Either way, other nights stay as they were.
    """
    tournament = context.tournament
    player = entries.find(tournament, entry).player
    other = roster.known_as([name]).get(name_key(name))
    if other == player or not (other or someone_else):
        roster.rename(player, name)
    elif other and entries.field(tournament).filter(player=other).exists():
        raise Refusal(f"{other.name} is playing too. Choose a name that tells them apart.")
    else:
        (replacement,) = roster.find_or_create([name])
        Entry.objects.filter(tournament=tournament, player=player).update(player=replacement)
        # If both were invited, the wrong one was checked in, and is still expected.
        if not guest_list.of(tournament).filter(player=replacement).exists():
            guest_list.of(tournament).filter(player=player).update(player=replacement)
        if tournament.finished_at:  # One of the two may be a guest in its league.
            result_versions.rescore(tournament)
    return {"entry": entry}


@command(
    "edit_roster",
    form=None,
    undo=Final("Change it back on the player's page."),
    describe="A player is renamed, merged or erased",
    roles=DIRECTOR_ONLY,
)
def edit_roster(context: Context, *, before: reserves.Places) -> SideEffects:
    """Journal a change that a player's page has made, so that the live screens are redrawn.

    Merging or erasing a guest can free a place. That page does not say so, and the console does.
    """
    details = reserves.follow(context, before)
    Guest.objects.filter(pk__in=details.get("moved_up", [])).update(has_moved_up_unseen=True)
    return details
