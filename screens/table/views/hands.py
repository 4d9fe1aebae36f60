"""Review a table's hands step by step, and download them."""

from typing import Any

import tomli_w
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from poker.hand import story
from poker.refusal import Refusal
from screens.parts import felt, verdicts
from screens.table.guards import table_page
from tables.hands import histories, stored_hands
from tables.models import Table
from tournaments.models import Tournament

_HANDS_A_PAGE = 50


@table_page
def index(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    page = Paginator(histories.finished(table), _HANDS_A_PAGE).get_page(request.GET.get("page"))
    names, rows = histories.names(table), []
    for hand in page:
        awards = stored_hands.outcome(hand).awards
        winners = dict.fromkeys(names[hand.entries[i]] for award in awards for i in award.winners)
        rows.append((hand, list(winners), sum(award.amount for award in awards)))
    context = {"tournament": tournament, "table": table, "page": page, "rows": rows}
    return render(request, "table/hands/index.html", context)


@table_page
def review(request: HttpRequest, tournament: Tournament, table: Table, hand: int) -> HttpResponse:
    row = get_object_or_404(histories.finished(table), number=hand)
    outcome, by_entry = stored_hands.outcome(row), histories.names(table)
    names = [by_entry[entry] for entry in row.entries]
    steps = list(story.steps(outcome.story, names, row.setup["stacks"], outcome.board))
    page = Paginator(steps, 1).get_page(request.GET.get("step"))
    step = page[0]
    spots = [
        felt.in_hand(
            felt.Spot(entry, name, seat, 0), player, acting=i == step.actor, out=player.folded
        )
        for i, (entry, name, seat, player) in enumerate(
            zip(row.entries, names, row.seats, step.players, strict=True)
        )
    ]
    context: dict[str, Any] = {
        "tournament": tournament,
        "table": table,
        "row": row,
        "page": page,
        "steps": steps,
        "spots": felt.lay_out(spots, row.positions),
        "uncounted": row.uncounted,
        "board": step.board,
        "pots": [("Pot", step.pot)],
        "results": verdicts.of_outcome(outcome, names),
        "returned": verdicts.uncalled(names, outcome.returned),
    }
    try:
        histories.as_phh(row, by_entry)
    except Refusal as refusal:
        context["no_export"] = refusal
    return render(request, "table/hands/review.html", context)


@table_page
def export(request: HttpRequest, tournament: Tournament, table: Table, hand: int) -> HttpResponse:
    row = get_object_or_404(histories.finished(table), number=hand)
    try:
        text = tomli_w.dumps(histories.as_phh(row, histories.names(table)))
    except Refusal as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=409)
    return _download(text, f"{tournament.code}-table-{table.number}-hand-{hand}.phh")


@table_page
def export_all(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    text = histories.export(table, histories.finished(table).reverse())
    return _download(text, f"{tournament.code}-table-{table.number}.phhs")


def _download(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)
