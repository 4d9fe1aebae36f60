"""Work out a short list of who pays whom from what each party is owed."""

from collections.abc import Mapping
from typing import NamedTuple

Party = int | str  # a player, or one of these two
BOX, HOST = "box", "host"


class Transfer(NamedTuple):
    payer: Party
    payee: Party
    amount: int


def settle(owed: Mapping[Party, int]) -> list[Transfer]:
    """List the transfers that settle these balances, which must add up to zero.

    Each transfer settles at least one party in full, so there are fewer transfers than parties.
    """
    if sum(owed.values()):
        raise ValueError("the books do not balance")
    debts = {party: -amount for party, amount in owed.items() if amount < 0}
    credits = {party: amount for party, amount in owed.items() if amount > 0}
    transfers = []
    while debts:
        # Prefer a debt that exactly equals a credit, since that settles two parties at once.
        by_amount = {amount: party for party, amount in credits.items()}
        matched = next((party for party, debt in debts.items() if debt in by_amount), None)
        payer = max(debts, key=debts.__getitem__) if matched is None else matched
        payee = by_amount.get(debts[payer], by_amount[max(by_amount)])
        transfers.append(Transfer(payer, payee, min(debts[payer], credits[payee])))
        for side, party in ((debts, payer), (credits, payee)):
            side[party] -= transfers[-1].amount
            if not side[party]:
                del side[party]
    return sorted(transfers, key=lambda transfer: transfer.payer == BOX)
