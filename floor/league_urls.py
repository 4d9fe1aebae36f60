"""The addresses of leagues' pages."""

from django.urls import path

from floor.views import leagues, seasons

urlpatterns = [
    path("leagues", leagues.index, name="leagues"),
    path("leagues/new", seasons.edit, name="edit-league"),
    path("league/<slug:code>", leagues.standings, name="league"),
    path("league/<slug:code>.csv", leagues.standings_file, name="league-file"),
    path("league/<slug:code>/edit", seasons.edit, name="edit-league"),
    path("league/<slug:code>/next-season", seasons.next_season, name="next-season"),
    path("league/<slug:code>/next-night", seasons.next_night, name="next-night"),
    path("league/<slug:code>/delete", seasons.delete, name="delete-league"),
]
