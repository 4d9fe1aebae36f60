"""Mail the results to the players, each only once."""

from smtplib import SMTPException, SMTPServerDisconnected

from django.core import mail
from django.db.models import QuerySet

from floor import reporting
from players import editions, entries
from players.models import Entry, Mailing
from poker.refusal import Refusal
from tournaments import jobs, transactions
from tournaments.models import Job, Tournament


def unmailed(tournament: Tournament) -> QuerySet[Entry]:
    return entries.field(tournament).filter(mailing=None).exclude(player__email="")


def send(job: Job) -> None:
    tournament = Tournament.objects.filter(pk=job.arguments["tournament"]).first()
    if tournament is None:
        raise Refusal("The tournament has been deleted, so there are no results to send.")
    edition = editions.of(tournament).filter(current=True).first()
    if edition is None:
        raise Refusal("The tournament has been reopened, so there are no results to send.")
    text = reporting.as_text(tournament, edition, reporting.lines(tournament, edition))
    body = f"{text}\n\n{job.arguments['link']}\n"
    try:
        with mail.get_connection() as server:
            for entry in unmailed(tournament):
                if jobs.stopping.is_set():
                    return
                message = mail.EmailMessage(
                    f"Results: {tournament.name}", body, to=[entry.player.email], connection=server
                )
                _send_once(job, entry, message)
    except OSError as error:
        raise Refusal(f"The mail server could not be used: {error}") from None


def _send_once(job: Job, entry: Entry, message: mail.EmailMessage) -> None:
    """It is marked first: after a crash, one message short is better than one too many."""
    with transactions.writing():
        mark, is_ours = Mailing.objects.get_or_create(entry=entry)
    if not is_ours:
        return
    try:
        message.send()
    except SMTPServerDisconnected:
        jobs.note(job, entry.pk, ok=False, what=entry.name, outcome="It may not have arrived.")
        raise
    except (SMTPException, ValueError) as error:
        with transactions.writing():
            mark.delete()
        jobs.note(job, entry.pk, ok=False, what=entry.name, outcome=f"Refused: {error}"[:200])
    else:
        jobs.note(job, entry.pk, ok=True, what=entry.name, outcome="Sent.")
