"""Find the messages from the players' page that wait for the host."""

from collections.abc import Iterable

from django.db.models import QuerySet

from players import entries, roster
from players.guests import guest_list
from players.models import Guest, GuestMessage
from poker.refusal import Refusal
from tournaments.models import Tournament

Says = GuestMessage.Says


def of(tournament: Tournament) -> QuerySet[GuestMessage]:
    rows = GuestMessage.objects.filter(tournament=tournament)
    return rows.select_related("guest__player").order_by("pk")


def find(tournament: Tournament, message: int) -> GuestMessage:
    if found := of(tournament).filter(pk=message).first():
        return found
    raise Refusal("That message has already been answered, or its sender has changed it.")


def waiting(tournament: Tournament) -> list[GuestMessage]:
    """Arrivals come first. Leave out what the host has dealt with in another way."""
    if not (messages := list(of(tournament))):
        return []
    here = set(entries.field(tournament).values_list("player__key", flat=True))
    replies = dict(guest_list.of(tournament).values_list("player__key", "reply"))
    typed = roster.matches([message.typed_name for message in messages if message.typed_name])

    def is_dealt_with(message: GuestMessage) -> bool:
        player = message.guest.player if message.guest else typed.get(message.typed_name)
        if player is None:
            return False
        reply = replies.get(player.key)
        is_a_reserve = (message.says, reply) == (Says.YES, Guest.Reply.RESERVE)
        return player.key in here or reply == message.says or is_a_reserve

    messages.sort(key=lambda message: message.says != Says.HERE)
    return [message for message in messages if not is_dealt_with(message)]


def sent_as(messages: QuerySet[GuestMessage], names: Iterable[str]) -> QuerySet[GuestMessage]:
    """Those of the messages that have one of these names, whatever its case, accents or spacing."""
    wanted = set(map(roster.spelling, names))
    found = [message.pk for message in messages if roster.spelling(message.name) in wanted]
    return GuestMessage.objects.filter(pk__in=found)
