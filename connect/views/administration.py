from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import MemberRequest, administrators_only
from accounts.forms import either
from accounts.sign_on.identities import may_join
from common.http import form_page, posted, public_url, render_form
from connect.letterboxd.following import allow_letterboxd
from connect.models import ConnectionSettings


class ConnectionSettingsForm(forms.Form):
    allows_letterboxd = either(
        gettext_lazy("May members follow their Letterboxd diaries?"),
        no=gettext_lazy("No"),
        yes=gettext_lazy("Yes"),
        help_text=gettext_lazy(
            "This site then asks letterboxd.com for each one’s public feed once an hour."
        ),
    )


@administrators_only
@form_page
def connections(request: MemberRequest) -> HttpResponse:
    form = ConnectionSettingsForm(posted(request), initial=vars(ConnectionSettings.current()))
    if form.is_valid():
        allow_letterboxd(allowed=form.cleaned_data["allows_letterboxd"])
        messages.success(request, _("Saved."))
        return redirect("admin-connections")
    return render_form(
        request,
        "connect/admin.html",
        form,
        callback=public_url(request, reverse("openid_connect_callback")),
        admits_strangers=may_join(invitation=None),
    )
