"""Take replies and arrivals from the players' page, and let the host answer those that wait."""

from datetime import datetime, timedelta
from typing import NotRequired, TypedDict, cast

from django import forms
from django.utils.translation import gettext

from common.forms.argument_forms import NamedForm
from common.forms.base_form import Form
from floor.entries import door
from players import entries, roster
from players.guests import guest_commands, guest_list, guest_messages, replies
from players.guests.guest_messages import Says
from players.guests.replies import Replies
from players.models import Guest, GuestMessage, Player
from players.money import sales
from poker.event.offers import Sale
from poker.files.names import MAX_NAME_LENGTH
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, PLAYERS, Final, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

MOST_STRANGERS = 20  # names that are not on the list, and may wait at one time
_EARLIEST_ARRIVAL = timedelta(hours=3)  # for a night that starts just after midnight
_FROM_A_STRANGER: dict[str, str] = {
    Says.YES: "Somebody who is not on the guest list asks to come",
    Says.NO: "Somebody who is not on the guest list cannot come",
    Says.HERE: "Somebody who is not on the guest list is at the door",
}


def why_closed(tournament: Tournament, now: datetime) -> str:
    """Say why the players' page takes no replies now, or return "" if it does."""
    if not tournament.guests_may_reply or tournament.head_count:
        return gettext("This tournament takes no replies here. Tell the host instead.")
    if tournament.finished_at:
        return gettext("The tournament is over.")
    if tournament.started_at and sales.why_closed(tournament, now, Sale.LATE_ENTRY):
        return gettext("Entry has closed. Ask the host.")
    return ""


def is_the_night(tournament: Tournament, now: datetime) -> bool:
    """Whether people may be arriving. Without a planned date, they may at any time."""
    if tournament.started_at or tournament.planned_date is None:
        return True
    start = tournament.planned_start
    is_soon = start is not None and start - now <= _EARLIEST_ARRIVAL
    return is_soon or now.astimezone(tournament.zone).date() >= tournament.planned_date


class PhoneReplyForm(NamedForm):
    says = forms.ChoiceField(choices=Says.choices)

    def clean(self) -> None:
        if self.errors.pop("name", None):
            most = {"most": MAX_NAME_LENGTH}
            self.add_error("name", gettext("Type your name, in at most %(most)s letters.") % most)


class Said(Replies):
    says: str


class PhoneReply(Said):
    message: NotRequired[int]  # if it waits for the host, and so has changed no reply


def undo_phone_reply(context: Context, command: Command, details: PhoneReply) -> None:
    if "message" in details:
        guest_messages.find(context.tournament, details["message"]).delete()
    else:
        replies.undo_replies(context, command, details)


def describe_phone_reply(details: PhoneReply, say: Wording) -> str:
    if "message" not in details:
        return replies.describe_replies(details, say)
    if "guest" in details:
        return f"{say.guest(details['guest'])} is at the door"
    return _FROM_A_STRANGER[details["says"]]


@command(
    "reply_from_phone",
    form=PhoneReplyForm,
    undo=undo_phone_reply,
    describe=describe_phone_reply,
    roles=PLAYERS,
)
def reply_from_phone(context: Context, *, name: str, says: str) -> PhoneReply:
    """Record a guest's reply. An arrival, or a name that is not listed, waits for the host.

    Anyone with the code can claim any name, so this never adds to the roster or enters anybody.
    """
    tournament = context.tournament
    if reason := why_closed(tournament, context.now):
        raise Refusal(reason)
    if says == Says.HERE and not is_the_night(tournament, context.now):
        raise Refusal(gettext("The game is not today. Say that you are here when you arrive."))
    player = roster.matches([name]).get(name)
    if player and entries.field(tournament).filter(player=player).exists():
        reason = gettext("%(name)s is already here. If that is somebody else, add your surname.")
        raise Refusal(reason % {"name": player.name})
    guest = _listed_as(tournament, name, player)
    # Each person has one message, which their next one replaces.
    guest_messages.sent_as(guest_messages.of(tournament), [guest.name if guest else name]).delete()

    if guest and says != Says.HERE:
        # Only the host, or a place that comes free, moves a reserve up.
        keeps_turn = guest.reply == Guest.Reply.RESERVE and says == Says.YES
        context.routine = keeps_turn or guest.reply == says
        recorded = replies.set_reply(context, guest, "" if keeps_turn else says)
        return cast(PhoneReply, {**recorded, "says": says})
    if guest:
        message = GuestMessage.objects.create(tournament=tournament, guest=guest, says=says)
        return {"replies": [], "says": says, "message": message.pk, "guest": guest.pk}
    if sum(not each.guest for each in guest_messages.waiting(tournament)) >= MOST_STRANGERS:
        raise Refusal(gettext("Too many names are waiting for the host. Tell the host yourself."))
    message = GuestMessage.objects.create(tournament=tournament, typed_name=name, says=says)
    return {"replies": [], "says": says, "message": message.pk}


