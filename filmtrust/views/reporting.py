"""The form with which any member reports something."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.models import Night, NightMessage
from common.forms import CorrectableForm, TextField, line_field, refusals_shown_on
from common.http import form_page, posted, render_form
from filmtrust.moderation.reports import REASON, Subject, is_visible, readers_of, send_report
from movies.models import Comment, Film, Review
from social.visibility import blocked_ids

NO_READERS = gettext_lazy(
    "Your report is saved. Nobody reads a report about themselves, so it waits until the site "
    "has another moderator."
)


class ReportForm(CorrectableForm):
    reason = TextField(
        REASON,
        label=gettext_lazy("What should the moderators know?"),
        help_text=gettext_lazy(
            "The moderators see this, with your name. Whoever it is about never does."
        ),
    )


class ReportByNameForm(ReportForm):
    name = line_field(31, label=gettext_lazy("Their user name"))

    field_order = ["name", "reason"]

    def clean_name(self) -> Member:
        name = self.cleaned_data["name"].removeprefix("@").lower()
        if member := Member.objects.filter(username=name, is_active=True).first():
            return member
        raise ValidationError(_("No member has that user name."), code="unknown_member")


# A block stops nobody from reporting. The form then says nothing of what it reports.


@form_page
def report_review(request: MemberRequest, review_id: int) -> HttpResponse:
    review = get_object_or_404(
        Review.objects.shared().select_related("member", "film"), pk=review_id
    )
    if not is_visible(review, request.user):
        return _report(request, review, _("Report a review"), reverse("home"))
    heading = _("Report %(member)s’s review of %(film)s") % {
        "member": review.member,
        "film": review.film.local_title,
    }
    return _report(request, review, heading, review.get_absolute_url())


@form_page
def report_comment(request: MemberRequest, comment_id: int) -> HttpResponse:
    comments = Comment.objects.filter(
        member__is_active=True, review__member__is_active=True, review__only_me=False
    )
    comment = get_object_or_404(comments.select_related("member"), pk=comment_id)
    if not is_visible(comment, request.user):
        return _report(request, comment, _("Report a comment"), reverse("home"))
    heading = _("Report %(member)s’s comment") % {"member": comment.member}
    return _report(request, comment, heading, reverse("comment", args=[comment_id]))


@form_page
def report_message(request: MemberRequest, message_id: int) -> HttpResponse:
    said = NightMessage.objects.filter(
        member__is_active=True, night__in=Night.objects.of(request.user)
    )
    message = get_object_or_404(said.select_related("member", "night__film"), pk=message_id)
    if not is_visible(message, request.user):
        return _report(request, message, _("Report a message"), reverse("home"))
    heading = _("Report %(member)s’s message") % {"member": message.member}
    return _report(request, message, heading, message.night.get_absolute_url())


@form_page
def report_member(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member, username=name, is_active=True)
    if member.pk in blocked_ids(request.user):
        return _report(request, member, _("Report a member"), reverse("blocks"))
    heading = _("Report %(member)s") % {"member": member}
    return _report(request, member, heading, member.get_absolute_url())


@form_page
def report_by_name(request: MemberRequest) -> HttpResponse:
    """For someone whose profile can't be opened, because they have blocked the reporter."""
    form = ReportByNameForm(posted(request))
    subject = form.cleaned_data.pop("name") if form.is_valid() else None
    return _form_page(request, form, subject, _("Report a member"), reverse("blocks"))


@form_page
def report_film(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.public(), pk=film_id)
    return _report(request, film, _("Report %(film)s") % {"film": film}, film.get_absolute_url())


def _report(request: MemberRequest, subject: Subject, heading: str, back: str) -> HttpResponse:
    form = ReportForm(posted(request))
    if isinstance(subject, Film):
        form.fields["reason"].label = _("Which film is it a duplicate of, or what is wrong?")
    return _form_page(request, form, subject, heading, back)


def _form_page(
    request: MemberRequest, form: ReportForm, subject: Subject | None, heading: str, back: str
) -> HttpResponse:
    if subject and form.is_valid():
        with refusals_shown_on(form):
            report = send_report(request.user, subject, **form.cleaned_data)
            if readers_of(report).exists():
                messages.success(request, _("Thank you. The moderators have your report."))
            else:
                messages.warning(request, NO_READERS)
            return redirect(back)
    return render_form(
        request, "filmtrust/moderation/report.html", form, heading=heading, back=back
    )
