"""What fills the demo's rarer pages: its administration, invitations and Movie night."""

from accounts.administration import update_site
from accounts.invitations import invite
from accounts.models import Member
from filmtrust.moderation.reports import send_report
from movies.models import Film, Review
from recommend.nights.writes import accept, plan_night, vote


def stage_occasions(hosts: list[Member], films: dict[str, Film]) -> None:
    Member.objects.filter(pk=hosts[0].pk).update(role=Member.Role.ADMINISTRATOR)
    update_site(club_name="The Lantern Film Club (invented)", anyone_may_join=True)
    for host in hosts:
        invite(host, max_uses=None, days=30)
    review = Review.objects.get(film=films["The Wrong Trousers (1993)"])
    send_report(hosts[-1], review, "This gives away who the villain is, with no spoiler mark.")
    send_report(hosts[1], films["Solaris (2002)"], "Is this a duplicate of the other Solaris?")

    night = plan_night(hosts[0], "Friday at the Lantern", invited=hosts[1:])
    choices = ("Kind Hearts and Coronets (1949)", "Tampopo (1985)", "Tampopo (1985)")
    for guest, title in zip(hosts[1:], choices, strict=False):
        accept(guest, night)
        vote(guest, night, films[title])
