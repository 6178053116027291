"""A night's calendar file, and a member's feed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from clubs.calendars import calendar, feed_of, revoke_feed, start_feed
from clubs.models import CalendarFeed
from clubs.views.lookups import night_or_404
from common.http import public_url
from common.limits import COSTLY_PAGES

CALENDAR = "text/calendar; charset=utf-8"


@require_safe
def night_file(request: MemberRequest, token: str) -> HttpResponse:
    night = night_or_404(request.user, token)
    if night.date is None:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="movie-night-{night.date}.ics"'}
    return HttpResponse(calendar([night]), content_type=CALENDAR, headers=headers)


@login_not_required
@require_safe
@cache_control(private=True, no_store=True)
def feed(request: HttpRequest, token: str) -> HttpResponse:
    COSTLY_PAGES.enforce(request)
    feeds = CalendarFeed.objects.filter(member__is_active=True).select_related("member")
    member = get_object_or_404(feeds, token=token).member
    return HttpResponse(feed_of(member), content_type=CALENDAR, headers={"X-Robots-Tag": "noindex"})


@require_safe
def feed_settings(request: MemberRequest) -> HttpResponse:
    own = CalendarFeed.objects.filter(member=request.user).first()
    address = public_url(request, own.get_absolute_url()) if own else ""
    context = {"address": address, "subscription": f"webcal:{address.partition(':')[2]}"}
    return render(request, "clubs/calendar.html", context)


@require_POST
def start(request: MemberRequest) -> HttpResponse:
    start_feed(request.user)
    return redirect("calendar-settings")


@require_POST
def revoke(request: MemberRequest) -> HttpResponse:
    revoke_feed(request.user)
    messages.success(request, _("The old address no longer works."))
    return redirect("calendar-settings")
