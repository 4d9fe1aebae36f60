from django.urls import URLPattern, URLResolver, include, path, re_path

from floor.views import (
    api,
    conduct,
    console,
    dealer,
    helpdesk,
    histories,
    phones,
    setup,
    tv,
    watching,
)

_console = [
    path("", console.page, name="console"),
    path("settings", setup.settings, name="settings"),
    path("dealing", setup.dealing, name="dealing"),
    path("club", setup.club, name="club"),
    path("chips", setup.chips, name="chips"),
    path("do/<slug:kind>", console.tap),
    path("player/<int:entry>", console.player_sheet),
    path("seating", setup.floor, name="floor-settings"),
    path("swap/<int:entry>", console.swap_sheet),
    path("table/<int:number>", console.table_sheet),
    path("table/<int:number>/<int:seat>", console.table_sheet),
    path("penalty/<int:penalty>", conduct.penalty_sheet),
    path("call/<int:call>", conduct.call_sheet),
    path("conduct", conduct.log, name="conduct"),
    path("link/helper", console.link_sheet, {"screen": "helper"}),
    path("balance", console.balance_sheet),
    path("link/tv", console.link_sheet, {"screen": "tv"}),
    path("link/players", console.link_sheet, {"screen": "players"}),
    path("link/<int:table>", console.link_sheet),
    path("live/<slug:tab>", console.stream, name="console-stream"),
    path("<slug:tab>", console.page, name="console-tab"),
]

_table = [
    path("", dealer.page, name="dealer"),
    path("live", dealer.stream, name="dealer-stream"),
    path("do/<slug:kind>", dealer.tap),
    path("player/<int:entry>", dealer.seat_sheet),
    path("more", dealer.more_sheet),
    path("ruling", dealer.ruling_sheet),
    path("help/<slug:tool>", helpdesk.at_table, name="table-help"),
    path("hands", histories.index, name="hands"),
    path("hands.phhs", histories.export_all, name="export-hands"),
    path("hands/<int:hand>", histories.review, name="hand"),
    path("hands/<int:hand>.phh", histories.export, name="export-hand"),
]

_tournament: list[URLPattern | URLResolver] = [
    path("", phones.page, name="players"),
    path("watch/<slug:tab>", phones.page, name="players-tab"),
    path("live/<slug:tab>", phones.stream, name="players-stream"),
    path("me", phones.names, name="player-names"),
    path("me/<int:player>", phones.card),
    path("call", phones.call, name="player-call"),
    path("live", tv.stream, name="tv-stream"),
    path("scene/<slug:name>", tv.scene),
    path("tv", tv.presence),
    path("results", watching.results, name="results"),
    path("state.json", api.state),
    path("commands/<slug:kind>", api.command),
    # The pages under these two reach their sheets and commands by relative addresses.
    path("console/", include(_console)),
    path("table/<int:number>/", include(_table)),
]

urlpatterns = [
    path("", setup.home, name="home"),
    path("new", setup.new, name="new"),
    path("help/chances.json", helpdesk.chances, name="chances"),
    path("help/<slug:tool>", helpdesk.anywhere, name="help"),
    path("players/<int:player>/penalties", conduct.history, name="penalty-history"),
    path("time", api.time),
    path("watch", watching.find, {"screen": "players"}, name="find"),
    path("tv", watching.find, {"screen": "tv"}, name="find-tv"),
    re_path(r"^[tT][vV]/?$", watching.find, {"screen": "tv"}),
    path("tv/<slug:code>", tv.page, name="tv"),
    path("logo/<slug:digest>.webp", tv.logo, name="logo"),
    path("deal/<slug:secret>", dealer.follow_link, name="dealer-link"),
    path("t/<slug:code>/", include(_tournament)),
]
