"""The commands that change the guest list."""

from django import forms

from common.argument_forms import NamedForm
from players import replies, roster
from players.models import Guest
from players.replies import Replies, describe_replies, undo_replies
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, command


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
