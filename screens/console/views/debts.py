"""The console's sheet for what a player owes, or is owed, from earlier nights."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.debt_commands import why_not_in_cash
from players.debts import open_debts
from screens.guards import floor_page
from tournaments.models import Tournament


@floor_page
def sheet(request: HttpRequest, tournament: Tournament, player: int) -> HttpResponse:
    theirs = [
        debt for debt in open_debts.shown_at(tournament) if player in (debt.payer, debt.payee)
    ]
    context = {
        "tournament": tournament,
        "debts": [
            (debt, why_not_in_cash(tournament, debt), open_debts.where_paid_in(debt))
            for debt in theirs
        ],
    }
    return render(request, "console/sheets/money/debts.html", context)
