from django.urls import URLPattern, URLResolver, path

from connect.views import api_reference, overview, tokens

urlpatterns: list[URLPattern | URLResolver] = [
    path("settings/connections/", overview.connections, name="connections"),
    path("settings/connections/api/", tokens.tokens, name="api-tokens"),
    path("settings/connections/api/<id:token_id>/revoke/", tokens.revoke, name="api-token-revoke"),
    path("api/v1/", api_reference.root, name="api-root"),
    path("api/v1/docs", api_reference.page, name="api-docs"),
    path("api/v1/openapi.json", api_reference.document, name="api-document"),
]
