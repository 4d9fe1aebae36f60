from django.urls import path

from screens.api import views

urlpatterns = [
    path("time", views.time, name="time"),
    path("t/<slug:code>/state.json", views.state, name="api-state"),
    path("t/<slug:code>/commands/<slug:kind>", views.command, name="api-command"),
]
