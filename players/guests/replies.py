"""Put people on the guest list and record their replies, with the inverse and the sentence.

A command that calls `set_reply` or `set_replies` declares `undo_replies` and `describe_replies`.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NotRequired

from django.db.models import Max

from players import entries
from players.guests import guest_list, reserves
from players.models import Guest, Player
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import counted, listed
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.wording import MOST_NAMED, Wording
from tournaments.models import Command

Reply = Guest.Reply
# The guest, their reply and their turn among the reserves before, and their reply afterwards.
ReplyChange = tuple[int, str, int, str]

_SENTENCES: dict[str, str] = {
    Reply.YES: "{name} is coming",
    Reply.MAYBE: "{name} may come",
    Reply.NO: "{name} is not coming",
    Reply.NONE: "{name} is on the guest list, with no answer yet",
    Reply.RESERVE: "{name} is a reserve",
    Reply.REMOVED: "{name} is taken off the guest list",
}
_COUNTS: dict[str, str] = {
    Reply.YES: "{count} yes",
    Reply.MAYBE: "{count} maybe",
    Reply.NO: "{count} no",
    Reply.RESERVE: "{count} in reserve",
    Reply.NONE: "{count} with no answer yet",
}


class Replies(SideEffects):
    replies: list[ReplyChange]
    guest: NotRequired[int]  # if the command is about only one
    no_place: NotRequired[list[int]]  # guests who said yes, and are reserves because of the limit
    limit: NotRequired[int | None]  # given with `no_place`


def guests_for(context: Context, players: Sequence[Player]) -> list[Guest]:
    """Each player's row. A new one counts as removed until it is given a reply."""
    tournament = context.tournament
    context.require_unfinished()
    if tournament.head_count:
        raise Refusal("This tournament keeps a head count, and no names.")
    known = guest_list.rows_by_player(tournament)
    invited = {player for player, guest in known.items() if guest.is_listed}
    if len(invited | {player.pk for player in players}) > entries.MAX_ENTRIES:
        raise Refusal(f"A guest list holds at most {figure(entries.MAX_ENTRIES)} people.")
    new = Guest.objects.bulk_create(
        Guest(tournament=tournament, player=player, reply=Reply.REMOVED)
        for player in dict.fromkeys(players)
        if player.pk not in known
    )
    known |= {guest.player_id: guest for guest in new}
    return [known[player.pk] for player in players]


def set_reply(context: Context, guest: Guest, reply: str, *, override: bool = False) -> Replies:
    """Record one reply. `guest.reply` then holds the outcome, which may be a place in reserve."""
    details = set_replies(context, {guest: reply}, override=override)
    details["guest"] = guest.pk
    return details


def set_replies(
    context: Context, wanted: Mapping[Guest, str], *, override: bool = False
) -> Replies:
    """Record these replies in order. An empty one only makes sure that the guest is listed.

    Places that are given up go to the reserves first. A yes that finds no place then becomes a
    reserve, unless the limit is overridden.
    """
    tournament = context.tournament
    context.require_unfinished()
    here = set(entries.field(tournament).values_list("player", flat=True))
    asked = {guest: _allowed(guest, reply, here) for guest, reply in wanted.items()}
    before = {guest: (guest.reply, guest.turn) for guest in asked}

    leaving = [g.pk for g in asked if g.reply == Reply.YES and asked[g] != Reply.YES]
    Guest.objects.filter(pk__in=leaving).update(reply=Reply.NONE)
    unwilling = {guest.pk for guest in asked if asked[guest] not in (Reply.YES, Reply.RESERVE)}
    moved_up = reserves.move_up(context, len(leaving), besides=unwilling).get("moved_up", [])

    places, no_place, overridden = reserves.places(tournament), [], False
    last = Guest.objects.filter(tournament=tournament).aggregate(last=Max("turn"))["last"]
    turns = count((last or 0) + 1)
    for guest, reply in asked.items():
        if guest.pk in moved_up:
            guest.reply = Reply.YES
            del before[guest]
            continue
        if reply == Reply.YES and guest.reply != Reply.YES and guest.player_id not in here:
            if places.is_full and not override:
                reply = Reply.RESERVE
                no_place.append(guest.pk)
            else:
                overridden |= places.is_full
                places = places._replace(taken=places.taken + 1)
        if reply == Reply.RESERVE and guest.reply != Reply.RESERVE:
            guest.turn = next(turns)
        guest.has_moved_up_unseen &= reply == guest.reply
        guest.reply = reply
    Guest.objects.bulk_update(before, ["reply", "turn", "has_moved_up_unseen"], batch_size=200)

    changes = [(guest.pk, reply, turn, guest.reply) for guest, (reply, turn) in before.items()]
    details: Replies = {"replies": changes, "overridden": overridden}
    if moved_up:
        details["moved_up"] = moved_up
    if no_place:
        details["no_place"], details["limit"] = no_place, places.limit
    return details


def _allowed(guest: Guest, reply: str, here: set[int]) -> str:
    if guest.player_id in here and reply not in ("", Reply.YES, guest.reply):
        raise Refusal(
            f"{guest.name} is already here. If they are not playing after all, "
            "tap their name and take them off the list."
        )
    return reply or (guest.reply if guest.is_listed else Reply.NONE)


def undo_replies(context: Context, command: Command, details: Replies) -> None:
    """Restore the earlier replies. floor/undo.py sends back the reserves who moved up."""
    tournament = context.tournament
    changes = [change for change in details["replies"] if change[1] != change[3]]
    rows = Guest.objects.select_related("player").in_bulk([change[0] for change in changes])
    listed_as = dict(guest_list.of(tournament).values_list("player", "pk"))
    entered_since = entries.field(tournament).filter(purchases__sequence__gt=command.sequence)
    came = set(entered_since.values_list("player", flat=True))
    for pk, reply, turn, after in changes:
        guest = rows[pk]
        if guest.player_id in came:
            raise Refusal(f"{guest.name} has come since. Undo that first.")
        has_moved_up = (after, guest.reply) == (Reply.RESERVE, Reply.YES)
        if listed_as.get(guest.player_id, pk) != pk or not (guest.reply == after or has_moved_up):
            raise Refusal(
                f"{guest.name}’s reply has changed since. Undo that first, or tap their name."
            )
        guest.reply, guest.turn, guest.has_moved_up_unseen = reply, turn, False
        listed_as[guest.player_id] = pk
    Guest.objects.bulk_update(
        rows.values(), ["reply", "turn", "has_moved_up_unseen"], batch_size=200
    )


def describe_replies(details: Replies, say: Wording) -> str:
    return ". ".join(_sentences(details, say)) or "No reply has changed"


def _sentences(details: Replies, say: Wording) -> Iterator[str]:
    no_place = details.get("no_place", [])
    replies = {guest: reply for guest, _, _, reply in details["replies"]}
    if len(replies) > MOST_NAMED:
        tally = Counter(replies.values())
        counts = listed(text.format(count=tally[r]) for r, text in _COUNTS.items() if tally[r])
        yield f"The guest list is updated: {counts}"
    else:
        for guest, reply in replies.items():
            if guest not in no_place:
                yield _SENTENCES[reply].format(name=say.guest(guest))
    limit = counted(details.get("limit") or 0, "player")
    if len(no_place) > MOST_NAMED:
        yield f"The field is limited to {limit}, so {len(no_place)} who said yes are reserves"
    elif len(no_place) > 1:
        yield f"The field is limited to {limit}, so {say.guests(no_place)} are reserves"
    elif no_place:
        yield f"The field is limited to {limit}, so {say.guests(no_place)} is a reserve"
