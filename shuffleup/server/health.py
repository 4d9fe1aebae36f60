"""The health check, for a proxy or a monitor."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache

from tournaments.models import Tournament


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Report on the database and the broker. Play needs no broker, so its outage is not a 503."""
    try:
        Tournament.objects.exists()
        database = "ok"
    except Error:
        database = "down"
    broker = "none"
    if settings.CELERY_BROKER_URL:  # A laptop never loads Celery.
        broker = "ok" if import_string("shuffleup.celery.broker_answers")() else "down"
    return JsonResponse(
        {"database": database, "broker": broker}, status=200 if database == "ok" else 503
    )
