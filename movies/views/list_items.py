"""Adding a film to a list from its page, and moving and removing a list's films."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from accounts.models import Member
from common.forms import KeyedForm, TextField, cleaned, refusals_shown_on
from common.http import form_page, posted, render_form
from common.paging import paginate
from movies import lists
from movies.fields import OnlyMeField
from movies.models import Film, FilmList, ListItem
from movies.models.entries import NEWEST_FIRST

PAGE_SIZE = 25


class NoteForm(forms.Form):
    note = TextField(
        lists.NOTE,
        label=gettext_lazy("Note"),
        rows=3,
        help_text=gettext_lazy("Optional. You can use Markdown."),
    )


class PickListForm(NoteForm, KeyedForm):
    film_list = forms.TypedChoiceField(required=False, coerce=int, label=gettext_lazy("List"))
    title = TextField(lists.TITLE, required=False, label=gettext_lazy("Title of the new list"))
    only_me = OnlyMeField(gettext_lazy("Nobody else sees the new list."))

    field_order = ["film_list", "title", "only_me", "note"]

    def __init__(self, data: Any, member: Member) -> None:
        newest = member.filmlists.defer("description").order_by(*NEWEST_FIRST)
        own = [
            (each.pk, _("%(list)s (only me)") % {"list": each} if each.only_me else each.title)
            for each in newest
        ]
        super().__init__(data, initial={"film_list": own[0][0] if own else ""})
        self.fields["film_list"].choices = [*own, ("", _("A new list…"))]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["film_list"] or self.cleaned_data["title"]):
            self.add_error("title", _("Give the new list a title."))


class MoveForm(forms.Form):
    number = forms.IntegerField(min_value=1, label=gettext_lazy("Place in the list"))


class ItemForm(NoteForm, MoveForm):
    pass


@form_page
def add_from_film(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    member = request.user
    form = PickListForm(posted(request), member)
    if form.is_valid():
        with refusals_shown_on(form):
            item = _add_as_picked(member, film, form.cleaned_data)
            messages.success(
                request,
                _("%(film)s is added to “%(list)s”.")
                % {"film": film.local_title, "list": item.film_list},
            )
            if item.only_me and not item.film_list.only_me:
                messages.info(
                    request, _("The film is only me, so others don’t see it in the list.")
                )
            return redirect(film)
    already_in = member.filmlists.filter(items__film=film).order_by(*NEWEST_FIRST)
    context = {"film": film, "page": paginate(request, already_in)}
    return render_form(request, "movies/lists/add.html", form, **context)


@form_page
def edit(request: MemberRequest, item_id: int) -> HttpResponse:
    item = _own_item(request.user, item_id)
    saved = {"number": lists.number_of(item), "note": item.note}
    form = ItemForm(posted(request), initial=saved)
    if form.is_valid():
        with refusals_shown_on(form):
            lists.edit_item(item, **form.cleaned_data)
            return _show_item(item)
    return render_form(request, "movies/lists/item.html", form, item=item)


@require_POST
def move(request: MemberRequest, item_id: int) -> HttpResponse:
    """Names the place instead of a direction, so that a double click does no harm."""
    item = _own_item(request.user, item_id)
    lists.edit_item(item, **cleaned(MoveForm(request.POST)))
    return _show_item(item)


@require_POST
def remove(request: MemberRequest, item_id: int) -> HttpResponse:
    item = _own_item(request.user, item_id)
    number = lists.number_of(item)
    lists.remove_from_list(item)
    messages.success(request, _("%(film)s is removed.") % {"film": item.film.local_title})
    return redirect(page_with(item.film_list, max(number - 1, 1)))


def _add_as_picked(member: Member, film: Film, picked: dict[str, Any]) -> ListItem:
    note, key = picked["note"], picked["key"]
    if not picked["film_list"]:
        return lists.add_to_new_list(
            member, picked["title"], film, note, only_me=picked["only_me"], key=key
        )
    film_list = get_object_or_404(member.filmlists, pk=picked["film_list"])
    return lists.add_to_list(film_list, film, note, key=key)


def _own_item(member: Member, item_id: int) -> ListItem:
    items = ListItem.objects.select_related("film", "film_list__member")
    return get_object_or_404(items, film_list__member=member, pk=item_id)


def _show_item(item: ListItem) -> HttpResponse:
    return redirect(f"{page_with(item.film_list, lists.number_of(item))}#item-{item.pk}")


def page_with(film_list: FilmList, number: int) -> str:
    page = (number - 1) // PAGE_SIZE + 1
    return film_list.get_absolute_url() + (f"?page={page}" if page > 1 else "")
