"""The form that logs a viewing, and edits one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from accounts.models import Member
from common.forms import KeyedForm, TextField, line_field, refusals_shown_on
from common.http import form_page, go_back, posted, render_form
from movies.diary import (
    MAX_TAG_LENGTH,
    MAX_TAGS,
    delete_viewing,
    edit_viewing,
    log_viewing,
    today_for,
)
from movies.fields import OnlyMeField, SpoilerField, StarsField
from movies.marks import set_mark
from movies.models import Film, Mark, Viewing
from movies.reviews import REVIEW_TEXT
from movies.stars import as_stars


class ViewingForm(KeyedForm):
    watched_on = forms.DateField(
        required=False,
        label="Watched on",
        widget=forms.DateInput({"type": "date"}),
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "That is not a date. Give one such as 2024-03-31."},
        help_text="Clear it if you don’t remember.",
    )
    rewatch = forms.BooleanField(required=False, label="I had seen it before")
    stars = StarsField(required=False)
    tags = line_field(
        MAX_TAGS * (MAX_TAG_LENGTH + 2), help_text="With commas between: cinema, with mum"
    )
    text = TextField(
        REVIEW_TEXT,
        required=False,
        label="Review",
        help_text="Optional. You can use *italics*, **bold** and other Markdown.",
    )
    spoiler = SpoilerField()
    only_me = OnlyMeField()

    def details(self) -> dict[str, Any]:
        """What was typed, under the names that `movies.diary` takes."""
        details = dict(self.cleaned_data)
        details["half_stars"] = details.pop("stars")
        details["tags"] = details["tags"].split(",")
        return details

    def says_only_seen(self) -> bool:
        names = ("watched_on", "rewatch", "stars", "tags", "text")
        return not any(self.cleaned_data[name] for name in names)


@form_page
def log(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film, pk=film_id)
    suggested = _suggestions(request.user, film)
    form = ViewingForm(posted(request), initial=suggested)
    if form.is_valid():
        with refusals_shown_on(form):
            messages.success(request, _record(request, film, form))
            return redirect(film)
    return render_form(request, "movies/diary/log.html", form, film=film)


def _suggestions(member: Member, film: Film) -> dict[str, Any]:
    """Drawn from shared entries alone, so that accepting them gives nothing private away."""
    rating = member.ratings.filter(film=film, only_me=False).first()
    return {
        "watched_on": today_for(member),
        "rewatch": member.viewings.filter(film=film, only_me=False).exists(),
        "stars": as_stars(rating.half_stars) if rating else None,
    }


def _record(request: MemberRequest, film: Film, form: ViewingForm) -> str:
    member = request.user
    if form.says_only_seen():
        set_mark(member, film, Mark.Kind.SEEN, only_me=form.cleaned_data["only_me"] or None)
        outcome = f"{film.title} is marked as seen."
    else:
        log_viewing(member, film, **form.details())
        outcome = f"{film.title} is in your diary."
    if member.marks.filter(film=film, kind=Mark.Kind.WATCHLIST).exists():
        outcome += " It stays on your watchlist, where others would notice it go."
    return outcome


@form_page
def edit(request: MemberRequest, viewing_id: int) -> HttpResponse:
    viewing = get_object_or_404(request.user.viewings.select_related("film"), pk=viewing_id)
    review = viewing.reviews.first()
    form = ViewingForm(posted(request), initial=_saved(viewing))
    if review and "text" not in request.POST:
        del form.fields["text"], form.fields["spoiler"]  # It has a page of its own.
    if form.is_valid():
        with refusals_shown_on(form):
            edit_viewing(viewing, **form.details())
            messages.success(request, f"Your viewing of {viewing.film.title} is saved.")
            return go_back(request, reverse("member-diary", args=[request.user.username]))
    context = {"film": viewing.film, "viewing": viewing, "review": review}
    return render_form(request, "movies/diary/log.html", form, **context)


def _saved(viewing: Viewing) -> dict[str, Any]:
    return {
        "watched_on": viewing.watched_on,
        "rewatch": viewing.rewatch,
        "stars": as_stars(viewing.half_stars) if viewing.half_stars else None,
        "tags": ", ".join(viewing.tags.order_by("pk").values_list("name", flat=True)),
        "only_me": viewing.only_me,
    }


@require_POST
def delete(request: MemberRequest, viewing_id: int) -> HttpResponse:
    viewing = get_object_or_404(request.user.viewings, pk=viewing_id)
    delete_viewing(viewing)
    messages.success(request, f"That viewing of {viewing.film.title} is deleted.")
    return redirect("member-diary", request.user.username)
