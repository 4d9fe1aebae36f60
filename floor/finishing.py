"""Finish a tournament, or reopen one that has finished."""

from django.utils.translation import gettext

from players import entries, placings
from players.guests import guest_messages
from players.results import result_versions
from poker.refusal import Refusal
from tournaments import job_queue
from tournaments.clock_commands import set_anchor
from tournaments.commands.context import Context
from tournaments.models import Tournament


def finish_if_won(context: Context) -> int | None:
    """Finish if one player is left and nobody is deciding on a rebuy. Return the winning entry."""
    tournament = context.tournament
    left = list(entries.live(tournament)[:2])
    if tournament.status != Tournament.Status.RUNNING or len(left) != 1:
        return None
    if placings.undecided(tournament).exists():
        return None
    stop(context)
    return left[0].pk


def stop(context: Context) -> None:
    """Publish the results, queue a backup and mark the tournament as finished."""
    tournament = context.tournament
    if not tournament.head_count:
        result_versions.publish(context, placings.final(tournament))
    guest_messages.of(tournament).delete()  # Nobody would see these names again, to delete them.
    job_queue.queue("backup", {"reason": "tournament", "name": tournament.name})
    tournament.agreed = None
    tournament.status, tournament.finished_at = Tournament.Status.FINISHED, context.now


def reopen(context: Context) -> None:
    """If the tournament has finished, carry on from the moment at which the clock stopped."""
    tournament = context.tournament
    if tournament.status == Tournament.Status.FINISHED:
        if tournament.commands.filter(kind="correct_results").exists():
            raise Refusal(
                gettext("The results have been corrected since. Correct them again instead.")
            )
        since = context.now if tournament.anchor.running else None
        set_anchor(tournament, context.clock._replace(since=since))
        result_versions.withdraw(context)
        tournament.status, tournament.finished_at = Tournament.Status.RUNNING, None
