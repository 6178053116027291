"""Finding what an address names. Whatever the viewer may not open is a 404."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import Member, Viewer
from clubs.models import Club, Night
from clubs.permissions import is_organiser, runs
from common.prepared import first_or_404
from social.visibility import prepared_for_viewer

_WITH_A_NIGHT = ("host", "film", "club", "picker")


def night_or_404(viewer: Member, token: str) -> Night:
    return first_or_404(_night(viewer, token))


@prepared_for_viewer
def _night(viewer: Viewer, token: str) -> QuerySet[Night]:
    assert isinstance(viewer, Member)
    return Night.objects.visible_to(viewer).select_related(*_WITH_A_NIGHT).filter(token=token)


def own_night_or_404(viewer: Member, token: str) -> Night:
    """One that the viewer takes part in. Having its link is not enough."""
    return get_object_or_404(Night.objects.of(viewer).select_related(*_WITH_A_NIGHT), token=token)


def run_night_or_404(viewer: Member, token: str) -> Night:
    night = night_or_404(viewer, token)
    if not runs(viewer, night):
        raise Http404
    return night


def club_or_404(viewer: Member, club_id: int) -> Club:
    return get_object_or_404(Club.objects.visible_to(viewer), pk=club_id)


def organised_club_or_404(viewer: Member, club_id: int) -> Club:
    if not is_organiser(viewer, club_id):
        raise Http404
    return club_or_404(viewer, club_id)
