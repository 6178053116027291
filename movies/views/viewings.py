"""The form that logs a viewing, and edits one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from accounts.models import Member
from common.forms import CorrectableForm, TextField, line_field, refusals_shown_on
from common.http import form_page, go_back, posted, render_form
from movies.diary import (
    MAX_TAG_LENGTH,
    MAX_TAGS,
    delete_viewing,
    edit_viewing,
    gave_rating,
    log_viewing,
    today_for,
)
from movies.fields import OnlyMeField, SpoilerField, StarsField, film_is_only_me
from movies.marks import set_mark
from movies.models import Film, Mark, Rating, Viewing
from movies.opinions import day_given
from movies.privacy import private_film_ids
from movies.reviews import REVIEW_TEXT
from movies.stars import as_stars, in_words


class ViewingForm(CorrectableForm):
    watched_on = forms.DateField(
        required=False,
        label=gettext_lazy("Watched on"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={
            "invalid": gettext_lazy("That is not a date. Give one such as 2024-03-31.")
        },
        help_text=gettext_lazy("Clear it if you don’t remember."),
    )
    rewatch = forms.BooleanField(required=False, label=gettext_lazy("I had seen it before"))
    stars = StarsField(label=gettext_lazy("Stars"), required=False)
    tags = line_field(
        MAX_TAGS * (MAX_TAG_LENGTH + 2),
        label=gettext_lazy("Tags"),
        help_text=gettext_lazy("With commas between: cinema, with mum"),
    )
    text = TextField(
        REVIEW_TEXT,
        required=False,
        label=gettext_lazy("Review"),
        help_text=gettext_lazy("Optional. You can use *italics*, **bold** and other Markdown."),
    )
    spoiler = SpoilerField()
    only_me = OnlyMeField(
        gettext_lazy(
            "Nobody else sees this viewing or its review. What you already share of the film stays."
        )
    )

    def explain(self, member: Member, film: Film, viewing: Viewing | None = None) -> None:
        """Says what the stars will do to the rating, and who will see the entry."""
        rating = member.ratings.filter(film=film).first()
        self.fields["stars"].help_text = _what_stars_will_do(member, rating, viewing)
        if private_film_ids(member, [film.pk]):
            film_is_only_me(self)

    def details(self) -> dict[str, Any]:
        """What was typed, under the names that `movies.diary` takes."""
        details = dict(self.cleaned_data)
        details["half_stars"] = details.pop("stars")
        details["tags"] = [details["tags"]]
        return details

    def says_only_seen(self) -> bool:
        names = ("watched_on", "rewatch", "stars", "tags", "text")
        return not any(self.cleaned_data[name] for name in names)


def _what_stars_will_do(member: Member, rating: Rating | None, viewing: Viewing | None) -> str:
    if rating is None:
        return _("They also become your rating of the film.")
    if viewing and gave_rating(member, viewing, rating):
        return _(
            "Your rating came from this viewing. It follows the latest viewing that has stars."
        )
    stars, day = in_words(rating.half_stars), day_given(member, rating)
    if day:
        said = _(
            "You rated it %(stars)s on %(day)s. The stars of a viewing from that day or "
            "later become your rating. An earlier or undated viewing leaves it alone."
        ) % {"stars": stars, "day": date_format(day, "DATE_FORMAT")}
    else:
        said = _(
            "You rated it %(stars)s. The stars of a viewing with a date become your rating."
        ) % {"stars": stars}
    exception = _("An only-me viewing never changes it.")
    return said if rating.only_me else f"{said} {exception}"


def _what_stars_did(member: Member, film: Film, before: int | None, logged: int | None) -> str:
    now = _stars_of(member, film)
    if now and now != before:
        return _("Your rating is now %(stars)s.") % {"stars": in_words(now)}
    return (
        _("Your rating stays at %(stars)s.") % {"stars": in_words(now)}
        if now and logged and logged != now
        else ""
    )


def _stars_of(member: Member, film: Film) -> int | None:
    return member.ratings.filter(film=film).values_list("half_stars", flat=True).first()


@form_page
def log(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    suggested = _suggestions(request.user, film)
    form = ViewingForm(posted(request), initial=suggested)
    form.explain(request.user, film)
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
        set_mark(member, film, Mark.Kind.SEEN, only_me=form.cleaned_data["only_me"])
        outcome = _("%(film)s is marked as seen.") % {"film": film.local_title}
    else:
        before = _stars_of(member, film)
        viewing = log_viewing(member, film, **form.details())
        rating = _what_stars_did(member, film, before, viewing.half_stars)
        logged = _("%(film)s is in your diary.") % {"film": film.local_title}
        outcome = f"{logged} {rating}".strip()
    if member.marks.filter(film=film, kind=Mark.Kind.WATCHLIST).exists():
        outcome += " " + (_("It stays on your watchlist, where others would notice it go."))
    return outcome


@form_page
def edit(request: MemberRequest, viewing_id: int) -> HttpResponse:
    viewing = get_object_or_404(request.user.viewings.select_related("film"), pk=viewing_id)
    review = viewing.reviews.first()
    form = ViewingForm(posted(request), initial=_saved(viewing))
    form.explain(request.user, viewing.film, viewing)
    if review and "text" not in request.POST:
        del form.fields["text"], form.fields["spoiler"]  # It has a page of its own.
    if form.is_valid():
        with refusals_shown_on(form):
            before = _stars_of(request.user, viewing.film)
            edit_viewing(viewing, **form.details())
            logged = viewing.half_stars if "stars" in form.changed_data else None
            rating = _what_stars_did(request.user, viewing.film, before, logged)
            saved = _("Your viewing of %(film)s is saved.") % {"film": viewing.film.local_title}
            messages.success(request, f"{saved} {rating}".strip())
            return go_back(request, reverse("member-diary", args=[request.user.username]))
    context = {"film": viewing.film, "viewing": viewing, "review": review}
    return render_form(request, "movies/diary/log.html", form, **context)


def _saved(viewing: Viewing) -> dict[str, Any]:
    return {
        "watched_on": viewing.watched_on,
        "rewatch": viewing.rewatch,
        "stars": as_stars(viewing.half_stars) if viewing.half_stars else None,
        "tags": ", ".join(viewing.tags.order_by("pk").values_list("name", flat=True)),
        "only_me": viewing.only_me_alone,
    }


@require_POST
def delete(request: MemberRequest, viewing_id: int) -> HttpResponse:
    viewing = get_object_or_404(request.user.viewings, pk=viewing_id)
    delete_viewing(viewing)
    messages.success(
        request, _("That viewing of %(film)s is deleted.") % {"film": viewing.film.local_title}
    )
    return redirect("member-diary", request.user.username)
