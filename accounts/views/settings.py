"""A member's own settings."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.common.forms import refusals_shown_on
from accounts.common.http import MemberRequest, render_form
from accounts.forms import EmailForm, ProfileForm
from accounts.members import set_email, update_profile


@require_http_methods(["GET", "HEAD", "POST"])
def profile(request: MemberRequest) -> HttpResponse:
    present = {name: getattr(request.user, name) for name in ProfileForm.base_fields}
    form = ProfileForm(request.POST or None, initial=present)
    if form.is_valid():
        update_profile(request.user, **form.cleaned_data)
        messages.success(request, "Your profile is saved.")
        return redirect("settings")
    return render_form(request, "accounts/profile.html", form)


@require_http_methods(["GET", "HEAD", "POST"])
def email(request: MemberRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, user=request.user, initial={"email": request.user.email})
    if form.is_valid():
        with refusals_shown_on(form):
            set_email(request.user, form.cleaned_data["email"])
            messages.success(request, "Saved.")
            return redirect("account_email")
    return render_form(request, "accounts/email.html", form, sends_mail=settings.SENDS_MAIL)
