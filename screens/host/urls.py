from django.urls import include, path

from screens.host.views import (
    api_tokens,
    backups,
    connecting,
    designer,
    formats,
    home,
    house,
    imports,
    invitations,
    jobs,
    levels,
    past_nights,
    replies,
    roster,
    rules,
    settings,
    signing_in,
)
from screens.host.views.leagues import finals, season_records, seasons, special_points, standings

_tournament = [
    path("console/settings", settings.settings, name="settings"),
    path("console/plan", settings.planned_night, name="planned-night"),
    path("console/invitation", invitations.page, name="invitation"),
    path("console/invitation.ics", invitations.calendar_file, name="invitation-file"),
    path("console/invitation/mail", invitations.mail, name="mail-invitation"),
    path("console/dealing", settings.dealing, name="dealing"),
    path("console/seating", settings.seating, name="seating-settings"),
    path("console/club", settings.club, name="club"),
    path("console/chips", settings.chips, name="chips"),
    path("console/terms", settings.money, name="money-settings"),
    path("console/prizes", settings.prizes, name="prizes"),
    path("console/delete", settings.delete, name="delete-tournament"),
    path("console/design", designer.designer, name="design"),
    path("console/template", formats.save, name="save-template"),
    path("console/roster", imports.import_players, name="import-roster"),
    path("console/replies", replies.paste, name="paste-replies"),
    path("levels", levels.edit_levels, name="edit-levels"),
    path("levels.csv", levels.export_levels, name="export-levels"),
    path("levels/import", levels.import_levels, name="import-levels"),
    path("levels/outlook", designer.check_levels, name="check-levels"),
    path("rules", rules.edit_rules, name="edit-rules"),
]

_signing_in = [
    path("sign-in", signing_in.sign_in, name="sign-in"),
    path("sign-out", signing_in.sign_out, name="sign-out"),
    path("in/<slug:secret>", signing_in.follow_link, name="sign-in-link"),
    path("helper/<slug:secret>", signing_in.follow_helper_link, name="helper-link"),
    path("account/device", signing_in.add_device, name="add-device"),
    path("account/password", signing_in.password, name="password"),
    path("directors", signing_in.director_list, name="directors"),
]

_leagues = [
    path("leagues", standings.index, name="leagues"),
    path("leagues/new", seasons.edit, name="edit-league"),
    path("leagues/preview", seasons.preview, name="points-preview"),
    path("league/<slug:code>", standings.standings, name="league"),
    path("league/<slug:code>.csv", standings.standings_file, name="league-file"),
    path("league/<slug:code>.html", season_records.file, name="season-file"),
    path(
        "league/<slug:code>/players/<id:member>", season_records.player_page, name="league-player"
    ),
    path("league/<slug:code>/edit", seasons.edit, name="edit-league"),
    path("league/<slug:code>/adjustments", special_points.page, name="special-points"),
    path("league/<slug:code>/final", finals.page, name="final"),
    path("league/<slug:code>/next-season", seasons.next_season, name="next-season"),
    path("league/<slug:code>/next-night", seasons.next_night, name="next-night"),
    path("league/<slug:code>/delete", seasons.delete, name="delete-league"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new", home.new, name="new"),
    path("settings", house.settings, name="house"),
    path("settings/zone", house.zone_offer, name="zone-offer"),
    path("again", formats.play_again, name="play-again"),
    path("again/<id:template>", formats.play_again, name="play-again"),
    path("templates", formats.index, name="templates"),
    path("players", roster.index, name="roster"),
    path("players/<id:player>", roster.page, name="player"),
    path("players/<id:player>/penalties", roster.history, name="penalty-history"),
    path("move-in", past_nights.import_results, name="tdt-import"),
    path("jobs/<id:job>", jobs.job, name="job"),
    path("backups", backups.backup_list, name="backups"),
    path("backups/new", backups.backup_file, name="backup"),
    path("backups/kept/<str:name>", backups.backup_file, name="backup"),
    path("backups/restore/<str:name>", backups.restore, name="restore"),
    path("settings/tokens", api_tokens.page, name="api-tokens"),
    path("connect", connecting.page, name="connect"),
    path("t/<slug:code>/", include(_tournament)),
    *_signing_in,
    *_leagues,
]
