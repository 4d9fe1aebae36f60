"""The editor of a tournament's house rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from screens.form_commands import run_form
from screens.guards import director_page
from screens.host.forms.house import SharedForm
from screens.host.forms.rules import rule_formset
from tournaments import house, rulebook
from tournaments.models import Tournament


@director_page
def edit_rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SharedForm(request.POST or None, tournament, ["rules"])
    formset = rule_formset(request.POST or None, rulebook.rows(tournament), form)
    if form.is_valid() and formset.is_valid():
        rules, perform = formset.merged(), house.sharing(rulebook.edit, *form.shared)
        if not form.errors and run_form(
            request, tournament, form, "edit_rules", perform, rules=rules
        ):
            messages.success(request, form.saved("The rules are saved"))
            return redirect("console-tab", tournament.code, "more")
    context = {"tournament": tournament, "form": form, "formset": formset}
    return render(request, "host/settings/rules.html", context)
