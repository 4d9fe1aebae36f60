"""The addresses of leagues' pages."""

from django.urls import path

from floor.views import leagues

urlpatterns = [
    path("leagues", leagues.index, name="leagues"),
    path("leagues/new", leagues.edit, name="edit-league"),
    path("league/<slug:code>", leagues.standings, name="league"),
    path("league/<slug:code>.csv", leagues.standings_file, name="league-file"),
    path("league/<slug:code>/edit", leagues.edit, name="edit-league"),
]
