"""Choosing two films, previewing their merge, and making it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest, moderators_only
from common.forms import cleaned
from common.http import form_page
from filmtrust.moderation.merging import combined, merge_films
from filmtrust.moderation.models import MergedFilm
from movies.catalogue.comparing import Evidence, have_different_ids
from movies.catalogue.forms import SearchForm
from movies.catalogue.search import MAX_QUERY_LENGTH, search_films
from movies.models import Film


@moderators_only
@require_safe
def choose(request: MemberRequest, duplicate_id: int | None = None) -> HttpResponse:
    """First the duplicate, and then the film to keep."""
    known = Film.objects.visible_to(request.user)
    duplicate = None if duplicate_id is None else get_object_or_404(known, pk=duplicate_id)
    query = cleaned(SearchForm(request.GET))["q"] or (duplicate.title if duplicate else "")
    films = [film for film in search_films(query, request.user, limit=20) if film != duplicate]
    context = {"duplicate": duplicate, "query": query[:MAX_QUERY_LENGTH], "films": films}
    return render(request, "filmtrust/moderation/choose_film.html", context)


@moderators_only
@form_page
def merge(request: MemberRequest, duplicate_id: int, kept_id: int) -> HttpResponse:
    known = Film.objects.visible_to(request.user)
    is_done = MergedFilm.objects.filter(former_id=duplicate_id, film=kept_id).exists()
    if is_done and known.filter(pk=kept_id).exists():  # A second click, or Back.
        return redirect("film", kept_id)
    duplicate = get_object_or_404(known.exclude(pk=kept_id), pk=duplicate_id)
    kept = get_object_or_404(known, pk=kept_id)
    if request.method == "POST":
        merge_films(duplicate_id, kept_id, moderator=request.user)
        messages.success(request, _("The two films are now one."))
        return redirect("film", kept_id)
    context = {
        "duplicate": duplicate,
        "kept": kept,
        "columns": [
            (_("Duplicate"), duplicate),
            (_("Kept"), kept),
            (_("After merging"), Film(**combined(duplicate, kept).as_fields())),
        ],
        "ids_differ": have_different_ids(Evidence(duplicate), Evidence(kept)),
        "review_count": duplicate.reviews.shared().count(),
    }
    return render(request, "filmtrust/moderation/merge.html", context)
