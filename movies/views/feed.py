"""The Atom feed of a public member's reviews and diary."""

from datetime import datetime
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from common.http import public_url
from common.languages import in_english
from common.snapshot_reads import as_of_one_moment
from common.text import render_markdown
from movies.models import Review, Viewing
from movies.models.entries import NEWEST_FIRST
from movies.stars import in_words
from social.visibility import member_or_404

ENTRIES = 30
# Feed readers pass on what they fetch, so whoever asks gets what a signed-out visitor may see.
VISITOR = AnonymousUser()


class MemberFeed(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Django would date an empty feed now, which makes it look new at every fetch."""
        return super().latest_post_date() if self.items else self.feed["started"]


@login_not_required
@require_safe
@in_english()
@as_of_one_moment()
def feed(request: HttpRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    if not member.is_public:
        raise Http404
    reviews = Review.objects.visible_to(VISITOR).filter(member=member)
    # A viewing with a review is one entry, not two.
    reviewed = reviews.filter(viewing__isnull=False).values("viewing")
    viewings = Viewing.objects.visible_to(VISITOR).filter(member=member).exclude(pk__in=reviewed)
    entries: list[Review | Viewing] = [
        *reviews.select_related("film", "viewing").order_by(*NEWEST_FIRST)[:ENTRIES],
        *viewings.prefetch_related("film").order_by(*NEWEST_FIRST)[:ENTRIES],
    ]
    atom = MemberFeed(
        title=f"{member} on FilmTrust",
        link=public_url(request, member.get_absolute_url()),
        description=None,
        subtitle="Reviews and diary",
        feed_url=public_url(request, request.path),
        author_name=str(member),
        language="en",
        started=member.joined_at,
    )
    diary_path = reverse("member-diary", args=[member.username])
    for entry in sorted(entries, key=lambda entry: entry.posted_at, reverse=True)[:ENTRIES]:
        link = public_url(request, entry.get_absolute_url())
        if isinstance(entry, Review):
            unique_id, content = link, _review(entry)
        else:  # The id is the one that readers already know, or they would show the entry again.
            unique_id = public_url(request, f"{diary_path}#viewing-{entry.pk}")
            content = _viewing(entry)
        atom.add_item(link=link, unique_id=unique_id, pubdate=entry.posted_at, **content)
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _viewing(viewing: Viewing) -> dict[str, Any]:
    verb = "Rewatched" if viewing.rewatch else "Watched"
    day = viewing.watched_on
    when = f" on {day.day} {day:%B %Y}" if day else ""
    return {
        "title": f"{verb} {viewing.film}{_stars(viewing)}",
        "description": format_html("<p>{} {}{}.</p>", verb, viewing.film, when),
        "updateddate": viewing.posted_at,
    }


def _review(review: Review) -> dict[str, Any]:
    hidden = "<p>This review contains spoilers. Follow the link to read it.</p>"
    return {
        "title": f"Review of {review.film}{_stars(review.viewing)}",
        "description": hidden if review.spoiler else render_markdown(review.text),
        "updateddate": review.edited_at or review.posted_at,
    }


def _stars(viewing: Viewing | None) -> str:
    if viewing and viewing.half_stars and not viewing.only_me:
        return f": {in_words(viewing.half_stars)}"
    return ""
