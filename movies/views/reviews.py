"""Writing, editing and listing reviews."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from common.forms import CorrectableForm, TextField, refusals_shown_on
from common.http import form_page, posted, render_form
from common.paging import paginate
from movies.fields import OnlyMeField, SpoilerField, film_is_only_me
from movies.models import Film
from movies.models.entries import NEWEST_FIRST
from movies.privacy import private_film_ids
from movies.reviews import REVIEW_TEXT, delete_review, edit_review, write_review
from movies.shown_reviews import shown_reviews
from social.visibility import member_or_404


class ReviewForm(forms.Form):
    text = TextField(
        REVIEW_TEXT,
        label=gettext_lazy("Your review"),
        rows=10,
        help_text=gettext_lazy(
            "Markdown works: *italics*, **bold**, > quotes and [links](https://…)."
        ),
    )
    spoiler = SpoilerField()
    only_me = OnlyMeField(gettext_lazy("Nobody else sees this review. Your rating stays as it is."))


class NewReviewForm(ReviewForm, CorrectableForm):
    pass


@form_page
def write(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    form = NewReviewForm(posted(request))
    if private_film_ids(request.user, [film.pk]):
        film_is_only_me(form)
    if form.is_valid():
        with refusals_shown_on(form):
            write_review(request.user, film, **form.cleaned_data)
            messages.success(request, _("Your review is saved."))
            return redirect(film)
    return render_form(request, "movies/review_form.html", form, film=film)


@form_page
def edit(request: MemberRequest, review_id: int) -> HttpResponse:
    review = get_object_or_404(request.user.reviews.select_related("film"), pk=review_id)
    saved = model_to_dict(review) | {"only_me": review.only_me_alone}
    form = ReviewForm(posted(request), initial=saved)
    if private_film_ids(request.user, [review.film_id]):
        film_is_only_me(form)
    if form.is_valid():
        with refusals_shown_on(form):
            edit_review(review, **form.cleaned_data)
            return redirect(review)
    return render_form(request, "movies/review_form.html", form, film=review.film, review=review)


@form_page
def delete(request: MemberRequest, review_id: int) -> HttpResponse:
    review = get_object_or_404(request.user.reviews.select_related("film"), pk=review_id)
    if request.method == "POST":
        delete_review(review)
        messages.success(request, _("Your review is deleted."))
        return redirect(review.film)
    return render(request, "movies/review_delete.html", {"review": review})


@login_not_required
@require_safe
def by_member(request: HttpRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    reviews = shown_reviews(request.user).filter(member=member).select_related("film")
    page = paginate(request, reviews.order_by(*NEWEST_FIRST), size=10)
    context = {"member": member, "title": _("%(name)s’s reviews") % {"name": member}, "page": page}
    return render(request, "movies/member_reviews.html", context)
