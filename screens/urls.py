"""Every address. Each folder lists its own, and all of them are promised to keep working."""

from django.urls import include, path, register_converter
from django.urls.converters import IntConverter


class _Id(IntConverter):
    regex = "[0-9]{1,18}"  # A longer one would overflow a query on SQLite.


register_converter(_Id, "id")

urlpatterns = [
    path("", include("screens.api.urls")),
    path("", include("screens.phone.urls")),
    path("", include("screens.tv.urls")),
    path("", include("screens.table.urls")),
    path("", include("screens.table.screen.urls")),
    path("", include("screens.help.urls")),
    path("", include("screens.results.urls")),
    path("", include("screens.host.urls")),
    # This comes last, because it takes any other word after "console/" as the name of a tab.
    path("t/<slug:code>/console/", include("screens.console.urls")),
]
