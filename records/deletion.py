"""Delete a tournament that was made or imported by mistake. Only a backup can bring it back."""

from django.db.models import Q

from common import transactions
from players.debts import open_debts
from players.models import Adjustment, DebtPayment, Elimination, Entry, Guest, Player
from poker.refusal import Refusal
from poker.words import listed
from records.backups import backup_files
from tables import seats
from tournaments.commands import journal
from tournaments.models import Tournament


def delete(tournament: Tournament) -> str:
    """Save a backup, delete the tournament, and return the backup's file name."""
    if reason := why_not(tournament):
        raise Refusal(reason)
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
        # Deleting a rebuy first would make the bust that it lifted stand beside a later one.
        Elimination.objects.filter(entry__tournament=tournament.pk).delete()
        locked.delete()
        DebtPayment.objects.filter(origin=None, night=None).delete()
        _delete_players_without_entries(players)
    return backup.name


def why_not(tournament: Tournament) -> str:
    """Say why a tournament cannot be deleted yet. Return "" if it can."""
    held = [debt for debt in open_debts.left_by(tournament) if debt.is_held]
    if not held:
        return ""
    amounts = listed(f"{debt.written} for {debt.payee_name}" for debt in held)
    return (
        f"It cannot be deleted yet, because you are holding {amounts} from this night. "
        "In the cash box, hand that over or say that it is the host’s."
    )


def _delete_players_without_entries(players: list[int]) -> None:
    """Delete those of these players who have no entry or invitation left.

    The roster would not list them, so nobody could erase their names and addresses later.
    """
    orphans = Player.objects.filter(pk__in=players, entries=None, invitations=None)
    Adjustment.objects.filter(Q(player__in=orphans) | Q(player__merged_into__in=orphans)).delete()
    Player.objects.filter(merged_into__in=orphans).delete()
    orphans.delete()
