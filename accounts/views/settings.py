"""A member's own settings."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest, needs_password
from accounts.addresses import confirm_email, confirmation_tokens, set_email
from accounts.forms import EmailForm, ProfileForm
from accounts.mail import ask_to_confirm, needs_confirmation
from accounts.members import update_profile
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form


@form_page
def profile(request: MemberRequest) -> HttpResponse:
    present = {name: getattr(request.user, name) for name in ProfileForm.base_fields}
    form = ProfileForm(posted(request), initial=present)
    if form.is_valid():
        update_profile(request.user, **form.cleaned_data)
        messages.success(request, _("Your profile is saved."))
        return redirect("settings")
    return render_form(request, "accounts/profile.html", form)


@needs_password
@form_page
def email(request: MemberRequest) -> HttpResponse:
    form = EmailForm(posted(request), user=request.user, initial={"email": request.user.email})
    if form.is_valid():
        with refusals_shown_on(form):
            set_email(request.user, form.cleaned_data["email"])
            messages.success(request, _("Saved."))
            ask_to_confirm(request, request.user)
            return redirect("account_email")
    state = {
        "sends_mail": settings.SENDS_MAIL,
        "needs_confirmation": needs_confirmation(request.user),
    }
    return render_form(request, "accounts/email.html", form, **state)


@require_POST
def resend_confirmation(request: MemberRequest) -> HttpResponse:
    ask_to_confirm(request, request.user)
    return redirect("account_email")


@form_page
def confirm_address(request: MemberRequest, token: str) -> HttpResponse:
    is_valid = confirmation_tokens.check_token(request.user, token)
    if is_valid and request.method == "POST":
        confirm_email(request.user, token)
        messages.success(request, _("Thank you for confirming your address."))
        return redirect("account_email")
    return render(request, "accounts/email_confirm.html", {"is_valid": is_valid})
