"""Signing in, joining and linking an account through the site's OpenID Connect provider."""

import time

from allauth.account.forms import ReauthenticateForm
from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from accounts.access import MemberRequest
from accounts.forms import SignOnJoinForm
from accounts.models import Invitation, SiteSettings
from accounts.sign_on import identities
from accounts.views.joining import sign_in_newcomer
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form
from common.limits import MINUTE, Limit

SIGN_ONS = Limit(gettext_noop("sign-ons"), 300, MINUTE)  # Each one calls the provider.
SECONDS_TO_JOIN = 30 * MINUTE


@login_not_required
@never_cache
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    _require_sign_on()
    from accounts.sign_on.provider import address_to_sign_in

    SIGN_ONS.enforce(request)
    invitation = request.POST.get("invitation", "")
    token = invitation[:64] if invitation.isalnum() else ""
    return _leave_for(request, address_to_sign_in(request, get_next_redirect_url(request), token))


@login_not_required
@never_cache
@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    _require_sign_on()
    from accounts.sign_on.provider import finish

    return finish(request)


@login_not_required
@never_cache
@form_page
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def join(request: HttpRequest) -> HttpResponse:
    person = request.session.get(identities.NEWCOMER_KEY)
    is_waiting = settings.SIGN_ON and person and time.time() - person["at"] < SECONDS_TO_JOIN
    if not (person and is_waiting) or request.user.is_authenticated:
        return redirect("account_login")
    site = SiteSettings.current()
    invitation = Invitation.objects.usable().filter(token=person["invitation"]).first()
    if not identities.may_join(invitation):
        return render(request, "accounts/sign_on/unknown.html", {"site": site}, status=403)
    form = SignOnJoinForm(posted(request), initial=person["initial"])
    if form.is_valid():
        with refusals_shown_on(form):
            newcomer = form.unsaved_member()
            identities.join_as(newcomer, person["uid"], person["name"], invitation)
            del request.session[identities.NEWCOMER_KEY]
            return sign_in_newcomer(request, newcomer)
    return render_form(request, "accounts/sign_on/join.html", form, site=site)


@sensitive_post_parameters("password")
@form_page
def manage(request: MemberRequest) -> HttpResponse:
    # A link is a lasting way in, so an unattended browser must not be enough to make one.
    form = ReauthenticateForm(posted(request), user=request.user)
    if settings.SIGN_ON and form.is_valid():
        from accounts.sign_on.provider import address_to_link

        with refusals_shown_on(form):
            SIGN_ONS.enforce(request)
            return _leave_for(request, address_to_link(request))
    identity = identities.linked_identity(request.user)
    return render_form(request, "accounts/sign_on/manage.html", form, identity=identity)


@require_POST
def unlink(request: MemberRequest) -> HttpResponse:
    identities.unlink_identity(request.user)
    messages.success(request, _("Your account is no longer linked."))
    return redirect("sign-on")


def _require_sign_on() -> None:
    """The views import the provider only after this, so that other sites never load it."""
    if not settings.SIGN_ON:
        raise Http404


def _leave_for(request: HttpRequest, address: str) -> HttpResponse:
    """Not a redirect: `form-action` would then have to list every host that the provider uses."""
    response = render(request, "accounts/sign_on/leaving.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response
