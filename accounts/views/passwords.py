"""allauth's pages for a forgotten password, on a site that can send mail."""

from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.http import form_page


@login_not_required
@form_page
def reset(request: HttpRequest, sent: bool = False) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "accounts/reset_without_mail.html")
    view = allauth.password_reset_done if sent else allauth.password_reset
    response: HttpResponse = view(request)
    return response
