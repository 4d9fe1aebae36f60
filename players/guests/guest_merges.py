"""Keep the guest lists right when players are merged, split again or erased."""

from players.guests import guest_list
from players.models import Entry, Guest, Player

# Of two replies from one person to one night, the first in this order stays.
_STRONGEST = (
    Guest.Reply.YES,
    Guest.Reply.RESERVE,
    Guest.Reply.MAYBE,
    Guest.Reply.NO,
    Guest.Reply.NONE,
)


def merge(duplicate: Player, into: Player) -> None:
    """Move the duplicate's invitations. The caller saves its `merged_details`."""
    ours = {guest.tournament_id: guest for guest in into.invitations.all() if guest.is_listed}
    theirs, replaced = list(duplicate.invitations.order_by("pk")), []
    for guest in theirs:
        if guest.is_listed and (other := ours.get(guest.tournament_id)):
            kept, spare = sorted((other, guest), key=lambda g: (_STRONGEST.index(g.reply), g.turn))
            replaced.append((spare.pk, spare.reply))
            spare.reply = Guest.Reply.REMOVED
            spare.save()
            kept.is_mailed |= spare.is_mailed
            kept.save()
    duplicate.invitations.update(player=into)
    if theirs:
        duplicate.merged_details["guests"] = [guest.pk for guest in theirs]
        duplicate.merged_details["replaced_guests"] = replaced


def split_off(alias: Player, keeper: Player) -> None:
    keeper.invitations.filter(pk__in=alias.merged_details.get("guests", [])).update(player=alias)
    replies = dict(alias.merged_details.get("replaced_guests", []))
    for guest in Guest.objects.filter(pk__in=replies).order_by("pk"):
        if not guest_list.of(guest.tournament).filter(player=guest.player_id).exists():
            guest.reply = replies[guest.pk]
            guest.save()


def erase(player: Player) -> None:
    """Forget what chats called them, and take them off the nights that they did not play."""
    player.invitations.update(pasted_answer="", pasted_key="")
    played = player.entries.exclude(status=Entry.Status.WITHDRAWN).values("tournament")
    player.invitations.exclude(tournament__in=played).update(reply=Guest.Reply.REMOVED)
