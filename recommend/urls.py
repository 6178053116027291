from django.urls import path

from recommend.views import evaluation, for_you

urlpatterns = [
    path("for-you/", for_you.for_you, name="for-you"),
    path("admin/evaluation/", evaluation.evaluation_page, name="evaluation"),
]
