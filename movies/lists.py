"""Writes to lists of films."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, F, Max, QuerySet

from accounts.models import Member
from movies.locks import lock_films
from movies.models import Film, FilmList, ListItem

MAX_LISTS = 1_000
MAX_FILMS = 10_000
MAX_TITLE_LENGTH = 200
MAX_TEXT_LENGTH = 20_000


@transaction.atomic
def create_list(
    member: Member, title: str, description: str = "", *, only_me: bool = False
) -> FilmList:
    """Sending the same list twice stores it once."""
    member.lock()
    fields = {"title": title, "description": description, "only_me": only_me}
    if repeated := member.filmlists.filter(**fields).first():
        return repeated
    if member.filmlists.count() >= MAX_LISTS:
        raise ValidationError(f"The limit is {MAX_LISTS:,} lists. Delete one to make room.")
    return member.filmlists.create(**fields)


@transaction.atomic
def edit_list(film_list: FilmList, title: str, description: str, *, only_me: bool) -> None:
    _lock(film_list)
    film_list.title, film_list.description, film_list.only_me = title, description, only_me
    film_list.save()


@transaction.atomic
def delete_list(film_list: FilmList) -> None:
    film_list.member.lock()
    film_list.delete()


@transaction.atomic
def add_to_list(film_list: FilmList, film: Film, note: str = "") -> ListItem:
    """Adds the film at the end."""
    _lock(film_list)
    lock_films([film.pk])
    if item := film_list.items.filter(film=film).first():
        raise ValidationError(f"{film} is already in this list, at number {number_of(item)}.")
    items = film_list.items.aggregate(count=Count("pk"), last=Max("position", default=0))
    if items["count"] >= MAX_FILMS:
        raise ValidationError(f"The limit is {MAX_FILMS:,} films in a list. Start another.")
    return film_list.items.create(film=film, note=note, position=items["last"] + 1)


@transaction.atomic
def add_to_new_list(
    member: Member, title: str, film: Film, note: str, *, only_me: bool
) -> ListItem:
    return add_to_list(create_list(member, title, only_me=only_me), film, note)


@transaction.atomic
def edit_item(item: ListItem, *, number: int | None = None, note: str | None = None) -> None:
    """Makes it the list's `number`th film (or the last, in a shorter list), and sets its note."""
    _lock(item.film_list)
    items = item.film_list.items
    old = items.filter(pk=item.pk).values_list("position", flat=True).first()
    if old is None:
        raise ValidationError("That film is no longer in this list.")
    item.position = old
    if number is not None:
        positions = in_order(item.film_list).values_list("position", flat=True)
        item.position = new = positions[min(number, items.count()) - 1]
        passed = items.filter(position__range=sorted((old, new)))
        passed.update(position=F("position") + (1 if new < old else -1))
    if note is not None:
        item.note = note
    item.save(update_fields=["position"] if note is None else ["position", "note"])


@transaction.atomic
def remove_from_list(item: ListItem) -> None:
    _lock(item.film_list)
    item.delete()


def in_order(film_list: FilmList) -> QuerySet[ListItem]:
    return film_list.items.order_by("position")


def number_of(item: ListItem) -> int:
    """Its place as the list shows it, without the gaps that removed films leave in `position`."""
    return item.film_list.items.filter(position__lt=item.position).count() + 1


def _lock(film_list: FilmList) -> None:
    film_list.member.lock()
    if not FilmList.objects.filter(pk=film_list.pk).exists():
        raise ValidationError("That list has been deleted.")
