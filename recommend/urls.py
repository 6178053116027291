from django.urls import path

from recommend.views import evaluation, for_you, similar, welcome

urlpatterns = [
    path("for-you/", for_you.for_you, name="for-you"),
    path("for-you/not-for-me/", for_you.dismissed, name="for-you-dismissed"),
    path("for-you/<id:film_id>/answer/", for_you.answer, name="for-you-answer"),
    path("for-you/<id:film_id>/unseen/", for_you.unseen, name="for-you-unseen"),
    path("films/<id:film_id>/similar/", similar.more_like_this, name="film-similar"),
    path("welcome/", welcome.welcome, name="welcome"),
    path("admin/evaluation/report.json", evaluation.download, name="evaluation-download"),
    path("admin/evaluation/", evaluation.evaluation_page, name="evaluation"),
]
