from django.urls import include, path

from recommend.views import evaluation, for_you

urlpatterns = [
    path("for-you/", for_you.for_you, name="for-you"),
    path("admin/evaluation/", evaluation.evaluation_page, name="evaluation"),
    path("nights/", include("recommend.nights.urls")),
]
