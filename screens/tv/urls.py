from django.urls import path, re_path

from screens import code_entry
from screens.tv import views

urlpatterns = [
    re_path(r"^[tT][vV]/?$", code_entry.find, {"screen": "tv"}, name="find-tv"),
    path("tv/<slug:code>", views.page, name="tv"),
    path("t/<slug:code>/live", views.stream, name="tv-stream"),
    path("t/<slug:code>/scene/<slug:name>", views.scene, name="tv-scene"),
    path("t/<slug:code>/tv", views.presence, name="tv-presence"),
    path("logo/<slug:digest>.webp", views.logo, name="logo"),
]
