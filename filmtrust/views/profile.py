from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from social.visibility import member_or_404


@login_not_required
def profile(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "member_base.html", {"member": member_or_404(request.user, name)})
