"""Moving a club in from its spreadsheet."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from clubs.sheets.columns import unaccepted_columns
from clubs.views.clubs import frame
from clubs.views.lookups import club_or_404


@require_safe
def columns(request: MemberRequest, club_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    waiting = list(unaccepted_columns(request.user).filter(club=club))
    context = {"columns": waiting} | frame(request.user, club)
    return render(request, "clubs/sheets/columns.html", context)
