"""The list of backups, and downloading one."""

from datetime import UTC, datetime

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from common import command_line
from records.backups import archive, backup_files
from screens.guards import house_page
from tournaments.models import Job


@house_page
@login_required
def backup_list(request: HttpRequest) -> HttpResponse:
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
