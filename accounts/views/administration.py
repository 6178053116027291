from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest, administrators_only, moderators_only
from accounts.administration import update_site
from accounts.forms import SiteSettingsForm
from accounts.models import Member, SiteSettings
from accounts.search import search_members
from common.http import form_page, posted, render_form


@administrators_only
@form_page
def site(request: MemberRequest) -> HttpResponse:
    form = SiteSettingsForm(posted(request), initial=vars(SiteSettings.current()))
    if form.is_valid():
        update_site(**form.cleaned_data)
        messages.success(request, _("The site’s settings are saved."))
        return redirect("admin-site")
    return render_form(request, "accounts/admin_site.html", form)


@moderators_only
@require_safe
def members(request: MemberRequest) -> HttpResponse:
    """Everyone, since a suspension or a block must not put a member out of moderators' reach."""
    everyone = Member.objects.filter(is_deleted=False)
    groups = {
        "staff": everyone.filter(role__in=Member.STAFF_ROLES),
        "suspended": everyone.filter(is_active=False),
    }
    show = request.GET.get("show", "")
    page = search_members(request, groups.get(show, everyone))
    context = {"page": page, "show": show, "roles": Member.Role.choices}
    return render(request, "accounts/admin_members.html", context)
