from django.urls import path

from movies.views import marks

urlpatterns = [
    path("films/<int:film_id>/rate/", marks.rate, name="film-rate"),
    path("films/<int:film_id>/rate/clear/", marks.clear_rating, name="film-rate-clear"),
    path("films/<int:film_id>/mark/", marks.mark, name="film-mark"),
]
