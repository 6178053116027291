"""Run inside a site: gives a member what a data set cannot hold."""

from datetime import date
from itertools import cycle, islice

from django.db import transaction

from accounts.administration import set_role
from accounts.models import Member
from movies.events import COMMENTED
from movies.models import Comment, Review, Viewing
from notifications.models import Event


@transaction.atomic
def furnish(name: str, comments: int) -> int:
    """A viewing for each rating, and a review for one in ten. Returns one with a long thread."""
    member = Member.objects.get(username=name)
    set_role(Member.objects.get(username="u2"), Member.Role.ADMINISTRATOR)
    films = list(member.ratings.values_list("film", flat=True))
    Viewing.objects.bulk_create(
        Viewing(member=member, film_id=film, watched_on=date(2020, 1, 1)) for film in films
    )
    review, *_ = Review.objects.bulk_create(
        Review(member=member, film_id=film, text="A fine film. " * 40) for film in films[::10]
    )
    talkers = islice(cycle(Member.objects.exclude(pk=member.pk)[:50]), comments)
    thread = Comment.objects.bulk_create(
        Comment(member=talker, review=review, text="I agree.") for talker in talkers
    )
    Event.objects.bulk_create(
        Event(recipient=member, kind=COMMENTED.name, subject_id=comment.pk) for comment in thread
    )
    return review.pk
