"""The page on which a member deletes their account."""

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import MemberRequest, needs_password
from accounts.administration import is_last_administrator
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form
from filmtrust.moderation.deletion import delete_account


@sensitive_post_parameters("password")
@needs_password
@form_page
def delete(request: MemberRequest) -> HttpResponse:
    # allauth's form counts wrong passwords against the same limit as signing in.
    form = ReauthenticateForm(posted(request), user=request.user)
    if form.is_valid():
        with refusals_shown_on(form):
            delete_account(request.user)
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    is_last = is_last_administrator(request.user)
    return render_form(request, "filmtrust/moderation/delete_account.html", form, is_last=is_last)
