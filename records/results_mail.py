"""Mail the results to the players, each only once."""

from django.core import mail
from django.db.models import QuerySet
from django.utils.translation import gettext

from common import languages, transactions
from players import entries
from players.models import Entry, Mailing
from players.results import result_versions
from poker.refusal import Refusal
from records import league_news, mailing, results_export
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
    with languages.in_language_of(tournament):
        lines = results_export.lines(tournament, edition)
        table = league_news.table_after(tournament, edition)
        text = results_export.as_text(tournament, edition, lines, table)
        subject = gettext("Results: %(name)s") % {"name": tournament.name}
    body = f"{text}\n\n{arguments['link']}\n"
    with mailing.connection() as server:
        for entry in unmailed(tournament):
            if job_queue.stopping.is_set():
                return
            with transactions.writing():
                record, is_ours = Mailing.objects.get_or_create(entry=entry)
            if is_ours:
                message = mail.EmailMessage(
                    subject, body, to=[entry.player.email], connection=server
                )
                mailing.deliver(job, message, item=entry.pk, name=entry.name, forget=record.delete)
