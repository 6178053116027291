from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from common.forms import line_field, refusals_shown_on
from common.http import form_page, posted, render_form
from connect.letterboxd.following import clean_name, follow_diary, followed_diary, stop_following
from connect.models import ConnectionSettings
from movies.models import ImportFilm


class FollowForm(forms.Form):
    name = line_field(
        200,
        label=gettext_lazy("Your Letterboxd name"),
        help_text=gettext_lazy("It follows letterboxd.com/ in the address of your profile."),
        required=True,
    )

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


@form_page
def letterboxd(request: MemberRequest) -> HttpResponse:
    form = FollowForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            follow_diary(request.user, form.cleaned_data["name"])
            return redirect("letterboxd")
    diary = followed_diary(request.user)
    films = ImportFilm.objects.filter(job__in=[diary.job_id] if diary else [], job__state="done")
    return render_form(
        request,
        "connect/letterboxd.html",
        form,
        diary=diary,
        is_allowed=ConnectionSettings.current().allows_letterboxd,
        has_doubts=films.filter(status=ImportFilm.Status.WAITING).exists(),
    )


@require_POST
def stop(request: MemberRequest) -> HttpResponse:
    stop_following(request.user)
    messages.success(request, _("Your diary is no longer followed. What has arrived stays."))
    return redirect("letterboxd")
