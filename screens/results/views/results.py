"""The results: their page, their files, correcting them and mailing them."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from common.transactions import writing
from players import entries, penalties, placings
from players.debts import handing_over
from players.models import Edition
from players.money import cash_box
from players.results import night_points, result_corrections, result_versions
from poker.event.offers import Sale
from poker.event.settling import BOX
from poker.refusal import Refusal
from poker.words import ordinal
from records import league_news, results_export, results_mail, results_picture, spreadsheets
from records.importing import past_night_corrections, past_nights
from screens.downloads import csv_file, download
from screens.form_commands import origin_of, run_form
from screens.guards import director_page, floor_role, tournament_page, translated
from screens.links import shareable
from screens.results.forms import CorrectionForm, OutcomeFormSet, PastNightCorrectionForm
from tournaments.commands import journal
from tournaments.models import Tournament

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_UNANSWERED = (
    "Nothing is saved yet. This changes who wins what, so say whether the prizes have been "
    "handed over, and save again."
)


def _edition(request: HttpRequest, tournament: Tournament) -> Edition | None:
    if (number := request.GET.get("version", "")).isdecimal():
        return get_object_or_404(result_versions.of(tournament), number=number[:9])
    return result_versions.of(tournament).filter(current=True).first()


@tournament_page
@translated
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    edition, totals = _edition(request, tournament), entries.totals(tournament)
    lines = results_export.lines(tournament, edition)
    sums = {
        n: sum(abs(getattr(line, n)) for line in lines)  # Points may be negative, and cancel out.
        for n in ("prize", "bounties", "rebuys", "knockouts", "points")
    }
    re_entries = min(totals.sold[Sale.RE_ENTRY], sums["rebuys"])  # A result counts them as rebuys.
    context = {
        "tournament": tournament,
        "runs_the_floor": floor_role(request, tournament),
        "edition": edition,
        "version_query": f"?version={edition.number}" if edition else "",
        "editions": list(result_versions.of(tournament)),
        "totals": totals,
        "lines": lines,
        "sums": sums,
        "rebuys": totals.rebuys if tournament.head_count else sums["rebuys"] - re_entries,
        "re_entries": re_entries,
        "pool": sums["prize"] if edition else totals.pool,
        # On a free league night, the points take the place of the prizes.
        "has_prizes": totals.pool
        or sums["prize"]
        or not sums["points"]
        or any(line.words for line in lines),
        "league_notes": league_news.notes(tournament, edition),
        "guests": night_points.non_scorers(tournament.league_id) if tournament.league_id else (),
        "deals": results_export.deals(tournament, edition),
        "chart": results_export.chart(tournament, lines, timezone.now()),
        "link": shareable(request, reverse("results", args=[tournament.code])),
        "penalties": penalties.log(tournament).prefetch_related("changes"),
    }
    if request.user.is_authenticated and settings.SENDS_MAIL:
        context |= {"sends_mail": True, "unmailed": results_mail.unmailed(tournament).count()}
    return render(request, "results/results.html", context)


@tournament_page
@translated
def share(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    edition = _edition(request, tournament)
    lines = results_export.lines(tournament, edition)
    table = league_news.table_after(tournament, edition)
    picture = results_picture.compose(tournament, edition, lines, table, timezone.now())
    context = {
        "tournament": tournament,
        "version_query": f"?version={edition.number}" if edition else "",
        "picture": picture,
        "description": picture and results_picture.description(picture),
        "file_name": _file_name(tournament, edition, "png"),
        "text": results_export.as_text(tournament, edition, lines, table),
    }
    return render(request, "results/share.html", context)


def _file_name(tournament: Tournament, edition: Edition | None, kind: str) -> str:
    version = f" version {edition.number}" if edition and edition.number > 1 else ""
    return f"{tournament.name} {tournament.day}{version}.{kind}"


@tournament_page
def file(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    edition = _edition(request, tournament)
    if kind == "txt":
        return _text_file(request, tournament, edition)
    lines = results_export.lines(tournament, edition)
    cells = results_export.as_cells(tournament, lines)
    name = _file_name(tournament, edition, kind)
    match kind:
        case "csv":
            return csv_file(request, cells, name)
        case "xlsx":
            return download(spreadsheets.as_xlsx(cells), _XLSX, name)
    raise Http404


@translated
def _text_file(
    request: HttpRequest, tournament: Tournament, edition: Edition | None
) -> HttpResponse:
    lines = results_export.lines(tournament, edition)
    table = league_news.table_after(tournament, edition)
    text = results_export.as_text(tournament, edition, lines, table)
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@director_page
def correct(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    edition = get_object_or_404(result_versions.of(tournament), current=True)
    results = (
        placings.results(tournament).select_related("entry__player").order_by("place", "entry")
    )
    initial = [{"entry": r.entry_id, "place": r.place, "prize": r.prize or None} for r in results]
    form = CorrectionForm(
        request.POST or None,
        {"version": edition.number, "first": request.GET.get("first")},
        {r.entry_id: f"{ordinal(r.place)} {r.entry.name}" for r in results},
    )
    rows = OutcomeFormSet(
        request.POST or None,
        initial=None if request.POST else initial,
        form_kwargs={"style": tournament},
    )
    names = {result.entry_id: result.entry.name for result in results}
    context: dict[str, object] = {"tournament": tournament, "form": form, "rows": rows}
    if form.is_valid() and rows.is_valid():
        typed = form.swapped(
            {row["entry"]: (row["place"], row["prize"] or 0) for row in rows.cleaned_data if row}
        )
        try:
            if _save(request, tournament, form, typed):
                return redirect("results", tournament.code)
        except result_corrections.Question as question:
            context |= {
                "question": question,
                "asked": form.ask(typed, (doubt.entry for doubt in question.doubts)),
                "names": names,
                "recorded_names": {
                    doubt.entry: [names[rival] for rival in doubt.recorded]
                    for doubt in question.doubts
                },
                "places": {entry: place for entry, (place, _) in typed.items()},
            }
    context["is_from_a_list"] = result_versions.written_knockouts(tournament) is not None
    context["unticked_payers"] = {
        "box" if transfer.payer == BOX else "others"
        for transfer in handing_over.in_doubt(tournament)
    }
    by_text = {str(entry): name for entry, name in names.items()}
    context["named"] = [(by_text.get(str(row["entry"].value())), row) for row in rows]
    return render(request, "results/correction.html", context)


def _save(
    request: HttpRequest,
    tournament: Tournament,
    form: CorrectionForm,
    typed: result_versions.Outcomes,
) -> bool:
    arguments = {name: form.cleaned_data[name] for name in ("reason", "version", "figures")}
    arguments |= {"typed": typed, "knockers": form.knockers(typed)}
    with writing():
        try:
            is_unanswered = _hand_over(request, tournament, form)
            before, perform = cash_box.dues(tournament), result_corrections.correct
            run_form(request, tournament, form, "correct_results", perform, **arguments)
            if is_unanswered and cash_box.dues(tournament) != before:
                raise Refusal(_UNANSWERED)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        if form.errors:
            transaction.set_rollback(True)
            return False
    if changes := results_export.changes(tournament):
        advice = "The cash box shows who now has to pay whom."
        messages.success(request, f"{changes} {advice}" if tournament.keeps_cash_box else changes)
    return True


def _hand_over(request: HttpRequest, tournament: Tournament, form: CorrectionForm) -> bool:
    """Record what the winners have had. Return True if that is in doubt and has not been said."""
    answer = form.cleaned_data["handed_over"]
    if answer in ("box", "all"):
        origin = origin_of(request, tournament, f"before {form.command_key}")
        perform = partial(handing_over.hand_over, in_full=answer == "all")
        journal.run(tournament.pk, "hand_over", perform, origin=origin, request=None)
    return not answer and bool(handing_over.in_doubt(tournament))


@director_page
def correct_past_night(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, object] = {"tournament": tournament}
    if result_versions.written_knockouts(tournament) is not None:
        edition = get_object_or_404(result_versions.of(tournament), current=True)
        results = list(edition.results.select_related("entry__player").order_by("place", "entry"))
        form = PastNightCorrectionForm(request.POST or None, tournament, edition.number, results)
        kind, perform = result_versions.REWRITTEN, past_night_corrections.correct
        save = partial(run_form, request, tournament, form, kind, perform)
        try:
            if form.is_valid() and save(**form.arguments):
                return redirect("results", tournament.code)
        except past_nights.Question as question:
            context["question"] = question
        context["form"] = form
    return render(request, "results/past_night.html", context)


@require_POST
@director_page
def mail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not settings.SENDS_MAIL:
        raise Http404
    link = shareable(request, reverse("results", args=[tournament.code]))
    return redirect("job", results_mail.queue(tournament, link).pk)
