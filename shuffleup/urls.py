from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.urls")),
    path("", include("floor.urls")),
]
