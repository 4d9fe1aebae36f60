"""The commands that change the guest list. Pasted replies are in `pasted_replies`."""

from collections.abc import Sequence
from typing import TypedDict

from django import forms

from common.forms.argument_forms import NamedForm
from common.forms.base_form import Form
from common.forms.fields import IdsField, NamesField
from players import roster
from players.guests import guest_list, replies, reserves
from players.guests.replies import Replies, describe_replies, undo_replies
from players.models import Guest, Player
from poker.refusal import Refusal, Remedy
from poker.words import counted, ordinal
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import DIRECTOR_ONLY, FLOOR, Clash, Final, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class ReplyField(forms.CharField):
    def clean(self, value: object) -> str:
        reply: str = super().clean(value).lower()
        if reply and reply not in Guest.ANSWERS:
            raise forms.ValidationError("The reply must be yes, maybe, no, reserve or none.")
        return reply


class InvitationForm(NamedForm):
    reply = ReplyField(required=False)
    override = forms.BooleanField(required=False)


@command(
    "invite",
    form=InvitationForm,
    undo=undo_replies,
    describe=describe_replies,
    roles=FLOOR,
    public=True,
)
def invite(context: Context, *, name: str, reply: str = "", override: bool = False) -> Replies:
    """Put somebody on the guest list, or change their reply. With no reply, theirs is kept."""
    (guest,) = replies.guests_for(context, roster.match_or_create([name]))
    return replies.set_reply(context, guest, reply, override=override)


class InvitationsForm(Form):
    names = NamesField(required=False)
    players = IdsField()
    reply = ReplyField(required=False)


@command(
    "invite_many", form=InvitationsForm, undo=undo_replies, describe=describe_replies, roles=FLOOR
)
def invite_many(
    context: Context, *, names: Sequence[str], players: Sequence[int], reply: str
) -> Replies:
    """Invite the ticked regulars whose ids are in `players`, and then the typed `names`."""
    if not (names or players):
        raise Refusal("Type a name first.")
    ticked = list(Player.objects.filter(pk__in=players, merged_into=None).order_by("key"))
    if len(ticked) != len(players):
        raise Refusal("The roster has changed. Open it again.")
    invited = replies.guests_for(context, [*ticked, *roster.match_or_create(names)])
    return replies.set_replies(context, dict.fromkeys(invited, reply))


class GuestForm(Form):
    guest = forms.IntegerField()


class ReplyForm(GuestForm):
    reply = forms.ChoiceField(choices=Guest.Reply)
    override = forms.BooleanField(required=False)


@command(
    "change_reply",
    form=ReplyForm,
    undo=undo_replies,
    describe=describe_replies,
    roles=FLOOR,
    clashes=(Clash(("change_reply", "invite"), same="guest"),),
)
def change_reply(context: Context, *, guest: int, reply: str, override: bool = False) -> Replies:
    """Change a guest's reply, or take them off the list."""
    row = guest_list.find(context.tournament, guest)
    places = reserves.places(context.tournament)
    asks_for_a_place = (row.reply, reply) == (Guest.Reply.RESERVE, Guest.Reply.YES)
    if asks_for_a_place and places.is_full and not override:
        limit = counted(places.limit or 0, "player")
        raise Refusal(
            f"The field is limited to {limit}, and every place is taken.", Remedy("Allow it anyway")
        )
    return replies.set_reply(context, row, reply, override=override)


class ReserveForm(GuestForm):
    number = forms.IntegerField(min_value=1)


class ReserveOrder(TypedDict):
    guest: int
    number: int  # their position among the reserves, from 1
    turns: list[tuple[int, int]]  # each reserve, and their turn until then


def undo_reserve_order(context: Context, command: Command, details: ReserveOrder) -> None:
    later = journal.in_effect(context.tournament).filter(sequence__gt=command.sequence)
    if later.filter(details__has_any_keys=("replies", "turns")).exists():
        raise Refusal("The guest list has changed since. Tap a reserve’s name to move them.")
    rows = [Guest(pk=guest, turn=turn) for guest, turn in details["turns"]]
    Guest.objects.bulk_update(rows, ["turn"], batch_size=200)


def describe_reserve_order(details: ReserveOrder, say: Wording) -> str:
    name, number = say.guest(details["guest"]), ordinal(details["number"])
    return f"{name} is now the {number} reserve"


@command(
    "move_reserve",
    form=ReserveForm,
    undo=undo_reserve_order,
    describe=describe_reserve_order,
    roles=FLOOR,
    clashes=(Clash(("move_reserve",)),),
)
def move_reserve(context: Context, *, guest: int, number: int) -> ReserveOrder:
    """Put a reserve at this position in the queue. The others keep their order."""
    context.require_unfinished()
    row, queue = (
        guest_list.find(context.tournament, guest),
        list(guest_list.reserves(context.tournament)),
    )
    if row not in queue:
        raise Refusal(f"{row.name} is no longer a reserve.")
    before, number = [(each.pk, each.turn) for each in queue], min(number, len(queue))
    queue.insert(number - 1, queue.pop(queue.index(row)))
    for each, (_, turn) in zip(queue, before, strict=True):
        each.turn = turn
    Guest.objects.bulk_update(queue, ["turn"], batch_size=200)
    return {"guest": guest, "number": number, "turns": before}


class SeenForm(Form):
    seen = IdsField()


@command(
    "dismiss_moved_up",
    form=SeenForm,
    undo=Final("The log still says who moved up."),
    describe="The director has seen who moved up from the reserves",
    roles=DIRECTOR_ONLY,
)
def dismiss_moved_up(context: Context, *, seen: Sequence[int]) -> NoDetails:
    guest_list.of(context.tournament).filter(pk__in=seen).update(has_moved_up_unseen=False)
    return {}
