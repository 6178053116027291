"""A night's discussion."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.models import Night, Post
from clubs.nights.discussion import add_post, delete_post
from clubs.nights.forms import PostForm
from clubs.nights.guests import if_visible
from clubs.permissions import runs
from clubs.views.lookups import own_night_or_404
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form
from common.paging import paginate

ON_THE_NIGHTS_PAGE = 30
PER_PAGE = 100


def latest_posts(viewer: Member, night: Night) -> dict[str, Any]:
    newest = list(_posts(viewer, night).reverse()[: ON_THE_NIGHTS_PAGE + 1])
    return {
        "posts": _with_addressees(viewer, newest[:ON_THE_NIGHTS_PAGE][::-1]),
        "has_earlier_posts": len(newest) > ON_THE_NIGHTS_PAGE,
    }


@form_page
def discussion(request: MemberRequest, token: str, post_id: int | None = None) -> HttpResponse:
    """All of it, or one post with its answers. The form adds to what is shown."""
    viewer = request.user
    night = own_night_or_404(viewer, token)
    posts = _posts(viewer, night)
    subject = get_object_or_404(posts, pk=post_id) if post_id else None
    form = PostForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            post = add_post(viewer, night, reply_to=post_id, **form.cleaned_data)
            return redirect(f"{night.get_absolute_url()}#post-{post.pk}")
    if subject:
        thread = [pk for pk in (subject.reply_to_id, subject.pk) if pk]
        posts = posts.filter(pk__in=thread) | posts.filter(reply_to=subject)
    page = paginate(request, posts, PER_PAGE)
    return render_form(
        request,
        "clubs/nights/discussion.html",
        form,
        night=night,
        subject=subject,
        page=page,
        posts=_with_addressees(viewer, page.items),
        runs=runs(viewer, night),
    )


@form_page
def delete(request: MemberRequest, token: str, post_id: int) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    post = _posts(request.user, night).filter(pk=post_id).first()
    if post is None:
        return redirect(night)
    if request.method == "POST":
        delete_post(request.user, post)
        messages.success(request, "The message is deleted.")
        return redirect(night)
    return render(request, "clubs/nights/post_delete.html", {"night": night, "post": post})


def _posts(viewer: Member, night: Night) -> QuerySet[Post]:
    return (
        night.posts.visible_to(viewer).select_related("member", "reply_to__member").order_by("pk")
    )


def _with_addressees(viewer: Member, posts: list[Post]) -> list[tuple[Post, Member | None]]:
    return [
        (post, if_visible(viewer, post.reply_to.member if post.reply_to else None))
        for post in posts
    ]
