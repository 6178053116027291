from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from filmtrust.rdf.formats import MEDIA_TYPES
from filmtrust.views import (
    browse,
    browser_cache,
    delete_account,
    delivery,
    demo,
    duplicates,
    errors,
    export,
    film,
    film_list,
    home,
    manifest,
    member_admin,
    merging,
    moderation,
    movielens,
    people,
    profile,
    rdf,
    reporting,
    shelves,
)


class ExtensionConverter(StringConverter):
    regex = "|".join(MEDIA_TYPES)


register_converter(ExtensionConverter, "rdf")

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("", include("social.urls")),
    path("", include("movies.urls")),
    path("", include("recommend.urls")),
    path("", include("clubs.urls")),
    path("", include("connect.urls")),
    path("", home.home, name="home"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("clear-cache/", browser_cache.clear, name="clear-cache"),
    path("export/", export.export, name="export"),
    path("demo/", demo.choose_member, name="demo"),
    path("films/", browse.films, name="films"),
    path("lists/<id:list_id>/", film_list.list_page, name="list"),
    path("members/", people.members, name="members"),
    path("welcome/friends/", people.welcome, name="welcome-friends"),
    path("members/<member:name>/friends/", people.friends, name="member-friends"),
    path("members/<member:name>/trust/", people.trust, name="member-trust"),
    path("members/<member:name>/films/", shelves.shelf, {"kind": "seen"}, "member-films"),
    path(
        "members/<member:name>/watchlist/", shelves.shelf, {"kind": "watchlist"}, "member-watchlist"
    ),
    path(
        "members/<member:name>/favourites/",
        shelves.shelf,
        {"kind": "favourite"},
        "member-favourites",
    ),
    path("members/<member:name>/", rdf.negotiated(profile.profile, rdf.member), name="member"),
    path("films/<id:film_id>/", rdf.negotiated(film.film_page, rdf.film), name="film"),
    path("members/<member:name>/foaf.<rdf:extension>", rdf.member, name="member-rdf"),
    path("films/<id:film_id>/film.<rdf:extension>", rdf.film, name="film-rdf"),
    path("settings/private-foaf.<rdf:extension>", rdf.private, name="private-rdf"),
    path("reviews/<id:review_id>/report/", reporting.report_review, name="report-review"),
    path("comments/<id:comment_id>/report/", reporting.report_comment, name="report-comment"),
    path("messages/<id:message_id>/report/", reporting.report_message, name="report-message"),
    path("members/<member:name>/report/", reporting.report_member, name="report-member"),
    path("films/<id:film_id>/report/", reporting.report_film, name="report-film"),
    path("report/", reporting.report_by_name, name="report-by-name"),
    path("removals/<id:action_id>/", moderation.removal, name="removal"),
    path("settings/delete/", delete_account.delete, name="delete-account"),
    path("admin/", moderation.reports, name="admin-reports"),
    path("admin/reports/<id:report_id>/dismiss/", moderation.dismiss, name="admin-dismiss"),
    path(
        "admin/reviews/<id:review_id>/remove/", moderation.remove_review, name="admin-remove-review"
    ),
    path(
        "admin/comments/<id:comment_id>/remove/",
        moderation.remove_comment,
        name="admin-remove-comment",
    ),
    path(
        "admin/messages/<id:message_id>/remove/",
        moderation.remove_message,
        name="admin-remove-message",
    ),
    path("admin/members/<member:name>/suspend/", member_admin.suspend, name="admin-suspend"),
    path("admin/members/<member:name>/restore/", member_admin.restore, name="admin-restore"),
    path("admin/members/<member:name>/role/", member_admin.role, name="admin-role"),
    path("admin/members/<member:name>/reset/", member_admin.reset_link, name="admin-reset-link"),
    path("admin/movielens/", movielens.movielens, name="admin-movielens"),
    path("admin/movielens/stop/", movielens.stop, name="admin-movielens-stop"),
    path("admin/log/", moderation.log, name="admin-log"),
    path("admin/delivery/", delivery.overview, name="admin-delivery"),
    path("admin/delivery/test-mail/", delivery.test_mail, name="admin-test-mail"),
    path("admin/delivery/retry/", delivery.retry, name="admin-delivery-retry"),
    path("admin/duplicates/", duplicates.likely, name="admin-duplicates"),
    path("admin/films/<id:junk_id>/delete/", duplicates.delete, name="admin-film-delete"),
    path("admin/merge/", merging.choose, name="admin-merge"),
    path("admin/merge/<id:duplicate_id>/", merging.choose, name="admin-merge-from"),
    path(
        "admin/merge/<id:duplicate_id>/into/<id:kept_id>/", merging.merge, name="admin-merge-into"
    ),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
