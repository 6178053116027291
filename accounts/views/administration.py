from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest, administrators_only, moderators_only
from accounts.administration import password_reset_path, set_role, update_site
from accounts.forms import RoleForm, SiteForm
from accounts.models import Member, SiteSettings
from accounts.search import search_members
from common.forms import cleaned
from common.http import form_page, go_back, posted, public_url, render_form


@administrators_only
@form_page
def site(request: MemberRequest) -> HttpResponse:
    form = SiteForm(posted(request), initial=vars(SiteSettings.current()))
    if form.is_valid():
        update_site(**form.cleaned_data)
        messages.success(request, "The site’s settings are saved.")
        return redirect("admin-site")
    return render_form(request, "accounts/admin_site.html", form)


@moderators_only
@require_safe
def members(request: MemberRequest) -> HttpResponse:
    """Everyone, since a suspension or a block must not put a member out of moderators' reach."""
    groups = {
        "staff": Member.objects.filter(role__in=[Member.Role.MODERATOR, Member.Role.ADMINISTRATOR]),
        "suspended": Member.objects.filter(is_active=False),
    }
    show = request.GET.get("show", "")
    page = search_members(request, groups.get(show, Member.objects.all()))
    context = {"page": page, "show": show, "roles": Member.Role.choices}
    return render(request, "accounts/admin_members.html", context)


@administrators_only
@require_POST
def role(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member, username=name)
    chosen = cleaned(RoleForm(request.POST))["role"]
    set_role(member, chosen)
    messages.success(request, f"{member}’s role is now {chosen}.")
    if member == request.user and chosen == Member.Role.MEMBER:
        return redirect("home")
    return go_back(request, reverse("admin-members"))


@administrators_only
@never_cache
@require_POST
def reset_link(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member, username=name)
    context = {"member": member, "link": public_url(request, password_reset_path(member))}
    return render(request, "accounts/admin_reset_link.html", context)
