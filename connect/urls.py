from django.urls import URLPattern, URLResolver, path

from connect.views import (
    administration,
    api_reference,
    letterboxd,
    media_servers,
    overview,
    radarr,
    tokens,
    webhook,
)

urlpatterns: list[URLPattern | URLResolver] = [
    path("settings/connections/", overview.connections, name="connections"),
    path("settings/connections/api/", tokens.tokens, name="api-tokens"),
    path("settings/connections/api/<id:token_id>/revoke/", tokens.revoke, name="api-token-revoke"),
    path("settings/connections/letterboxd/", letterboxd.letterboxd, name="letterboxd"),
    path("settings/connections/letterboxd/stop/", letterboxd.stop, name="letterboxd-stop"),
    path("settings/connections/servers/", media_servers.media_servers, name="media-servers"),
    path(
        "settings/connections/servers/<id:server_id>/share/",
        media_servers.set_privacy,
        name="media-server-share",
    ),
    path(
        "settings/connections/servers/<id:server_id>/revoke/",
        media_servers.revoke,
        name="media-server-revoke",
    ),
    path("settings/connections/radarr/", radarr.radarr_lists, name="radarr"),
    path("settings/connections/radarr/<id:radarr_id>/revoke/", radarr.revoke, name="radarr-revoke"),
    path("admin/connections/", administration.connections, name="admin-connections"),
    path("plays/<id:play_id>/rate/", media_servers.rate_play, name="play-rate"),
    path("plays/<id:play_id>/dismiss/", media_servers.dismiss_play, name="play-dismiss"),
    path("webhook/<slug:server_secret>", webhook.webhook, name="webhook"),
    path("radarr/<slug:radarr_secret>", radarr.films, name="radarr-films"),
    path("api/v1/", api_reference.root, name="api-root"),
    path("api/v1/docs", api_reference.page, name="api-docs"),
    path("api/v1/openapi.json", api_reference.document, name="api-document"),
]
