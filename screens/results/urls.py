from django.urls import include, path

from screens.results.views import printouts, results

_tournament = [
    path("results", results.page, name="results"),
    path("results.<slug:kind>", results.file, name="results-file"),
    path("results/share", results.share, name="share-results"),
    path("results/correct", results.correct, name="correct-results"),
    path("results/past-night", results.correct_past_night, name="correct-past-night"),
    path("results/mail", results.mail, name="mail-results"),
    path("print/", printouts.index, name="printouts"),
    path("print/<slug:name>", printouts.page, name="printouts"),
]

urlpatterns = [path("t/<slug:code>/", include(_tournament))]
