from django.urls import path

from tournaments.views import editor, guide, signing_in

urlpatterns = [
    path("sign-in", signing_in.sign_in, name="sign-in"),
    path("in/<slug:secret>", signing_in.follow_link, name="sign-in-link"),
    path("sign-out", signing_in.sign_out, name="sign-out"),
    path("account/device", signing_in.add_device, name="add-device"),
    path("directors", signing_in.directors, name="directors"),
    path("account/password", signing_in.password, name="password"),
    path("t/<slug:code>/levels", editor.edit_levels, name="edit-levels"),
    path("t/<slug:code>/levels/import", editor.import_levels, name="import-levels"),
    path("t/<slug:code>/levels.csv", editor.export_levels, name="export-levels"),
    path("t/<slug:code>/rules", editor.edit_rules, name="edit-rules"),
    path("helper/<slug:secret>", signing_in.follow_helper_link, name="helper-link"),
    path("guide", guide.page, name="guide"),
]
