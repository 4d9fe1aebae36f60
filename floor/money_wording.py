"""The sentences of journal rows about payments, prizes and deals."""

from poker.event.deals import TITLES
from poker.words import capitalised, counted, ordinal
from tournaments import money
from tournaments.models import Command

KINDS = ("withdraw", "pay", "pay_all", "owe", "settle", "pay_bubble", "make_deal")


def sentence(command: Command, name: str, other: str) -> str:
    details, tournament = command.details, command.tournament
    amount = money.written(details.get("amount", details.get("refund", 0)), tournament)
    how = "in cash" if details.get("method") == "cash" else "by transfer"
    match command.kind:
        case "withdraw":
            return f"{name} is taken off the list, and refunded {amount}"
        case "pay":
            return f"{name} {'is paid' if details['refund'] else 'pays'} {amount} {how}"
        case "pay_all":
            return f"{amount} is paid {how}, by {counted(details['players'], 'player')}"
        case "owe":
            others = ". Everything else counts as paid" if details["opens_the_box"] else ""
            return f"{name} has {amount} on credit{others}"
        case "settle":
            payer, payee = (f"the {account}" for account in details["accounts"])
            return f"{name or capitalised(payer)} pays {other or payee} {amount}"
        case "pay_bubble":
            return f"{ordinal(details['place'])} place now wins {amount}, off the top"
    left = money.written(details["left"], tournament)
    rest = f"with {left} left to play for" if details["left"] else "and the tournament is over"
    return (
        f"A deal ({TITLES[details['method']]}): {details['players']} players share {amount}, {rest}"
    )
