"""The command that updates the guest list from a pasted chat or list.

Each guest's row remembers what the chat said when it was last pasted. The same message again is old
news, whatever has happened to the guest since.
"""

from collections.abc import Sequence
from typing import NamedTuple

from players import entries, roster
from players.guests import replies
from players.guests.replies import Replies, describe_replies
from players.models import Guest, Player
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, command
from tournaments.models import Command, Tournament


class PastedReply(NamedTuple):
    """A row of the preview, as the host has confirmed it."""

    name: str
    reply: str  # It is empty if nothing is to change.
    answer: str  # what the chat said, for `Guest.pasted_answer`
    key: str  # what the chat called them, for `Guest.pasted_key`
    shown: str | None = None  # the reply that the preview showed, if it showed this person
    email: str = ""


class Paste(Replies):
    pasted: list[tuple[int, str]]  # each guest whose `pasted_answer` changed, and the one before


def identify(tournament: Tournament, names: dict[str, str]) -> dict[str, Player]:
    """Find the players whom a chat means. Both `names` and the result are by `Guest.pasted_key`.

    The host may have given a nickname or a telephone number a name, tonight or on another night.
    """
    named = list(Guest.objects.filter(pasted_key__in=names).select_related("player").order_by("pk"))
    matched = roster.matches(list(names.values()))
    return (
        {guest.pasted_key: guest.player for guest in named if guest.is_listed}
        | {key: matched[name] for key, name in names.items() if name in matched}
        | {g.pasted_key: g.player for g in named if g.tournament_id == tournament.pk}
    )


def replaced_answers(tournament: Tournament) -> set[tuple[int, str]]:
    """Each guest's id with every `pasted_answer` that a later paste has replaced."""
    pastes = tournament.commands.filter(kind="paste_replies")
    return {(guest, answer) for row in pastes for guest, answer in row.details_as(Paste)["pasted"]}


def undo_paste(context: Context, command: Command, details: Paste) -> None:
    replies.undo_replies(context, command, details)
    answers = dict(details["pasted"])
    rows = Guest.objects.filter(pk__in=answers, player__erased=False)
    for guest in rows:
        guest.pasted_answer = answers[guest.pk]
        guest.pasted_key = guest.pasted_key if guest.pasted_answer else ""
    Guest.objects.bulk_update(rows, ["pasted_answer", "pasted_key"], batch_size=200)


@command("paste_replies", form=None, undo=undo_paste, describe=describe_replies, roles=FLOOR)
def paste_replies(context: Context, *, rows: Sequence[PastedReply]) -> Paste:
    """Apply the rows. Somebody who is already here keeps their reply."""
    tournament = context.tournament
    people = roster.match_or_create([row.name for row in rows])
    here = set(entries.field(tournament).values_list("player", flat=True))
    chosen: dict[Guest, PastedReply] = {}
    for guest, row in zip(replies.guests_for(context, people), rows, strict=True):
        if guest in chosen and row.reply and chosen[guest].reply:
            raise Refusal(
                f"{guest.name} has two replies. Leave one out, "
                "or change the name if it is somebody else’s."
            )
        if row.reply or guest not in chosen:
            chosen[guest] = row

    wanted = {g: row.reply for g, row in chosen.items() if row.reply and g.player_id not in here}
    for guest, reply in wanted.items():
        if chosen[guest].shown is not None and guest.reply not in (chosen[guest].shown, reply):
            raise Refusal(
                f"{guest.name}’s reply has changed since this page was shown, so nothing was "
                "saved. Choose No change for them, or paste the replies again."
            )
    changes = {guest: reply for guest, reply in wanted.items() if reply != guest.reply}
    outcome = replies.set_replies(context, changes)
    return {**outcome, "pasted": _remember(tournament, chosen)}


def _remember(tournament: Tournament, chosen: dict[Guest, PastedReply]) -> list[tuple[int, str]]:
    """Store what the chat said, and any address that a player lacks. Return the earlier answers."""
    earlier = [
        (g.pk, g.pasted_answer) for g, row in chosen.items() if g.pasted_answer != row.answer
    ]
    keys = [row.key for row in chosen.values()]
    Guest.objects.filter(tournament=tournament, pasted_key__in=keys).update(pasted_key="")
    for guest, row in chosen.items():
        guest.pasted_answer, guest.pasted_key = row.answer, row.key
        if row.email and guest.is_listed:
            Player.objects.filter(pk=guest.player_id, email="").update(email=row.email)
    Guest.objects.bulk_update(chosen, ["pasted_answer", "pasted_key"], batch_size=200)
    return earlier
