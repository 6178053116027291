"""The administrator's view of mail and chats: what works, what waits and what failed."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest, administrators_only
from accounts.addresses import verified_addresses
from accounts.models import SiteSettings
from clubs.models import Club
from common.paging import paginate
from common.site_address import site_address
from notifications.delivery.channels import retry_now, send_test, troubled_deliveries
from notifications.delivery.outbox import State, mail_channel
from notifications.models import Channel, Delivery
from notifications.transports.base import Message
from social.visibility import can_see


@administrators_only
@require_safe
def overview(request: MemberRequest) -> HttpResponse:
    is_mail = Q(service=Channel.Service.MAIL)
    troubled = troubled_deliveries().filter(
        Q(recipient=None) | can_see(request.user, "recipient__")
    )
    counts = Delivery.objects.values_list("state").annotate(Count("pk"))
    context = {
        "sends_mail": settings.SENDS_MAIL,
        "lacks_address": not settings.SITE_URL,
        "origin": site_address(),
        "mail": Channel.objects.filter(is_mail).first(),
        "chats": list(Channel.objects.exclude(is_mail).select_related("club_link").order_by("pk")),
        "clubs": Club.objects.visible_to(request.user).order_by("name", "pk").in_bulk(),
        "counts": dict.fromkeys(State.values, 0) | dict(counts),
        "page": paginate(request, troubled, 25),
    }
    return render(request, "filmtrust/delivery.html", context)


@administrators_only
@require_POST
def test_mail(request: MemberRequest) -> HttpResponse:
    address = verified_addresses([request.user.pk]).get(request.user.pk)
    if not settings.SENDS_MAIL:
        raise ValidationError(_("This site has no mail server."), code="no_mail_server")
    if address is None:
        raise ValidationError(_("Confirm your own e-mail address first."), code="no_address")
    subject = _("[%(site)s] A test") % {"site": SiteSettings.current()}
    message = Message(subject, _("The site’s mail works."), to=address)
    send_test(request.user, mail_channel(), message)
    messages.success(request, _("The test was sent to your address."))
    return redirect("admin-delivery")


@administrators_only
@require_POST
def retry(request: MemberRequest) -> HttpResponse:
    retry_now(request.user)
    messages.success(request, _("Messages from the last two days are being tried again."))
    return redirect("admin-delivery")
