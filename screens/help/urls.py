from django.urls import path

from screens.help.views import calculators, chances, guide

urlpatterns = [
    path("guide", guide.page, name="guide"),
    path("help/chances.json", chances.chances, name="chances"),
    path("help/<slug:tool>", calculators.anywhere, name="help"),
    path(
        "t/<slug:code>/table/<id:number>/help/<slug:tool>", calculators.at_table, name="table-help"
    ),
]
