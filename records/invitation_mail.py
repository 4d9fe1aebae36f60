"""Mail the invitation to the guests, each only once."""

from functools import partial

from django.core import mail
from django.db.models import QuerySet
from django.utils import timezone

from common import transactions
from players.guests import guest_list
from players.models import Guest
from poker.files.names import one_line
from poker.refusal import Refusal
from records import invitation, mailing
from tournaments import job_queue
from tournaments.models import Job, Tournament
from tournaments.models.jobs import MailArguments


def to_invite(tournament: Tournament) -> QuerySet[Guest]:
    """Somebody who has said no is left out, for as long as that is their answer."""
    return guest_list.of(tournament).exclude(reply=Guest.Reply.NO)


def unmailed(tournament: Tournament) -> QuerySet[Guest]:
    return to_invite(tournament).filter(is_mailed=False).exclude(player__email="").order_by("pk")


def queue(tournament: Tournament, link: str) -> Job:
    """Queue a job to mail the invitation.

    A repeated request gets the earlier job, if that has yet to start or nobody is left to mail.
    """
    with transactions.writing():
        # The lock makes the second of two simultaneous requests see the first one's job.
        if Tournament.objects.select_for_update().get(pk=tournament.pk).finished_at:
            raise Refusal("The tournament is over. Nothing was mailed.")
        earlier = Job.objects.filter(kind="invitation", arguments__tournament=tournament.pk).last()
        left = unmailed(tournament).count()
        if earlier and earlier.status == Job.Status.QUEUED:
            earlier.total = len(earlier.report) + left
            earlier.save(update_fields=["total"])
            return earlier
        if earlier and not left:
            return earlier
        arguments = MailArguments(tournament=tournament.pk, link=link)
        return job_queue.queue("invitation", arguments, total=left)


def send(job: Job, arguments: MailArguments) -> None:
    tournament = Tournament.objects.filter(pk=arguments["tournament"], finished_at=None).first()
    if tournament is None:
        raise Refusal("The tournament is over or has been deleted, so nobody was invited.")
    link = arguments["link"] if tournament.guests_may_reply else ""
    subject = one_line(invitation.subject(tournament))
    body = f"{invitation.as_text(tournament, link)}\n"
    files = []
    if tournament.planned_date:
        calendar = invitation.as_calendar(tournament, link, timezone.now())
        files.append(("invitation.ics", calendar.decode(), "text/calendar"))
    with mailing.connection() as server:
        for guest in unmailed(tournament):
            if job_queue.stopping.is_set():
                return
            row = Guest.objects.filter(pk=guest.pk)
            with transactions.writing():
                is_ours = row.filter(is_mailed=False).update(is_mailed=True)
            if is_ours:
                message = mail.EmailMessage(
                    subject, body, to=[guest.player.email], attachments=files, connection=server
                )
                forget = partial(row.update, is_mailed=False)
                mailing.deliver(job, message, item=guest.pk, name=guest.name, forget=forget)
