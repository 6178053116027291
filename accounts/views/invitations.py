from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from accounts.forms import InvitationForm
from accounts.invitations import invite, revoke
from accounts.models import Invitation
from common.forms import refusals_shown_on
from common.http import form_page, posted, public_url, render_form
from common.paging import paginate


@form_page
def invitations(request: MemberRequest) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            invite(request.user, **form.cleaned_data)
            return redirect("invitations")
    page = paginate(
        request, Invitation.objects.usable().filter(inviter=request.user).order_by("-pk")
    )
    links = [
        (invitation, public_url(request, invitation.get_absolute_url())) for invitation in page
    ]
    return render_form(request, "accounts/invitations.html", form, page=page, links=links)


@require_POST
def revoke_invitation(request: MemberRequest, invitation_id: int) -> HttpResponse:
    revoke(get_object_or_404(Invitation, pk=invitation_id, inviter=request.user))
    messages.success(request, _("That link no longer works."))
    return redirect("invitations")
