"""Withdraw a dealer's or the helpers' link, by making a new one. Its streams end with it."""

from common.tokens import new_secret
from poker.refusal import Refusal
from tables import seats
from tournaments.access import roles
from tournaments.context import Context
from tournaments.journal import Details


def renew_dealers(context: Context, *, table: int) -> Details:
    _require_director(context)
    row = seats.find_table(context.tournament, table)
    row.dealer_secret = new_secret()
    row.save(update_fields=["dealer_secret"])
    return {"table": table}


def renew_helpers(context: Context) -> Details:
    _require_director(context)
    context.tournament.helper_secret = new_secret()
    return {}


def _require_director(context: Context) -> None:
    if context.role != roles.DIRECTOR:
        raise Refusal("Only the director can change who has a link.")
