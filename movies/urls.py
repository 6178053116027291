from django.urls import path

from movies.views import conversation, marks, reviews

urlpatterns = [
    path("films/<int:film_id>/review/", reviews.write, name="review-write"),
    path("members/<member:name>/reviews/", reviews.by_member, name="member-reviews"),
    path("reviews/<int:review_id>/", conversation.review_page, name="review"),
    path("reviews/<int:review_id>/edit/", reviews.edit, name="review-edit"),
    path("reviews/<int:review_id>/delete/", reviews.delete, name="review-delete"),
    path("reviews/<int:review_id>/like/", conversation.like, name="review-like"),
    path("reviews/<int:review_id>/unlike/", conversation.unlike, name="review-unlike"),
    path("reviews/<int:review_id>/comment/", conversation.comment, name="review-comment"),
    path("comments/<int:comment_id>/delete/", conversation.remove_comment, name="comment-delete"),
    path("films/<int:film_id>/rate/", marks.rate, name="film-rate"),
    path("films/<int:film_id>/rate/clear/", marks.clear_rating, name="film-rate-clear"),
    path("films/<int:film_id>/mark/", marks.mark, name="film-mark"),
]
