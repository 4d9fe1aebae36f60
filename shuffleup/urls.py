from django.urls import include, path

from shuffleup.health import health

handler400 = "shuffleup.middleware.bad_request"

urlpatterns = [
    path("health", health),
    path("", include("tournaments.urls")),
    path("", include("floor.urls")),
]
