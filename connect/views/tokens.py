from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from accounts.forms import either
from common.forms import KeyedForm, TextField, refusals_shown_on
from common.http import form_page, posted, public_url, render_form
from connect.api import ROOT
from connect.tokens import NAME, create_token, revoke_token, tokens_of


class TokenForm(KeyedForm):
    name = TextField(
        NAME,
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("What will use it, such as “Kitchen display”."),
    )
    can_write = either(
        gettext_lazy("What it can do"),
        no=gettext_lazy("Read what you can see, including your only-me entries"),
        yes=gettext_lazy(
            "Read, and also change your ratings, diary, reviews, lists, friends and votes"
        ),
    )
    reads_trust = forms.BooleanField(
        label=gettext_lazy("Let it read how much you trust each friend"), required=False
    )


@form_page
def tokens(request: MemberRequest) -> HttpResponse:
    form = TokenForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            secret = create_token(request.user, **form.cleaned_data)
            # Not after a redirect, which would need the secret to be stored on the way.
            context = {"secret": secret, "name": form.cleaned_data["name"]}
            context["api_url"] = public_url(request, ROOT)
            return render(request, "connect/new_token.html", context)
    newest_first = list(tokens_of(request.user).order_by("-pk"))
    return render_form(request, "connect/tokens.html", form, tokens=newest_first)


@require_POST
def revoke(request: MemberRequest, token_id: int) -> HttpResponse:
    revoke_token(request.user, token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("api-tokens")
