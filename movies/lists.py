"""Writes to lists of films."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, F, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.submissions import added_before, remember
from common import languages
from common.limits import POSTS
from common.validation import TextRule
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.models import Film, FilmList, ListItem
from movies.models.lists import ListItemQuerySet
from movies.privacy import follow_switch

MAX_LISTS = 1_000
MAX_FILMS = 10_000
TITLE = TextRule(gettext_lazy("A title"), 200, required=True, one_line=True)
DESCRIPTION = TextRule(gettext_lazy("A description"), 20_000)
NOTE = TextRule(gettext_lazy("A note"), 20_000)


@transaction.atomic
def create_list(
    member: Member, title: str, description: str = "", *, only_me: bool = False, key: str = ""
) -> FilmList:
    member.lock()
    if earlier := added_before(member, key, member.filmlists.all()):
        edit_list(earlier, title, description, only_me=only_me)
        return earlier
    POSTS.enforce(member)
    film_list = FilmList(title=title, description=description, only_me=only_me)
    save_lists(member, [film_list])
    return remember(member, key, film_list)


def save_lists(member: Member, lists: Collection[FilmList]) -> None:
    """Adds lists in bulk. The caller holds the member's lock."""
    for each in lists:
        each.member = member
        each.title, each.description = TITLE.clean(each.title), DESCRIPTION.clean(each.description)
    if len(lists) > room_for_lists(member):
        raise ValidationError(
            _("A member can have up to %(most)s lists. Delete one to make room.")
            % {"most": languages.number(MAX_LISTS)},
            code="too_many_lists",
        )
    FilmList.objects.bulk_create(lists)


def room_for_lists(member: Member) -> int:
    return max(MAX_LISTS - member.filmlists.count(), 0)


@transaction.atomic
def edit_list(film_list: FilmList, title: str, description: str, *, only_me: bool) -> None:
    _lock(film_list)
    film_list.title, film_list.description = TITLE.clean(title), DESCRIPTION.clean(description)
    film_list.only_me, film_list.edited_at = only_me, timezone.now()
    film_list.save()
    update_visibility(film_list.items.values_list("film", flat=True))


@transaction.atomic
def share_list(film_list: FilmList) -> None:
    """Its films that are only me stay hidden in it."""
    _lock(film_list)
    film_list.refresh_from_db()
    edit_list(film_list, film_list.title, film_list.description, only_me=False)


@transaction.atomic
def delete_list(film_list: FilmList) -> None:
    film_list.member.lock()
    film_ids = list(film_list.items.values_list("film", flat=True))
    film_list.delete()
    update_visibility(film_ids)


@transaction.atomic
def add_to_list(film_list: FilmList, film: Film, note: str = "", *, key: str = "") -> ListItem:
    """Adds the film at the end."""
    _lock(film_list)
    listed = film_list.items.filter(film=film)
    if earlier := added_before(film_list.member, key, listed):
        edit_item(earlier, note=note)
        return earlier
    if item := listed.first():
        raise ValidationError(
            _("%(film)s is already in this list, at number %(place)s.")
            % {"film": film, "place": number_of(item)},
            code="already_listed",
        )
    last = film_list.items.aggregate(last=Max("position", default=0))["last"]
    item = ListItem(film_list=film_list, film=film, note=note, position=last + 1)
    save_items(film_list.member, [item])
    return remember(film_list.member, key, item)


@transaction.atomic
def save_items(member: Member, items: Collection[ListItem]) -> None:
    """Adds films to the member's lists in bulk. The caller holds the member's lock."""
    for item in items:
        item.note = NOTE.clean(item.note)
    lock_films([item.film_id for item in items])
    follow_switch(member, items)
    ListItem.objects.bulk_create(items)
    update_visibility(item.film_id for item in items)
    grown = ListItem.objects.filter(film_list__in={item.film_list_id for item in items})
    if grown.values("film_list").annotate(length=Count("pk")).filter(length__gt=MAX_FILMS):
        raise ValidationError(
            _("A list can have up to %(most)s films. Start another.")
            % {"most": languages.number(MAX_FILMS)},
            code="list_full",
        )


@transaction.atomic
def add_to_new_list(
    member: Member, title: str, film: Film, note: str, *, only_me: bool, key: str = ""
) -> ListItem:
    return add_to_list(create_list(member, title, only_me=only_me, key=key), film, note, key=key)


@transaction.atomic
def edit_item(item: ListItem, *, number: int | None = None, note: str | None = None) -> None:
    """Makes it the list's `number`th film (or the last, in a shorter list), and sets its note."""
    _lock(item.film_list)
    items = item.film_list.items
    old = items.filter(pk=item.pk).values_list("position", flat=True).first()
    if old is None:
        raise ValidationError(_("That film is no longer in this list."), code="item_gone")
    item.position = old
    if number is not None:
        if number < 1:
            raise ValidationError(_("Places in a list start at 1."), code="no_such_place")
        positions = in_order(item.film_list).values_list("position", flat=True)
        item.position = new = positions[min(number, items.count()) - 1]
        passed = items.filter(position__range=sorted((old, new)))
        passed.update(position=F("position") + (1 if new < old else -1))
        if new != old:
            FilmList.objects.filter(pk=item.film_list_id).update(edited_at=timezone.now())
    if note is not None:
        item.note = NOTE.clean(note)
    item.save(update_fields=["position"] if note is None else ["position", "note"])


@transaction.atomic
def remove_from_list(item: ListItem) -> None:
    _lock(item.film_list)
    item.delete()
    update_visibility([item.film_id])


def in_order(film_list: FilmList) -> ListItemQuerySet:
    return ListItem.objects.filter(film_list=film_list).order_by("position")


def number_of(item: ListItem) -> int:
    """Its place as the list shows it, without the gaps that removed films leave in `position`."""
    return item.film_list.items.filter(position__lt=item.position).count() + 1


def _lock(film_list: FilmList) -> None:
    film_list.member.lock()
    if not FilmList.objects.filter(pk=film_list.pk).exists():
        raise ValidationError(_("That list has been deleted."), code="list_gone")
