"""The list of backups, and downloading, uploading and restoring one."""

from datetime import UTC, datetime

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from common import command_line, transactions
from poker.refusal import Refusal
from records.backups import archive, backup_files, contents, live_restore
from screens.guards import house_page
from screens.host.forms.backups import BackupUploadForm, RestoreForm
from screens.uploads import takes_files
from tournaments.access import directors
from tournaments.models import Job


@house_page
@login_required
@takes_files
def backup_list(request: HttpRequest) -> HttpResponse:
    form = BackupUploadForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        upload = form.cleaned_data["backup"]
        try:
            path = live_restore.take_upload(upload.chunks(), called=upload.name)
            return redirect("restore", path.name)
        except Refusal as refusal:
            form.add_error("backup", str(refusal))
    kept = [
        (
            path.name,
            archive.tournament_named(path),
            backup_files.reason_for(path),
            datetime.fromtimestamp(path.stat().st_mtime, UTC),
        )
        for path in backup_files.kept()
    ]
    last = Job.objects.filter(kind="backup").last()
    context = {
        "form": form,
        "kept": kept,
        "folder": backup_files.folder(),
        "failure": last and last.failure,
        "restore": command_line.typed("restore FILE", settings.DATA_DIR),
        "has_a_database_url": command_line.needs_database_url(),
    }
    return render(request, "host/backups.html", context)


@house_page
@login_required
def backup_file(request: HttpRequest, name: str = "") -> HttpResponseBase:
    """Download the named automatic backup, or a new backup if no name is given."""
    if name:
        path = next((path for path in backup_files.kept() if path.name == name), None)
        if path is None:
            raise Http404
        return FileResponse(path.open("rb"), as_attachment=True, filename=f"shuffleup-{name}")
    file = backup_files.for_download()
    return FileResponse(
        file, as_attachment=True, filename=f"shuffleup-{timezone.now():%Y%m%d-%H%M}.zip"
    )


@house_page
@login_required
def restore(request: HttpRequest, name: str) -> HttpResponse:
    """Show what a kept or an uploaded backup holds, and restore it when the director confirms."""
    kept = backup_files.kept()
    path = next((each for each in [*kept, *live_restore.uploads()] if each.name == name), None)
    if path is None:
        messages.info(request, "That backup has been restored already, or is no longer here.")
        return redirect("backups")
    form = RestoreForm(request.POST or None)
    context: dict[str, object] = {"reason": path in kept and backup_files.reason_for(path)}
    try:
        context["held"] = contents.of(path, called=live_restore.CALLED)
        if form.is_valid():
            username = request.user.get_username()
            live_restore.restore(path, shown=form.cleaned_data["last_restored"])
            # The accounts were replaced too, and this director must not be left locked out.
            user = directors.named(username, directors.directors()) or directors.first_director()
            _stay_signed_in(request, user)
            messages.success(
                request,
                "The backup is restored. What was here before is kept in Settings → Backups, "
                "as “Before a restore”.",
            )
            return redirect("home")
    except Refusal as refusal:
        context["refusal"] = refusal
    context["form"] = RestoreForm(initial={"last_restored": archive.last_restore()})
    return render(request, "host/restore.html", context, status=422 if request.POST else 200)


def _stay_signed_in(request: HttpRequest, user: User) -> None:
    """Keep the session's key. After a double click, a new cookie would never reach the browser."""
    request.session[auth.SESSION_KEY] = str(user.pk)
    request.session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    with transactions.writing():
        request.session.save()
