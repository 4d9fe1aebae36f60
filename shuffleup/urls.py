from django.urls import include, path

from shuffleup.server.health import health

handler400 = "shuffleup.server.middleware.bad_request"

urlpatterns = [
    path("health", health),
    path("", include("screens.urls")),
]
