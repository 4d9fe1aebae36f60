"""Delete a tournament that was made or imported by mistake. Only a backup can bring it back."""

from django.db.models import Q

from common import transactions
from players.models import Adjustment, Entry, Guest, Player
from poker.refusal import Refusal
from records.backups import backup_files
from tables import seats
from tournaments.commands import journal
from tournaments.models import Tournament


def delete(tournament: Tournament) -> str:
    """Save a backup, delete the tournament, and return the backup's file name."""
    backup = backup_files.keep("deletion", tournament.name)
    with transactions.writing():
        try:
            locked = journal.lock(tournament.pk)
        except Tournament.DoesNotExist:  # A second tap on the button.
            return backup.name
        # If a command came in during the backup, the backup may lack it.
        if locked.sequence != tournament.sequence + 1:
            raise Refusal(
                f"Nothing was deleted: somebody has just used {tournament.name}. "
                "Check that it is the one you mean."
            )
        entered = Entry.objects.filter(tournament=tournament.pk).values_list("player", flat=True)
        invited = Guest.objects.filter(tournament=tournament.pk).values_list("player", flat=True)
        players = list({*entered, *invited})
        for table in seats.tables(tournament):  # PostgreSQL takes 65,535 ids in one statement.
            table.hands.all().delete()
        locked.delete()
        _delete_players_without_entries(players)
    return backup.name


def _delete_players_without_entries(players: list[int]) -> None:
    """Delete those of these players who have no entry or invitation left.

    The roster would not list them, so nobody could erase their names and addresses later.
    """
    orphans = Player.objects.filter(pk__in=players, entries=None, invitations=None)
    Adjustment.objects.filter(Q(player__in=orphans) | Q(player__merged_into__in=orphans)).delete()
    Player.objects.filter(merged_into__in=orphans).delete()
    orphans.delete()
