"""Send a job's mail, one person at a time, and report on each in words."""

import contextlib
import ssl
from collections.abc import Callable, Iterator
from smtplib import (
    SMTPException,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPServerDisconnected,
)

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend

from common import transactions
from poker.files.names import one_line
from poker.refusal import Refusal
from tournaments import job_queue
from tournaments.models import Job


@contextlib.contextmanager
def connection() -> Iterator[BaseEmailBackend]:
    try:
        with mail.get_connection() as server:
            yield server
    except OSError as error:
        raise Refusal(f"The mail server could not be used: {_cause(error)}") from None


def deliver(
    job: Job, message: mail.EmailMessage, *, item: int, name: str, forget: Callable[[], object]
) -> None:
    """Send a message that is already recorded as sent, so a crash may lose it but never repeats it.

    `forget` removes that record if the message is refused.
    """
    try:
        message.send()
    except SMTPServerDisconnected:
        job_queue.note(job, item, ok=False, what=name, outcome="It may not have arrived.")
        raise
    except (SMTPException, ValueError) as error:
        with transactions.writing():
            forget()
        outcome = f"Refused for {message.to[0]}: {_cause(error)}"
        job_queue.note(job, item, ok=False, what=name, outcome=outcome)
    else:
        job_queue.note(job, item, ok=True, what=name, outcome="Sent.")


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
