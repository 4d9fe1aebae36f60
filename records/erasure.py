"""Erase a player's personal details, and keep their results."""

import re
from typing import Any

from django.db.models import QuerySet

from players.guests import guest_merges, guest_messages
from players.leagues import special_points
from players.models import Adjustment, Bonus, Edition, GuestMessage, Penalty, PenaltyChange, Player
from poker.files.names import name_key
from records.backups import archive
from tables.models import Note
from tournaments.models import Job, Tournament


def erase(player: Player) -> None:
    """Erase the player's names, address and notes. Call this inside `transactions.writing`.

    The journal and the hands hold only ids, so they need no change.
    """
    names = [player.name, *player.aliases.values_list("name", flat=True)]
    mention = re.compile(
        rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)",
        re.IGNORECASE,
    )
    guest_messages.sent_as(GuestMessage.objects.select_related("guest__player"), names).delete()
    special_points.adjustments_of(player).update(player=player, reason="")
    player.aliases.all().delete()
    player.name = f"Former player {player.pk}"
    player.key, player.email, player.erased = name_key(player.name), "", True
    player.save()
    guest_merges.erase(player)

    nights = Tournament.objects.filter(pk__in=player.entries.values("tournament"))
    Penalty.objects.filter(entry__player=player).update(note="")
    PenaltyChange.objects.filter(penalty__entry__player=player).update(reason="")
    Bonus.objects.filter(entry__player=player).update(reason="")
    texts: list[tuple[QuerySet[Any], str]] = [
        (Penalty.objects.filter(entry__tournament__in=nights), "note"),
        (PenaltyChange.objects.filter(penalty__entry__tournament__in=nights), "reason"),
        (Bonus.objects.filter(entry__tournament__in=nights), "reason"),
        (Note.objects.filter(call__tournament__in=nights), "text"),
        (Edition.objects.filter(tournament__in=nights), "reason"),
        (Adjustment.objects.filter(league__in=nights.values("league")), "reason"),
    ]
    for rows, column in texts:
        for pk, text in list(rows.exclude(**{column: ""}).values_list("pk", column)):
            rows.filter(pk=pk).update(**{column: mention.sub("…", text)})
    nights.update(announcement=None)
    Job.objects.filter(status__in=(Job.Status.DONE, Job.Status.FAILED)).exclude(
        kind__in=("backup", archive.RESTORE)
    ).delete()
