from django.urls import include, path

from screens.table.views import counting, dealer, hands

_table = [
    path("", dealer.page, name="dealer"),
    path("live", dealer.stream, name="dealer-stream"),
    path("do/<slug:kind>", dealer.tap, name="table-command"),
    path("player/<id:entry>", dealer.seat_sheet, name="dealer-seat-sheet"),
    path("card/<slug:card>", dealer.card_sheet, name="dealer-card-sheet"),
    path("pick-up", counting.pick_up_sheet, name="pick-up-sheet"),
    path("all-in/<id:entry>", counting.all_in_sheet, name="all-in-sheet"),
    path("more", dealer.more_sheet, name="dealer-more-sheet"),
    path("ruling", dealer.ruling_sheet, name="ruling-sheet"),
    path("hands", hands.index, name="hands"),
    path("hands.phhs", hands.export_all, name="export-hands"),
    path("hands/<id:hand>", hands.review, name="hand"),
    path("hands/<id:hand>.phh", hands.export, name="export-hand"),
]

urlpatterns = [
    path("t/<slug:code>/table/<id:number>/", include(_table)),
    path("deal/<slug:secret>", dealer.follow_link, name="dealer-link"),
]
