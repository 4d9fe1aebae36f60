"""The ASGI application: static files, then the gateway for live streams, then Django."""

import os
from pathlib import Path
from typing import Any, cast

import django_htmx
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStaticASGI

_REQUESTS_AT_ONCE = 16

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shuffleup.settings")
_site = get_wsgi_application()

# These import models, so Django comes first.
from screens.live import request_bodies  # noqa: E402
from screens.live.gateway import Gateway  # noqa: E402

# Django's own ASGI handler starts a thread and a database connection for every request, and
# switches threads twice for each middleware. A fixed pool does neither, and limits the load.
_pool = WSGIMiddleware(cast(Any, request_bodies.from_the_scope(_site)), workers=_REQUESTS_AT_ONCE)
gateway = Gateway(cast(Any, _pool))
application = ServeStaticASGI(gateway, immutable_file_test=lambda path, url: True)
for _folder in (*settings.STATICFILES_DIRS, Path(django_htmx.__file__).with_name("static")):
    application.add_files(_folder, prefix=settings.STATIC_URL)
