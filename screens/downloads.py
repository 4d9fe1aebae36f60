"""A response that the browser saves as a file."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from records import spreadsheets

CSV = "text/csv; charset=utf-8"


def download(content: str | bytes, kind: str, name: str) -> HttpResponse:
    safe = re.sub(r'[\\/:*?"<>|]', " ", name)
    disposition = content_disposition_header(as_attachment=True, filename=safe)
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})


def is_for_excel(request: HttpRequest) -> bool:
    """Whether a CSV file is wanted in the way of writing that is in force."""
    return request.GET.get("for") == "excel"


def csv_file(request: HttpRequest, cells: spreadsheets.Rows, name: str) -> HttpResponse:
    write = spreadsheets.as_local_csv if is_for_excel(request) else spreadsheets.as_csv
    return download(write(cells), CSV, name)
