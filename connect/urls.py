from django.urls import URLPattern, URLResolver, path

from connect.views import overview

urlpatterns: list[URLPattern | URLResolver] = [
    path("settings/connections/", overview.connections, name="connections"),
]
