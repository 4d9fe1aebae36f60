"""Templates, and playing a night again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from floor import repeating
from floor.planning_forms import TemplateForm
from tournaments import transactions
from tournaments.journal import Origin
from tournaments.models import Template, Tournament, new_secret
from tournaments.pages import director_page


@director_page
def save(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TemplateForm(request.POST or None, initial={"name": tournament.name})
    if form.is_valid():
        repeating.save(
            tournament, form.cleaned_data["name"], whole=form.cleaned_data["what"] == "whole"
        )
        messages.success(request, "The template is saved. Use it from All tournaments")
        return redirect("console-tab", tournament.code, "more")
    context = {"form": form, "tournament": tournament, "title": "Save as a template"}
    return render(request, "setup/form.html", context)


@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    if (gone := request.POST.get("delete", "")).isdecimal():
        with transactions.writing():
            Template.objects.filter(pk=gone[:18]).delete()
        return redirect("templates")
    context = {"templates": Template.objects.all(), "key": new_secret()}
    return render(request, "setup/templates.html", context)


@require_POST
@login_required
def play_again(request: HttpRequest, template: int | None = None) -> HttpResponse:
    """From a template, or else as the latest tournament was."""
    if template:
        source = get_object_or_404(Template, pk=template, is_whole=True)
    else:
        last = get_object_or_404(Tournament, code=request.POST.get("last"))
        source = repeating.like(last)
    origin = Origin(
        f"{request.POST.get('key') or new_secret()} {template}", user_id=request.user.pk
    )
    return redirect("console", repeating.play_again(source, origin).code)
