"""The console's sheets for finishing on time and for a chip race."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from floor import breaks, chip_races
from floor.planning import finish_time
from players import chip_demand, entries
from poker.event import chips
from poker.refusal import Refusal
from screens.guards import director_page, floor_page
from screens.parts import game_names
from screens.parts.level_lists import schedule_rows
from tables import seats
from tournaments.models import Tournament


@director_page
def finish_by(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Show the sheet or, if the query has a time, only the preview of the new levels."""
    form, now = finish_time.ReplanForm(request.GET), timezone.now()
    if not request.GET:
        outlook = finish_time.outlook(tournament, entries.totals(tournament), now)
        return render(
            request,
            "console/sheets/clock/finish_time.html#sheet",
            {"tournament": tournament, "outlook": outlook},
        )
    try:
        if not form.is_valid():
            raise Refusal("Enter a time, such as 23:00.")
        plan = finish_time.plan(tournament, form.cleaned_data["finish_by"], now)
    except Refusal as refusal:
        return render(request, "parts/replies.html#refusal", {"reason": refusal})
    total = chip_demand.to_cover(tournament, now)
    context = schedule_rows(tournament, plan.schedule, tournament.chips, total) | {
        "tournament": tournament,
        "plan": plan,
        "position": plan.position,
        "last": plan.last,
        "from_here": True,
        "left_out": len(tournament.schedule) - len(plan.schedule),
        "lost_games": game_names.left_out(tournament, plan.schedule, plan.position),
    }
    return render(request, "console/sheets/clock/finish_time.html#preview", context)


@floor_page
def race(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Show the sheet or, if the query has the odd chips, only how many cards to deal."""
    form = chip_races.RaceForm(request.GET.dict() | {"table": number})
    if request.GET:
        try:
            if not form.is_valid():
                raise Refusal(str(next(iter(form.errors.values()))[0]))
            data = form.cleaned_data
            spares = list(chip_races.read_spares(data["spares"]).values())
            result = chips.race(
                spares, old=data["old"], new=data["new"], rescued=data["rescued"] or 0
            )
        except Refusal as refusal:
            return render(request, "parts/replies.html#refusal", {"reason": refusal})
        return render(
            request,
            "console/sheets/clock/chip_race.html#preview",
            {"race": result, "new": data["new"]},
        )
    checklist = breaks.checklist(tournament, entries.totals(tournament), timezone.now())
    if not checklist or not checklist.race:
        raise Http404
    old, new = checklist.race
    seated = seats.occupied(tournament).filter(table__number=number, entry__status="live")
    spare = [
        (seat, seat.entry.stack % new // old) for seat in seated.select_related("entry__player")
    ]
    context = {"tournament": tournament, "table": number, "old": old, "new": new, "spare": spare}
    return render(request, "console/sheets/clock/chip_race.html#sheet", context)
