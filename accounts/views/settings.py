"""A member's own settings."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import MemberRequest
from accounts.forms import EmailForm, ProfileForm
from accounts.members import set_email, update_profile
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form


@form_page
def profile(request: MemberRequest) -> HttpResponse:
    present = {name: getattr(request.user, name) for name in ProfileForm.base_fields}
    form = ProfileForm(posted(request), initial=present)
    if form.is_valid():
        update_profile(request.user, **form.cleaned_data)
        messages.success(request, "Your profile is saved.")
        return redirect("settings")
    return render_form(request, "accounts/profile.html", form)


@form_page
def email(request: MemberRequest) -> HttpResponse:
    form = EmailForm(posted(request), user=request.user, initial={"email": request.user.email})
    if form.is_valid():
        with refusals_shown_on(form):
            set_email(request.user, form.cleaned_data["email"])
            messages.success(request, "Saved.")
            return redirect("account_email")
    return render_form(request, "accounts/email.html", form, sends_mail=settings.SENDS_MAIL)
