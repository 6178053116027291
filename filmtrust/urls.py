from django.urls import include, path

from filmtrust.demo.views import choose_member
from filmtrust.export.views import export
from filmtrust.rdf import views as rdf
from filmtrust.views import errors, home, notifications, profile
from recommend.views.film import film_page

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("social.urls")),
    path("", include("movies.urls")),
    path("", include("recommend.urls")),
    path("", include("filmtrust.moderation.urls")),
    path("", include("filmtrust.rdf.urls")),
    path("", home.home, name="home"),
    path("export/", export, name="export"),
    path("demo/", choose_member, name="demo"),
    path("notifications/", notifications.notification_list, name="notifications"),
    path("notifications/read/", notifications.mark_read, name="notifications-read"),
    path("members/<member:name>/", rdf.negotiated(profile.profile, rdf.member), name="member"),
    path("films/<id:film_id>/", rdf.negotiated(film_page, rdf.film), name="film"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
