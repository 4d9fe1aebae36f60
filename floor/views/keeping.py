"""Moving in, backups, and the progress of the jobs behind them."""

from datetime import UTC, datetime

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from floor import archive, backups, moving_in
from floor.import_forms import SavesForm
from tournaments import command_line
from tournaments.forms import usual_settings
from tournaments.models import Job, new_secret
from tournaments.uploads import takes_files


@never_cache
@login_required
@takes_files
def move_in(request: HttpRequest) -> HttpResponse:
    initial = usual_settings() | {"league": "named"}
    form = SavesForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        page_key = request.POST.get("key") or new_secret()
        job = moving_in.queue(form.cleaned_data["saves"], form.arguments, page_key=page_key)
        return redirect("job", job.pk)
    return render(request, "setup/move_in.html", {"form": form, "key": new_secret()})


@never_cache
@login_required
def job(request: HttpRequest, job: int) -> HttpResponse:
    row = get_object_or_404(Job, pk=job)
    report = sorted(row.report.values(), key=lambda item: item[0])
    context = {"job": row, "report": report, "problems": sum(not ok for ok, *_ in report)}
    return render(
        request, "setup/job.html" + "#progress" * bool(getattr(request, "htmx", False)), context
    )


@never_cache
@login_required
def backup_list(request: HttpRequest) -> HttpResponse:
    kept = [
        (
            path.name,
            archive.tournament_named(path),
            backups.reason_for(path),
            datetime.fromtimestamp(path.stat().st_mtime, UTC),
        )
        for path in backups.kept()
    ]
    last = Job.objects.filter(kind="backup").last()
    context = {
        "kept": kept,
        "folder": backups.folder(),
        "failure": last and last.failure,
        "restore": command_line.typed("restore FILE", settings.DATA_DIR),
        "has_a_database_url": command_line.needs_database_url(),
    }
    return render(request, "setup/backups.html", context)


@never_cache
@login_required
def backup_file(request: HttpRequest, name: str = "") -> HttpResponseBase:
    """One that has been kept, or else a new one."""
    if name:
        path = next((path for path in backups.kept() if path.name == name), None)
        if path is None:
            raise Http404
        return FileResponse(path.open("rb"), as_attachment=True, filename=f"shuffleup-{name}")
    file = backups.for_download()
    return FileResponse(
        file, as_attachment=True, filename=f"shuffleup-{timezone.now():%Y%m%d-%H%M}.zip"
    )
