from django.urls import path

from players import views

urlpatterns = [
    path("players", views.index, name="roster"),
    path("players/<int:player>", views.page, name="player"),
]
