from django.urls import path

from notifications import views

urlpatterns = [
    path("notifications/", views.notification_list, name="notifications"),
    path("notifications/read/", views.mark_all_read, name="notifications-read"),
    path("settings/notifications/", views.mail_settings, name="mail-settings"),
    path(
        "unsubscribe/<id:member_id>/<slug:topic>/<slug:token>/",
        views.unsubscribe_page,
        name="unsubscribe",
    ),
]
