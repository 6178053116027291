from django.urls import include, path

from filmtrust.views import errors, home, profile

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("social.urls")),
    path("", include("movies.urls")),
    path("", include("recommend.urls")),
    path("", home.home, name="home"),
    path("members/<member:name>/", profile.profile, name="member"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
