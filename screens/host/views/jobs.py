"""The progress page of a background job."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from screens.guards import house_page
from screens.htmx import HtmxHttpRequest
from tournaments.models import Job


@house_page
@login_required
def job(request: HtmxHttpRequest, job: int) -> HttpResponse:
    row = get_object_or_404(Job, pk=job)
    report = sorted(row.report.values(), key=lambda item: item[0])
    context = {"job": row, "report": report, "problems": sum(not ok for ok, *_ in report)}
    return render(request, "host/job.html#progress" if request.htmx else "host/job.html", context)
