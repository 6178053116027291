"""The films that a night's page offers to whoever chooses."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.db.models import Count, QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import Member, Viewer
from clubs.models import Guest, Night
from common.forms import cleaned
from common.prepared import id_list, prepared
from movies.catalogue.filters import ANY
from movies.models import Film, FilmList, ListItem, Viewing
from recommend.cards import with_cards
from recommend.engine.forecast.groups import FIRST_PAGE
from recommend.for_you.forms import PicksFilter
from recommend.group_picks import picks_for
from social.visibility import prepared_for_viewer

MOST_SHOWN = 8 * FIRST_PAGE
MOST_LISTS = 200
JUST_WATCHED = timedelta(days=180)


class SuggestionsFilter(PicksFilter):
    """Lists and guests come and go, so an address that names an old one still opens the page."""

    film_list = forms.IntegerField(
        label=gettext_lazy("From a list"), required=False, widget=forms.Select
    )
    most_seen = forms.IntegerField(
        label=gettext_lazy("Seen by"), min_value=0, required=False, widget=forms.Select
    )
    show = forms.IntegerField(min_value=FIRST_PAGE, max_value=MOST_SHOWN, required=False)

    def __init__(self, query: QueryDict, night: Night, guests: int, lists: dict[int, str]) -> None:
        usual = {"most_seen": guests if night.allows_rewatches else 0}
        super().__init__(usual | query.dict(), initial=usual)
        self.lists = lists
        some = [
            (
                count,
                ngettext("At most %(count)s of us", "At most %(count)s of us", count)
                % {"count": count},
            )
            for count in range(1, guests)
        ]
        seen = [(0, _("None of us")), *some, (guests, _("Any number of us"))]
        self.fields["most_seen"].widget.choices = seen
        self.fields["film_list"].widget.choices = [*ANY, *lists.items()]

    def menus(self) -> list[forms.BoundField]:
        names = ["runtime", "genre", "decade", "most_seen", *["film_list"] * bool(self.lists)]
        return [self[name] for name in names]

    def is_filtering(self) -> bool:
        return bool(set(self.changed_data) - {"show"})

    def films(self) -> QuerySet[Film]:
        if (chosen := self.cleaned_data["film_list"]) not in self.lists:
            return super().films()
        items = ListItem.objects.filter(film_list=chosen, only_me=False)
        return super().films().filter(pk__in=items.values("film"))


def suggestions(
    viewer: Member, night: Night, members: Sequence[Member], query: QueryDict
) -> dict[str, Any]:
    """The context of `clubs/nights/suggestions.html`. `members` are those who are coming."""
    guests = members or [viewer]
    form = SuggestionsFilter(query, night, len(guests), _lists(viewer, guests))
    asked = cleaned(form)
    count = asked["show"] or FIRST_PAGE
    just_watched = id_list(_just_watched(night, guests))
    films = (form.films() & Film.objects.public()).exclude(pk__in=just_watched)
    picks = picks_for(guests, films, most_seen=asked["most_seen"] or 0, count=count + 1)
    return {
        "picks": with_cards(viewer, picks[:count]),
        "picks_filter": form,
        "next_pick": picks[count] if len(picks) > count and count < MOST_SHOWN else None,
        "more_picks": min(count + FIRST_PAGE, MOST_SHOWN),
    }


def _lists(viewer: Member, guests: Sequence[Member]) -> dict[int, str]:
    owners = {member.pk: member for member in (viewer, *guests)}
    return {pk: f"{title} ({owners[owner]})" for pk, title, owner in _newest_lists(viewer, owners)}


@prepared_for_viewer
def _newest_lists(viewer: Viewer, owner_ids: Collection[int]) -> QuerySet[FilmList, Any]:
    lists = FilmList.objects.visible_to(viewer).filter(only_me=False, member__in=owner_ids)
    return lists.order_by("-posted_at", "-pk").values_list("pk", "title", "member")[:MOST_LISTS]


def _just_watched(night: Night, guests: Sequence[Member]) -> list[int]:
    """The films of the club's recent and coming nights, and those two guests saw on one day."""
    since, ids = timezone.localdate() - JUST_WATCHED, [guest.pk for guest in guests]
    return _watched_together(night.club_id or 0, ids, min(2, len(ids)), since, timezone.now())


@prepared
def _watched_together(
    club_id: int, guest_ids: list[int], several: int, since: date, now: datetime
) -> QuerySet[Any, int]:
    recent = Night.objects.watched(now).filter(date__gte=since)
    places = Guest.objects.filter(night__in=recent, member__in=guest_ids, state=Guest.State.COMING)
    shared_nights = places.values("night").annotate(came=Count("pk")).filter(came__gte=several)
    of_club = Night.objects.going_ahead().filter(club=club_id, date__gte=since, film__isnull=False)
    together = of_club | Night.objects.filter(pk__in=shared_nights.values("night"))
    viewings = Viewing.objects.shared().filter(member__in=guest_ids, watched_on__gte=since)
    same_day = viewings.values("film", "watched_on").annotate(saw=Count("member", distinct=True))
    logged = Film.objects.filter(pk__in=same_day.filter(saw__gte=several).values("film"))
    return together.values_list("film", flat=True).union(logged.order_by().values_list("pk"))
