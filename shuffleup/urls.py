from django.urls import include, path

from shuffleup.server.health import health

handler400 = "shuffleup.server.middleware.bad_request"
handler404 = "shuffleup.server.middleware.not_found"

urlpatterns = [
    path("health", health, name="health"),
    path("", include("screens.urls")),
]
