"""Paste replies: update the guest list from a chat or a list, after a preview."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.forms.edit_form import KeyedForm
from players.guests.pasted_replies import paste_replies
from poker.refusal import Refusal
from screens.form_commands import origin_of, run_form, to_the_console
from screens.guards import floor_page
from screens.host import name_previews, reply_previews
from screens.host.forms.importing.imports import TickedForm
from screens.host.forms.importing.replies import ReplyFormSet
from screens.host.forms.importing.uploads import UploadForm
from screens.uploads import takes_files
from tournaments.models import Tournament

_PREVIEW = "host/imports/replies_preview.html"


@floor_page
@takes_files
def paste(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if name_previews.is_confirmed(request.POST):
        return _save(request, tournament)
    ticked, origin = TickedForm(request.POST).ids, origin_of(request, tournament, "preview")
    rows_of = partial(reply_previews.rows, tournament, origin, ticked=ticked)
    form = UploadForm(request.POST or None, request.FILES or None)
    context = {"tournament": tournament, "form": KeyedForm(), "ticked": ticked}
    try:
        if "grid" in request.POST:
            preview = name_previews.read_grid(request.POST, rows_of)
            return render(request, _PREVIEW, context | preview)
        if form.is_valid():
            preview = form.read(partial(name_previews.read_file, rows_of=rows_of))
            preview["encoding_menu"] = form.encoding_menu
            return render(request, _PREVIEW, context | preview)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return render(request, "host/imports/replies.html", context | {"form": form})


def _save(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, rows = KeyedForm(request.POST), ReplyFormSet(request.POST)
    if form.is_valid() and rows.is_valid():
        pasted = [row.pasted for row in rows if row.cleaned_data and row.pasted]
        if run_form(request, tournament, form, "paste_replies", paste_replies, rows=pasted):
            return to_the_console(request, tournament, form)
    return render(request, _PREVIEW, {"tournament": tournament, "form": form, "rows": rows})
