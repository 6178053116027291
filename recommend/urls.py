from django.urls import path

from recommend.views import film

urlpatterns = [
    path("films/<int:film_id>/", film.film_page, name="film"),
]