def _listed_as(tournament: Tournament, name: str, player: Player | None) -> Guest | None:
    """Find the guest who is this player, or else the only one whose name is spelt much the same."""
    if player:
        return guest_list.of(tournament).filter(player=player).first()
    alike = [
        g for g in guest_list.of(tournament) if roster.spelling(g.name) == roster.spelling(name)
    ]
    return alike[0] if len(alike) == 1 else None


class MessageForm(Form):
    message = forms.IntegerField()


class AcceptanceForm(MessageForm):
    override = forms.BooleanField(required=False)


class ArrivalForm(AcceptanceForm):
    on_credit = forms.BooleanField(required=False)
    namesake = forms.BooleanField(required=False)


def undo_arrival(context: Context, command: Command, details: door.Admission) -> None:
    player = entries.find(context.tournament, details["entry"]).player
    door.undo_admission(context, command, details)
    _wait_again(context.tournament, player, Says.HERE)


@command(
    "accept_arrival",
    form=ArrivalForm,
    undo=undo_arrival,
    describe=door.describe_admission,
    roles=FLOOR,
    changes_places=True,
)
def accept_arrival(
    context: Context,
    *,
    message: int,
    on_credit: bool = False,
    namesake: bool = False,
    override: bool = False,
) -> door.Admission:
    """Check in somebody who has said that they are here."""
    sent = _take(context.tournament, message)
    if sent.says != Says.HERE:
        raise Refusal(f"{sent.name} has not said that they are here.")
    if sent.guest:
        return door.check_in(context, guest=sent.guest.pk, on_credit=on_credit, override=override)
    return door.walk_in(
        context, name=sent.name, on_credit=on_credit, namesake=namesake, override=override
    )


def undo_acceptance(context: Context, command: Command, details: Said) -> None:
    replies.undo_replies(context, command, details)
    _wait_again(context.tournament, Guest.objects.get(pk=details["guest"]).player, details["says"])


@command(
    "accept_reply",
    form=AcceptanceForm,
    undo=undo_acceptance,
    describe=replies.describe_replies,
    roles=FLOOR,
)
def accept_reply(context: Context, *, message: int, override: bool = False) -> Said:
    """Put the sender on the guest list, with the reply that they gave."""
    sent = _take(context.tournament, message)
    if sent.says == Says.HERE:
        raise Refusal(f"{sent.name} is at the door. Check them in instead.")
    invited = guest_commands.invite(context, name=sent.name, reply=sent.says, override=override)
    return {**invited, "says": sent.says}


class Dismissal(TypedDict):
    message: int


@command(
    "dismiss_message",
    form=MessageForm,
    undo=Final("The message has been deleted. They can send it again, or you can add them."),
    describe="A message from the players’ page is dismissed",
    roles=FLOOR,
)
def dismiss_message(context: Context, *, message: int) -> Dismissal:
    _take(context.tournament, message)
    return {"message": message}


def _take(tournament: Tournament, message: int) -> GuestMessage:
    sent = guest_messages.find(tournament, message)
    sent.delete()
    return sent


def _wait_again(tournament: Tournament, player: Player, says: str) -> None:
    """Put back the message that was accepted, unless its sender has sent another or been erased."""
    if player.erased or guest_messages.sent_as(guest_messages.of(tournament), [player.name]):
        return
    guest = guest_list.of(tournament).filter(player=player).first() if says == Says.HERE else None
    GuestMessage.objects.create(
        tournament=tournament, guest=guest, typed_name="" if guest else player.name, says=says
    )
