from django.urls import include, path

from screens import code_entry
from screens.phone import views

_tournament = [
    path("", views.page, name="players"),
    path("watch/<slug:tab>", views.page, name="players-tab"),
    path("live/<slug:tab>", views.stream, name="players-stream"),
    path("me", views.names, name="player-names"),
    path("me/<id:player>", views.card, name="player-card"),
    path("find", views.search, name="player-search"),
    path("prizes", views.prizes, name="all-prizes"),
    path("league", views.league, name="live-standings"),
    path("call", views.call, name="player-call"),
    path("reply", views.reply, name="player-reply"),
    path("reply/<slug:says>", views.reply_sheet, name="player-reply-sheet"),
]

urlpatterns = [
    path("t/<slug:code>/", include(_tournament)),
    path("watch", code_entry.find, {"screen": "players"}, name="find"),
]
