"""The sentences of journal rows about payments, prizes and deals."""

from collections.abc import Iterator

from common import money
from floor.seat_wording import MOST_NAMED, Names
from poker.event.deals import TITLES
from poker.event.settling import BOX
from poker.words import capitalised, counted, listed, ordinal
from tournaments.models import Command

KINDS = ("withdraw", "pay", "pay_all", "owe", "settle", "pay_bubble", "make_deal")


def sentence(command: Command, name: str, other: str) -> str:
    details, tournament = command.details, command.tournament
    amount = money.written(details.get("amount", 0), tournament)
    how = "in cash" if details.get("method") == "cash" else "by transfer"
    match command.kind:
        case "withdraw":
            return f"{name} is taken off the list{_refunded(command)}"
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


def consequences(command: Command, names: Names) -> Iterator[str]:
    """What else a command of any kind did to somebody's money."""
    details, tournament = command.details, command.tournament
    victims = [entry for entry, *_ in details.get("uncredited", ())]
    if victims[1:]:
        who = (
            f"{len(victims)} players"
            if victims[MOST_NAMED:]
            else listed(map(names.__getitem__, victims))
        )
        yield f"The knockouts of {who} no longer fit the places, so nobody is credited with them"
        yield "Tap each player to say who made it"
    elif victims:
        name = names[victims[0]]
        yield f"The knockout of {name} no longer fits the places, so nobody is credited with it"
        yield f"Tap {name} to say who made it"
    for entry, debt in details.get("now_owing", ()):
        yield f"{names[entry]} now owes {money.written(debt, tournament)}"
    for entry, excess in details.get("over_refunded", ())[:MOST_NAMED]:
        amount = money.written(excess, tournament)
        yield f"{names[entry]} has been refunded {amount} more than is marked as paid"
    if short := details.get("box_short"):
        yield f"That leaves the box {money.written(short, tournament)} short"


def _refunded(command: Command) -> str:
    details, tournament = command.details, command.tournament
    if "owed" not in details:  # Nobody was keeping track of payments.
        return f", and refunded {money.written(details['refund'], tournament)}"
    if details["repaid"]:
        return ", and refunded " + listed(
            f"{money.written(n, tournament)} {'from the box' if account == BOX else 'by transfer'}"
            for account, n in details["repaid"].items()
        )
    if details["owed"] > 0:
        return f", and is owed {money.written(details['owed'], tournament)}"
    return ", with nothing to refund"
