"""A member's own lists."""

from typing import Annotated

from django.db import transaction
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from common.http import public_url
from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.retries import TAKES_A_KEY, add_once
from connect.api.shapes import Body, Changes, Film, OnlyMe, film_or_404, text_field
from movies import lists, models
from movies.models.entries import NEWEST_FIRST

router = Router(tags=["Lists"])

Title = Annotated[str, text_field(lists.TITLE)]


class NewList(Body):
    title: Title
    description: Annotated[str, text_field(lists.DESCRIPTION)] = ""
    only_me: OnlyMe = False


class ListChanges(NewList, Changes):
    title: Title = ""


class ItemChanges(Changes):
    note: Annotated[str, text_field(lists.NOTE)] = ""
    number: int = Field(
        default=1, strict=True, ge=1, le=lists.MAX_FILMS, description="Its place, from 1."
    )


class FilmList(BaseModel):
    id: int
    url: str
    title: str
    description: str
    only_me: bool


class ListItem(BaseModel):
    number: int
    film: Film
    note: str


AS_IT_IS = ItemChanges()


@router.get("lists", response=Paged[FilmList], summary="Your lists, newest first")
def list_lists(request: ApiRequest, paging: Query[Paging]) -> Paged[FilmList]:
    page = paging.of(request.user.filmlists.order_by(*NEWEST_FIRST))
    return Paged[FilmList].of(request, page, [_shown(request, each) for each in page])


@router.post("lists", response={201: FilmList}, summary="Start a list", openapi_extra=TAKES_A_KEY)
def create_list(request: ApiRequest, sent: NewList) -> FilmList:
    film_list = add_once(
        request,
        sent,
        request.user.filmlists.all(),
        lambda: lists.create_list(request.user, **sent.model_dump()),
        edited_at=None,
    )
    return _shown(request, film_list)


@router.get("lists/{id:list_id}", response=FilmList, summary="One of your lists")
def get_list(request: ApiRequest, list_id: int) -> FilmList:
    return _shown(request, _own_or_404(request, list_id))


@router.patch("lists/{id:list_id}", response=FilmList, summary="Change a list")
def edit_list(request: ApiRequest, list_id: int, sent: ListChanges) -> FilmList:
    with transaction.atomic():
        request.user.lock()
        own = _own_or_404(request, list_id)
        changed = sent.over(title=own.title, description=own.description, only_me=own.only_me)
        lists.edit_list(own, **changed)
    return _shown(request, own)


@router.delete("lists/{id:list_id}", response={204: None}, summary="Delete a list")
def delete_list(request: ApiRequest, list_id: int) -> None:
    lists.delete_list(_own_or_404(request, list_id))


@router.get("lists/{id:list_id}/films", response=Paged[ListItem], summary="A list’s films")
def list_items(request: ApiRequest, list_id: int, paging: Query[Paging]) -> Paged[ListItem]:
    page = paging.of(lists.in_order(_own_or_404(request, list_id)).select_related("film"))
    items = [
        ListItem(number=number, film=Film.of(request, item.film), note=item.note)
        for number, item in enumerate(page, (paging.page - 1) * paging.page_size + 1)
    ]
    return Paged[ListItem].of(request, page, items)


@router.put(
    "lists/{id:list_id}/films/{id:film_id}",
    response=ListItem,
    summary="Add a film to a list, move it or change its note",
)
def put_item(
    request: ApiRequest, list_id: int, film_id: int, sent: ItemChanges = AS_IT_IS
) -> ListItem:
    """Without a `number`, a new film goes at the end."""
    film_list, film = _own_or_404(request, list_id), film_or_404(request.user, film_id)
    with transaction.atomic():
        request.user.lock()
        item = film_list.items.filter(film=film).first() or lists.add_to_list(film_list, film)
        lists.edit_item(item, **sent.over())
    return ListItem(number=lists.number_of(item), film=Film.of(request, film), note=item.note)


@router.delete(
    "lists/{id:list_id}/films/{id:film_id}", response={204: None}, summary="Take a film off a list"
)
def remove_item(request: ApiRequest, list_id: int, film_id: int) -> None:
    film_list, film = _own_or_404(request, list_id), film_or_404(request.user, film_id)
    if item := film_list.items.filter(film=film).first():
        lists.remove_from_list(item)


def _own_or_404(request: ApiRequest, list_id: int) -> models.FilmList:
    return get_object_or_404(request.user.filmlists, pk=list_id)


def _shown(request: ApiRequest, film_list: models.FilmList) -> FilmList:
    return FilmList(
        id=film_list.pk,
        url=public_url(request, film_list.get_absolute_url()),
        title=film_list.title,
        description=film_list.description,
        only_me=film_list.only_me,
    )
