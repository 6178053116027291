"""The token's member, their friends, and the trust values that they gave."""

from django.db.models import QuerySet
from ninja import Query, Router
from pydantic import BaseModel, Field

from connect.api.errors import MissingPermissionError
from connect.api.gateway import ApiRequest
from connect.api.paging import Paged, Paging
from connect.api.shapes import Body, Person
from social import friendships
from social.models import TRUST_VALUES, Friendship
from social.visibility import can_see, member_or_404

router = Router(tags=["You and your friends"])


class NewTrust(Body):
    trust: int = Field(
        strict=True, ge=TRUST_VALUES[0], le=TRUST_VALUES[-1], description="From 1 to 10."
    )


class Me(Person):
    time_zone: str
    can_write: bool = Field(description="Whether this token may change things.")
    reads_trust: bool = Field(description="Whether this token may read your trust values.")


class Trust(BaseModel):
    friend: Person
    trust: int


@router.get("me", response=Me, summary="Whose token this is, and what it may do")
def get_me(request: ApiRequest) -> Me:
    return Me(
        **Person.of(request.user).model_dump(),
        time_zone=request.user.time_zone,
        can_write=request.token.can_write,
        reads_trust=request.token.reads_trust,
    )


@router.get("friends", response=Paged[Person], summary="Your friends, by user name")
def list_friends(request: ApiRequest, paging: Query[Paging]) -> Paged[Person]:
    page = paging.of(_friendships(request))
    return Paged[Person].of(request, page, [Person.of(each.friend) for each in page])


@router.get("trust", response=Paged[Trust], summary="How much you trust each friend")
def list_trust(request: ApiRequest, paging: Query[Paging]) -> Paged[Trust]:
    """This needs a permission of its own. No other call gives a trust value."""
    if not request.token.reads_trust:
        raise MissingPermissionError("This token may not read trust values.", "no_trust_permission")
    page = paging.of(_friendships(request))
    items = [Trust(friend=Person.of(each.friend), trust=each.trust) for each in page]
    return Paged[Trust].of(request, page, items)


@router.put("friends/{member:name}", response=Person, summary="Add a friend, or change your trust")
def set_trust(request: ApiRequest, name: str, sent: NewTrust) -> Person:
    friend = member_or_404(request.user, name)
    friendships.set_trust(request.user, friend, sent.trust)
    return Person.of(friend)


@router.delete("friends/{member:name}", response={204: None}, summary="Remove a friend")
def remove_friend(request: ApiRequest, name: str) -> None:
    friendships.remove_friend(request.user, member_or_404(request.user, name))


def _friendships(request: ApiRequest) -> QuerySet[Friendship]:
    visible = request.user.friendships.filter(can_see(request.user, "friend__"))
    return visible.select_related("friend").order_by("friend__username")
