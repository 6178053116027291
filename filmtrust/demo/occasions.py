"""What fills the demo's rarer pages: its administration, invitations and blocks."""

from datetime import timedelta

from accounts.administration import update_site
from accounts.invitations import invite
from accounts.models import Member
from filmtrust.demo.nights import NAME
from filmtrust.moderation.reports import send_report
from movies.diary import log_viewing, today_for
from movies.lists import add_to_list, create_list
from movies.models import Film, Mark, Review
from social.friendships import block


def stage_occasions(hosts: list[Member], films: dict[str, Film]) -> None:
    Member.objects.filter(pk=hosts[0].pk).update(role=Member.Role.ADMINISTRATOR)
    update_site(club_name=NAME, anyone_may_join=True)
    for host in hosts:
        invite(host, max_uses=None, days=30)
        _keep_some_things_private(host)
        strangers = Member.objects.exclude(friendships__friend=host).exclude(listings__member=host)
        block(host, strangers.exclude(pk__in=[each.pk for each in hosts]).latest("pk"))
    review = Review.objects.get(film=films["The Wrong Trousers (1993)"])
    send_report(hosts[-1], review, "This gives away who the villain is, with no spoiler mark.")
    send_report(hosts[1], films["Solaris (2002)"], "Is this a duplicate of the other Solaris?")


def _keep_some_things_private(host: Member) -> None:
    watched = host.ratings.order_by("half_stars", "film")[0].film
    log_viewing(
        host,
        watched,
        watched_on=today_for(host) - timedelta(days=3),
        half_stars=7,
        rewatch=True,
        text="I told the club that I hated this. I may have been wrong. They must never know.",
        only_me=True,
    )
    ideas = create_list(host, "Ideas for my turn to pick", "Not ready to share.", only_me=True)
    for mark in host.marks.filter(kind=Mark.Kind.WATCHLIST).order_by("pk")[:5]:
        add_to_list(ideas, mark.film)
