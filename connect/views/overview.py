from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest


@require_safe
def connections(request: MemberRequest) -> HttpResponse:
    return render(request, "connect/connections.html")
