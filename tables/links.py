"""A dealer's link admits a browser to one table, until the director renews it."""

from django.contrib.sessions.backends.base import SessionBase

from tables import seats
from tables.models import Table
from tournaments.access import new_secret
from tournaments.journal import Context, Details

_SESSION_KEY = "dealer_secrets"


def admit(session: SessionBase, table: Table) -> None:
    session[_SESSION_KEY] = session.get(_SESSION_KEY, {}) | {str(table.pk): table.dealer_secret}


def is_admitted(session: SessionBase, table: Table) -> bool:
    return bool(session.get(_SESSION_KEY, {}).get(str(table.pk)) == table.dealer_secret)


def renew(context: Context, *, table: int) -> Details:
    row = seats.find_table(context.tournament, table)
    row.dealer_secret = new_secret()
    row.save(update_fields=["dealer_secret"])
    return {"table": table}
