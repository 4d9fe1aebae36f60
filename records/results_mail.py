"""Mail the results to the players, each only once."""

import ssl
from smtplib import (
    SMTPException,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPServerDisconnected,
)

from django.core import mail
from django.db.models import QuerySet

from common import transactions
from players import entries
from players.models import Entry, Mailing
from players.results import result_versions
from poker.files.names import one_line
from poker.refusal import Refusal
from records import results_export
from tournaments import job_queue
from tournaments.models import Job, Tournament
from tournaments.models.jobs import MailArguments


def unmailed(tournament: Tournament) -> QuerySet[Entry]:
    return entries.field(tournament).filter(mailing=None).exclude(player__email="")


def queue(tournament: Tournament, link: str) -> Job:
    """Queue a job to mail the results.

    A repeated request gets the earlier job, unless that is over and somebody is left to mail.
    """
    with transactions.writing():
        # The lock makes the second of two simultaneous requests see the first one's job.
        if not Tournament.objects.select_for_update().get(pk=tournament.pk).finished_at:
            raise Refusal("The tournament is not over, or has been reopened. Nothing was mailed.")
        earlier = Job.objects.filter(kind="mail", arguments__tournament=tournament.pk).last()
        left = unmailed(tournament).count()
        if earlier and not (earlier.is_over and left):
            return earlier
        return job_queue.queue("mail", {"tournament": tournament.pk, "link": link}, total=left)


def send(job: Job, arguments: MailArguments) -> None:
    tournament = Tournament.objects.filter(pk=arguments["tournament"]).first()
    if tournament is None:
        raise Refusal("The tournament has been deleted, so there are no results to send.")
    edition = result_versions.of(tournament).filter(current=True).first()
    if edition is None:
        raise Refusal("The tournament has been reopened, so there are no results to send.")
    text = results_export.as_text(tournament, edition, results_export.lines(tournament, edition))
    body = f"{text}\n\n{arguments['link']}\n"
    try:
        with mail.get_connection() as server:
            for entry in unmailed(tournament):
                if job_queue.stopping.is_set():
                    return
                message = mail.EmailMessage(
                    f"Results: {tournament.name}", body, to=[entry.player.email], connection=server
                )
                _send_once(job, entry, message)
    except OSError as error:
        raise Refusal(f"The mail server could not be used: {_cause(error)}") from None


def _send_once(job: Job, entry: Entry, message: mail.EmailMessage) -> None:
    """Record the mailing and then send it, so a crash may lose a message but never repeats one."""
    with transactions.writing():
        mailing, created = Mailing.objects.get_or_create(entry=entry)
    if not created:
        return
    try:
        message.send()
    except SMTPServerDisconnected:
        job_queue.note(job, entry.pk, ok=False, what=entry.name, outcome="It may not have arrived.")
        raise
    except (SMTPException, ValueError) as error:
        with transactions.writing():
            mailing.delete()
        outcome = f"Refused for {entry.player.email}: {_cause(error)}"
        job_queue.note(job, entry.pk, ok=False, what=entry.name, outcome=outcome)
    else:
        job_queue.note(job, entry.pk, ok=True, what=entry.name, outcome="Sent.")


def _cause(error: Exception) -> str:
    """Describe the error, in the mail server's own words if it gave any."""
    match error:
        case SMTPRecipientsRefused():
            return _reply(*next(iter(error.recipients.values())))
        case SMTPResponseException():
            return _reply(error.smtp_code, error.smtp_error)
        case ssl.SSLError():
            return "a secure connection to it failed. Check its certificate and SHUFFLEUP_MAIL_URL."
        case OSError():
            return f"{(error.strerror or str(error)).rstrip('.')}."
    return "that address, or the sender's, is not one that mail can carry."


def _reply(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return f"{one_line(text[:150]).rstrip('.')} (code {code})."
