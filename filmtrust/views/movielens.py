from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest, administrators_only
from common.http import form_page
from filmtrust.movielens.jobs import (
    fault_in_words,
    is_under_way,
    start_movielens_load,
    stop_movielens_load,
)
from filmtrust.movielens.models import MovieLensLoad
from recommend.models import StoredReference


@administrators_only
@form_page
def movielens(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        start_movielens_load(request.user)
        return redirect("admin-movielens")
    load = MovieLensLoad.objects.first()
    context = {
        "load": load,
        "fault": fault_in_words(load) if load else "",
        "is_under_way": load is not None and is_under_way(load),
        "reference": StoredReference.objects.defer("data").first(),
    }
    return render(request, "filmtrust/movielens.html", context)


@administrators_only
@require_POST
def stop(request: MemberRequest) -> HttpResponse:
    stop_movielens_load()
    messages.success(request, _("No download is running now."))
    return redirect("admin-movielens")
