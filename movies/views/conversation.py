"""A review's own page, with its likes and comments."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from accounts.models import Member, Viewer
from common.forms import CorrectableForm, TextField, refusals_shown_on
from common.http import form_page, go_back, region_asked, render_form
from common.paging import paginate
from movies.conversation import (
    COMMENT_TEXT,
    add_comment,
    delete_comment,
    like_review,
    unlike_review,
)
from movies.models import Comment
from movies.reviews import REVIEW_IS_GONE
from movies.shown_reviews import shown_reviews

COMMENTS_PER_PAGE = 30


class CommentForm(CorrectableForm):
    text = TextField(COMMENT_TEXT, label=gettext_lazy("Add a comment"), rows=3)


@login_not_required
@require_safe
def review_page(request: HttpRequest, review_id: int) -> HttpResponse:
    return _review_page(request, review_id, CommentForm())


@form_page
def comment(request: MemberRequest, review_id: int) -> HttpResponse:
    if request.method != "POST":
        # A refused comment shows the review at this address, so its Next link leads here.
        return redirect(reverse("review", args=[review_id], query=request.GET))
    form = CommentForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            added = add_comment(request.user, review_id, **form.cleaned_data)
            return _redirect_to(added, request.user)
    if not shown_reviews(request.user).filter(pk=review_id).exists():
        # There is no page left to show the form on. The error page hands the text back.
        raise ValidationError(REVIEW_IS_GONE, code="review_gone")
    return _review_page(request, review_id, form)


@require_safe
def find_comment(request: MemberRequest, comment_id: int) -> HttpResponse:
    """A comment's lasting address: the page that it is on differs by reader, and over time."""
    comments = Comment.objects.visible_with_review_to(request.user)
    return _redirect_to(get_object_or_404(comments, pk=comment_id), request.user)


@form_page
def remove_comment(request: MemberRequest, comment_id: int) -> HttpResponse:
    """Its author may, and so may the author of the review that it is under, even after a block."""
    removable = Q(member=request.user) | Q(review__member=request.user)
    found = get_object_or_404(Comment.objects.select_related("review"), removable, pk=comment_id)
    is_visible = Comment.objects.visible_with_review_to(request.user).filter(pk=found.pk).exists()
    query = {"spoilers": "show"} if found.review.spoiler else {}
    thread = reverse("review", args=[found.review_id], query=query, fragment="comments")
    back = thread if is_visible else reverse("home")
    if request.method == "POST":
        delete_comment(found)
        messages.success(request, _("The comment is deleted."))
        return redirect(back)
    context = {"comment": found, "is_visible": is_visible, "back": back}
    return render(request, "movies/comment_delete.html", context)


@require_POST
def like(request: MemberRequest, review_id: int) -> HttpResponse:
    like_review(request.user, review_id)
    return _after_like(request, review_id)


@require_POST
def unlike(request: MemberRequest, review_id: int) -> HttpResponse:
    unlike_review(request.user, review_id)
    return _after_like(request, review_id)


def _after_like(request: MemberRequest, review_id: int) -> HttpResponse:
    if region_asked(request) == f"likes-{review_id}":
        review = get_object_or_404(shown_reviews(request.user), pk=review_id)
        return render(request, "movies/components/review.html#like", {"review": review})
    return go_back(request, reverse("review", args=[review_id]))


def _redirect_to(comment: Comment, viewer: Member) -> HttpResponse:
    comments = _comments(viewer, comment.review_id)
    page = comments.filter(pk__lt=comment.pk).count() // COMMENTS_PER_PAGE + 1
    query = {"page": str(page)} if page > 1 else {}
    # Whoever has joined the conversation has already asked for the spoiler.
    if comment.review.spoiler and comments.filter(member=viewer).exists():
        query["spoilers"] = "show"
    args = [comment.review_id]
    return redirect(reverse("review", args=args, query=query, fragment=f"c{comment.pk}"))


def _review_page(request: HttpRequest, review_id: int, form: CommentForm) -> HttpResponse:
    review = get_object_or_404(shown_reviews(request.user).select_related("film"), pk=review_id)
    page = paginate(request, _comments(request.user, review_id), COMMENTS_PER_PAGE)
    asked = request.GET.get("spoilers") == "show" or form.is_bound
    revealed = asked or review.member_id == request.user.pk
    context = {"review": review, "page": page, "revealed": revealed}
    return render_form(request, "movies/review.html", form, **context)


def _comments(viewer: Viewer, review_id: int) -> QuerySet[Comment]:
    comments = Comment.objects.visible_to(viewer).filter(review=review_id)
    return comments.select_related("member").order_by("pk")
