"""The three ways in: the set-up link, an invitation, and open sign-up."""

from allauth.account.utils import complete_signup
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import MovieLensForm, SignUpForm, SiteForm
from accounts.invitations import accept
from accounts.mail import ask_to_confirm
from accounts.members import add_member
from accounts.models import Invitation, Member, SiteSettings
from accounts.setup import is_setup_token, set_up_site
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form


@login_not_required
@never_cache
@form_page
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        return render(request, "accounts/setup_closed.html", status=404)
    form = SignUpForm(posted(request))
    site_form = SiteForm(posted(request), initial=vars(SiteSettings.current()))
    films_form = MovieLensForm(posted(request))
    if form.is_valid() and site_form.is_valid() and films_form.is_valid():
        with refusals_shown_on(form):
            founder = form.unsaved_member()
            set_up_site(token, founder, **site_form.cleaned_data, **films_form.cleaned_data)
            if films_form.cleaned_data["movielens"]:
                messages.info(
                    request, _("MovieLens is on its way. Follow it under Administration.")
                )
            return sign_in_newcomer(request, founder)
    context = {"form": form, "site_form": site_form, "films_form": films_form}
    return render(request, "accounts/setup.html", context, status=400 if form.is_bound else 200)


@login_not_required
@never_cache
@form_page
def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("invitations" if token else "home")
    site = SiteSettings.current()
    invitation = Invitation.objects.usable().select_related("inviter").filter(token=token).first()
    if token and not invitation:
        return render(request, "accounts/invitation_closed.html", {"site": site}, status=404)
    if not invitation and not site.anyone_may_join:
        status = 403 if request.method == "POST" else 200
        return render(request, "account/signup_closed.html", {"site": site}, status=status)
    response: HttpResponse = _sign_up_form(request, site, invitation)
    return response


@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def _sign_up_form(
    request: HttpRequest, site: SiteSettings, invitation: Invitation | None
) -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            newcomer = form.unsaved_member()
            if invitation:
                accept(invitation, newcomer)
            else:
                add_member(newcomer)
            return sign_in_newcomer(request, newcomer)
    return render_form(request, "account/signup.html", form, site=site, invitation=invitation)


def sign_in_newcomer(request: HttpRequest, newcomer: Member) -> HttpResponse:
    ask_to_confirm(request, newcomer)
    response: HttpResponse = complete_signup(request, newcomer, None, None)
    return response
