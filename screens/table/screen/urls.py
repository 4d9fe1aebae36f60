from django.urls import include, path

from screens.table.screen import pot, views

_screen = [
    path("player/<id:entry>", views.player_sheet, name="table-player-sheet"),
    path("move", views.move_sheet, name="table-move-sheet"),
    path("more", views.more_sheet, name="table-more-sheet"),
    path("pot", pot.sheet, name="table-pot-sheet"),
    path("on", views.presence, name="table-presence"),
]

urlpatterns = [path("t/<slug:code>/table/<id:number>/screen/", include(_screen))]
