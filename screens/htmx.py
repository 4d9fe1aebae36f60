"""The type of a request that has been through django-htmx's middleware."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxHttpRequest(HttpRequest):
    """Annotate a view's request with this, so that mypy knows about `request.htmx`."""

    htmx: HtmxDetails
