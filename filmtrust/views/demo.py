"""One-click sign-in. On a real site it answers as if it did not exist."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Member
from common.http import form_page
from filmtrust.demo.circles import circles, username_for


def demo_flag(request: HttpRequest) -> dict[str, bool]:
    return {"is_demo": settings.DEMO}


@login_not_required
@form_page
def choose_member(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    pitches = {username_for(circle.members[0][0]): circle.pitch for circle in circles()}
    hosts = Member.objects.filter(username__in=pitches, is_active=True).order_by("pk")
    if request.method == "POST":
        if (name := request.POST.get("name")) not in pitches:
            raise Http404
        login(request, get_object_or_404(hosts, username=name))
        return redirect("home")
    context = {"hosts": [(host, pitches[host.username]) for host in hosts]}
    return render(request, "filmtrust/demo.html", context)
