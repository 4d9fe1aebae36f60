"""Saving and listing templates, and creating a tournament from a template or an earlier night."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from common import money, transactions
from common.tokens import new_secret
from floor import tonight
from floor.planning import formats, plan_remarks
from screens.guards import director_page, house_page
from screens.host.forms.formats import TemplateForm, version
from tournaments import house
from tournaments.commands.journal import Origin
from tournaments.models import League, Template, Tournament


@director_page
def save(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TemplateForm(request.POST or None, tournament)
    if form.is_valid():
        formats.save(tournament, form.cleaned_data["name"], **form.choices)
        messages.success(request, "The template is saved. Use it from All tournaments")
        if form.choices["whole"]:
            for remark in plan_remarks.about(tournament, as_played=form.choices["as_played"]):
                messages.info(request, remark)
        return redirect("console-tab", tournament.code, "more")
    context = {"form": form, "tournament": tournament, "title": "Save as a template"}
    return render(request, "host/formats/save.html", context)


@house_page
@login_required
def index(request: HttpRequest) -> HttpResponse:
    if (template_id := request.POST.get("delete", "")).isdecimal():
        with transactions.writing():
            for template in Template.objects.filter(pk=template_id[:18]):
                if request.POST.get(f"version-{template.pk}") in (None, version(template)):
                    template.delete()
                else:
                    kept = f"Nothing was deleted: “{template.name}” has just been saved again."
                    messages.warning(request, kept)
        return redirect("templates")
    templates = [(template, version(template)) for template in Template.objects.all()]
    context = {"templates": templates, "key": new_secret(), "newest": formats.newest()}
    return render(request, "host/formats/index.html", context)


@house_page
@require_POST
@login_required
def play_again(request: HttpRequest, template: int | None = None) -> HttpResponse:
    """Create a tournament from a template, or else from an earlier tournament's plan."""
    code = "".join(filter(str.isalnum, request.POST.get("last", "")))
    if template:
        source = get_object_or_404(Template, pk=template, is_whole=True)
    else:
        source = formats.template_from(get_object_or_404(Tournament, code=code))
    key = f"{request.POST.get('key') or new_secret()} {template or code}"
    with transactions.writing():
        house.locked()  # The lock makes simultaneous requests run one after the other.
        if made := _created_since(request.POST.get("newest", ""), source):
            messages.info(request, f"{made.name} had just been created, and this is it")
            return redirect("console", made.code)
        return start_from_template(request, source, Origin(key, user_id=request.user.pk))


def _created_since(newest: str, source: Template) -> Tournament | None:
    """Return an unfinished tournament of the same name, created since the page was rendered.

    `newest` is the id of the latest tournament at that time. A night for a later day is another.
    """
    if not newest.isdecimal():
        return None
    later = Tournament.objects.filter(pk__gt=newest[:18], finished_at=None)
    alike = later.filter(name=source.content["settings"]["name"]).order_by("pk")
    return next((night for night in alike if not tonight.is_later(night, timezone.now())), None)


def start_from_template(
    request: HttpRequest, source: Template, origin: Origin, league: League | None = None
) -> HttpResponse:
    """Create the tournament. If its currency is not the house's, first ask which to use.

    The answer is posted to the same address.
    """
    home, planned = house.current(), source.content["settings"]
    if planned["currency"] != home.currency:
        versions = [each for each in (formats.in_currency(source, home.currency), source) if each]
        by_currency = {each.content["settings"]["currency"]: each for each in versions}
        if request.POST.get("currency") not in by_currency:
            buy_ins = {
                code: money.written(
                    each.content["settings"]["buy_in"], money.Currency(code, home.locale)
                )
                for code, each in by_currency.items()
            }
            sent = request.POST.dict()
            context = {"source": source, "house": home, "buy_ins": buy_ins, "sent": sent}
            return render(request, "host/formats/currency.html", context)
        source = by_currency[request.POST["currency"]]
    tournament = formats.play_again(source, origin, league)
    for remark in plan_remarks.on_repeating(source, tournament):
        messages.info(request, remark)
    if (occasion := source.content.get("occasion")) and occasion["had_a_date"]:
        messages.info(request, f"{tournament.name} is created, with no date or guests yet")
        return redirect("planned-night", tournament.code)
    return redirect("console", tournament.code)
