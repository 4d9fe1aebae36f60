"""What the players' page offers to guests, and what it tells them once they have replied."""

from datetime import datetime

from django.utils.translation import gettext, gettext_noop

from floor.entries import phone_replies
from floor.entries.phone_replies import PhoneReply
from players.guests import guest_list
from players.guests.guest_messages import Says
from players.models import Guest
from screens.template_context import TemplateContext
from tournaments.models import Command, Tournament

_WAITING: dict[str, str] = {
    Says.YES: gettext_noop(
        "Your name has gone to the host. You have no place until the host adds you."
    ),
    Says.NO: gettext_noop(
        "Your name is not on the guest list, so your reply has gone to the host."
    ),
    Says.HERE: gettext_noop("The host has your name, and will give you a seat."),
}


def choices(tournament: Tournament, now: datetime) -> list[Says]:
    if phone_replies.why_closed(tournament, now):
        return []
    if phone_replies.is_the_night(tournament, now):
        return [Says.HERE, Says.YES, Says.NO]
    return [Says.YES, Says.NO]


def toast_context(command: Command) -> TemplateContext:
    """The log's sentence is for the host, and a guest cannot undo."""
    return {"words": _confirmation(command), "can_undo": False}


def _confirmation(command: Command) -> str:
    details = command.details_as(PhoneReply)
    if "message" in details:
        return gettext(_WAITING[details["says"]])
    guest = Guest.objects.get(pk=details["guest"])
    queue = list(guest_list.reserves(command.tournament))
    if guest in queue:
        words = gettext("%(name)s, you are reserve number %(turn)s, and do not have a place yet.")
        return words % {"name": guest.name, "turn": queue.index(guest) + 1}
    if details["says"] == Says.YES:
        return gettext("Thank you, %(name)s. You have a place.") % {"name": guest.name}
    words = gettext("Thank you, %(name)s. The host knows that you can’t come.")
    return words % {"name": guest.name}
