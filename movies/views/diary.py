"""A member's diary and their statistics."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.forms import TextField, cleaned
from common.limits import COSTLY_PAGES
from common.paging import paginate
from common.snapshot_reads import as_of_one_moment
from movies.diary import LATEST_FIRST, TAG
from movies.models import Review, Tag, Viewing
from movies.stats import member_stats, viewings_by_month
from social.visibility import member_or_404

PAGE_SIZE = 30
TAGS_OFFERED = 30


class DiaryFilter(forms.Form):
    year = forms.IntegerField(required=False, min_value=1, max_value=9999)
    tag = TextField(TAG)


@login_not_required
@require_safe
@as_of_one_moment()
def diary(request: HttpRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    chosen = cleaned(DiaryFilter(request.GET))
    shown = viewings = Viewing.objects.visible_to(request.user).filter(member=member)
    if chosen["year"]:
        shown = shown.filter(watched_on__year=chosen["year"])
    if chosen["tag"]:
        shown = shown.filter(tags__name=chosen["tag"])
    shown = shown.order_by(*LATEST_FIRST).prefetch_related(
        "film",
        Prefetch("tags", Tag.objects.order_by("pk"), "tag_list"),
        Prefetch("reviews", Review.objects.visible_to(request.user).only("viewing"), "review_list"),
    )
    tags = Tag.objects.filter(viewing__in=viewings).values("name").annotate(uses=Count("pk"))
    context = {
        "member": member,
        "title": _("%(name)s’s diary") % {"name": member},
        "page": paginate(request, shown, PAGE_SIZE),
        "chosen": chosen,
        "years": sorted({year for year, _month in viewings_by_month(viewings)}, reverse=True),
        "tags": list(tags.order_by("-uses", "name")[:TAGS_OFFERED]),
    }
    return render(request, "movies/diary/diary.html", context)


@login_not_required
@require_safe
def find_viewing(request: HttpRequest, viewing_id: int) -> HttpResponse:
    """A viewing's lasting address. It leads to whichever page of the diary now holds it."""
    visible = Viewing.objects.visible_to(request.user)
    viewing = get_object_or_404(visible.select_related("member"), pk=viewing_id)
    ids = visible.filter(member=viewing.member).order_by(*LATEST_FIRST).values_list("pk", flat=True)
    page = next((n for n, pk in enumerate(ids) if pk == viewing.pk), 0) // PAGE_SIZE + 1
    address = reverse("member-diary", args=[viewing.member.username])
    return redirect(f"{address}{f'?page={page}' if page > 1 else ''}#viewing-{viewing.pk}")


@login_not_required
@require_safe
def stats(request: HttpRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    year = cleaned(DiaryFilter(request.GET))["year"]
    COSTLY_PAGES.enforce(request)
    figures = member_stats(request.user, member, year)
    context = {
        "member": member,
        "title": _("%(name)s’s stats") % {"name": member},
        "year": year,
        "stats": figures,
    }
    return render(request, "movies/stats.html", context)
