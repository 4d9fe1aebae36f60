"""Replace a dealer's link, or the helpers'. The old link stops working, and its streams close."""

from common.forms.argument_forms import TableForm
from common.tokens import new_secret
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.details import AboutTable, NoDetails
from tournaments.commands.registry import DIRECTOR_ONLY, Clash, Final, command

_WRONG_ROLE = "Only the director can change who has a link."


@command(
    "renew_dealer_link",
    form=TableForm,
    undo=Final("The old link stays dead. Give the dealer the new one."),
    describe="{Table} has a new dealer's link",
    roles=DIRECTOR_ONLY,
    wrong_role=_WRONG_ROLE,
    public=True,
    clashes=(Clash(("renew_dealer_link",), same="table"),),
)
def renew_dealer_link(context: Context, *, table: int) -> AboutTable:
    row = seats.find_table(context.tournament, table)
    row.dealer_secret = new_secret()
    row.save(update_fields=["dealer_secret"])
    return {"table": table}


@command(
    "renew_helper_link",
    undo=Final("The old link stays dead. Give the helper the new one."),
    describe="There is a new helper's link",
    roles=DIRECTOR_ONLY,
    wrong_role=_WRONG_ROLE,
    public=True,
    clashes=(Clash(("renew_helper_link",)),),
)
def renew_helper_link(context: Context) -> NoDetails:
    context.tournament.helper_secret = new_secret()
    return {}
