"""A member's lists, and making, changing and deleting one."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, OuterRef, Prefetch
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from common.forms import CorrectableForm, TextField, refusals_shown_on
from common.http import form_page, go_back, posted, render_form
from common.paging import paginate
from common.snapshot_reads import as_of_one_moment
from movies.fields import OnlyMeField
from movies.lists import DESCRIPTION, TITLE, create_list, delete_list, edit_list, share_list
from movies.models import FilmList, ListItem
from movies.models.entries import NEWEST_FIRST
from social.visibility import member_or_404

POSTERS_SHOWN = 5


class ListForm(forms.Form):
    title = TextField(TITLE, label=gettext_lazy("Title"))
    description = TextField(
        DESCRIPTION,
        label=gettext_lazy("Description"),
        help_text=gettext_lazy("Optional. You can use Markdown."),
    )
    only_me = OnlyMeField(gettext_lazy("Nobody else sees the list."))


class NewListForm(ListForm, CorrectableForm):
    pass


@login_not_required
@require_safe
@as_of_one_moment()
def member_lists(request: HttpRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    shown = ListItem.objects.visible_to(request.user)
    items = shown.filter(film_list=OuterRef("pk")).values("film_list")
    first = shown.order_by("position").defer("note").prefetch_related("film")
    lists = (
        FilmList.objects.visible_to(request.user)
        .filter(member=member)
        .annotate(length=items.annotate(length=Count("pk")).values("length"))
        .prefetch_related(Prefetch("items", first[:POSTERS_SHOWN], "first_items"))
        .order_by(*NEWEST_FIRST)
    )
    context = {
        "member": member,
        "title": _("%(name)s’s lists") % {"name": member},
        "page": paginate(request, lists, 12),
    }
    return render(request, "movies/lists/lists.html", context)


@form_page
def create(request: MemberRequest) -> HttpResponse:
    form = NewListForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(create_list(request.user, **form.cleaned_data))
    return render_form(request, "movies/lists/edit.html", form)


@form_page
def edit(request: MemberRequest, list_id: int) -> HttpResponse:
    film_list = get_object_or_404(request.user.filmlists, pk=list_id)
    form = ListForm(posted(request), initial=model_to_dict(film_list))
    if form.is_valid():
        with refusals_shown_on(form):
            edit_list(film_list, **form.cleaned_data)
            return redirect(film_list)
    return render_form(request, "movies/lists/edit.html", form, film_list=film_list)


@require_POST
def share(request: MemberRequest, list_id: int) -> HttpResponse:
    film_list = get_object_or_404(request.user.filmlists, pk=list_id)
    share_list(film_list)
    messages.success(request, _("“%(list)s” is shared.") % {"list": film_list})
    if film_list.items.filter(only_me=True).exists():
        messages.info(request, _("Its films that are only me stay hidden from other people."))
    return go_back(request, film_list.get_absolute_url())


@require_POST
def delete(request: MemberRequest, list_id: int) -> HttpResponse:
    film_list = get_object_or_404(request.user.filmlists, pk=list_id)
    delete_list(film_list)
    messages.success(request, _("“%(list)s” is deleted.") % {"list": film_list})
    return redirect("member-lists", request.user.username)
