"""A response that the browser saves as a file."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: str | bytes, kind: str, name: str) -> HttpResponse:
    safe = re.sub(r'[\\/:*?"<>|]', " ", name)
    disposition = content_disposition_header(as_attachment=True, filename=safe)
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})
