from players.models.entries import Bonus, Elimination, Entry, Purchase
from players.models.guests import Guest, GuestMessage
from players.models.leagues import Adjustment, Multiplier, NonScorer
from players.models.money import DebtPayment, OpenDebt, Payment
from players.models.penalties import Penalty, PenaltyChange, Report
from players.models.results import Edition, Mailing, Result
from players.models.roster import Player

__all__ = [
    "Adjustment",
    "Bonus",
    "DebtPayment",
    "Edition",
    "Elimination",
    "Entry",
    "Guest",
    "GuestMessage",
    "Mailing",
    "Multiplier",
    "NonScorer",
    "OpenDebt",
    "Payment",
    "Penalty",
    "PenaltyChange",
    "Player",
    "Purchase",
    "Report",
    "Result",
]
