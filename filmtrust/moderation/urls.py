from django.urls import path

from filmtrust.moderation.views import leaving, merging, queue, reporting

urlpatterns = [
    path("reviews/<id:review_id>/report/", reporting.report_review, name="report-review"),
    path("comments/<id:comment_id>/report/", reporting.report_comment, name="report-comment"),
    path("members/<member:name>/report/", reporting.report_member, name="report-member"),
    path("films/<id:film_id>/report/", reporting.report_film, name="report-film"),
    path("settings/delete/", leaving.delete, name="delete-account"),
    path("admin/", queue.reports, name="admin-reports"),
    path("admin/reports/<id:report_id>/dismiss/", queue.dismiss, name="admin-dismiss"),
    path("admin/reviews/<id:review_id>/remove/", queue.remove_review, name="admin-remove-review"),
    path(
        "admin/comments/<id:comment_id>/remove/", queue.remove_comment, name="admin-remove-comment"
    ),
    path("admin/members/<member:name>/suspend/", queue.suspend, name="admin-suspend"),
    path("admin/members/<member:name>/restore/", queue.restore, name="admin-restore"),
    path("admin/merge/", merging.choose, name="admin-merge"),
    path("admin/merge/<id:duplicate_id>/", merging.choose, name="admin-merge-from"),
    path(
        "admin/merge/<id:duplicate_id>/into/<id:kept_id>/", merging.merge, name="admin-merge-into"
    ),
]
