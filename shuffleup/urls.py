from django.urls import include, path

from shuffleup.health import health

urlpatterns = [
    path("health", health),
    path("", include("tournaments.urls")),
    path("", include("floor.urls")),
]
