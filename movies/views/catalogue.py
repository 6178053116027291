"""The administrator's page for outside sources."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest, administrators_only
from common.http import form_page, posted, render_form
from movies.catalogue import loading
from movies.catalogue.forms import SourcesForm
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata
from movies.models import Catalogue, Film, WikidataLoad


@administrators_only
@form_page
def catalogue(request: MemberRequest) -> HttpResponse:
    current = Catalogue.current()
    form = SourcesForm(posted(request), initial=vars(current))
    if form.is_valid():
        loading.choose_sources(**form.cleaned_data)
        queue_catalogue_jobs()
        messages.success(request, "Your changes are saved.")
        return redirect("admin-catalogue")
    return render_form(
        request,
        "movies/catalogue/admin.html",
        form,
        catalogue=current,
        counts=Film.objects.aggregate(
            films=Count("pk"),
            unchecked=Count("pk", Q(checked=False)),
            posters=Count("pk", ~Q(poster_path="")),
        ),
        load=WikidataLoad.objects.defer("waiting").first(),
        bands=len(loading.BANDS),
        uses_tmdb=bool(settings.TMDB_TOKEN),
        troubles=list(filter(None, (Tmdb.trouble(), Wikidata.trouble()))),
    )


@administrators_only
@require_POST
def start_load(request: MemberRequest) -> HttpResponse:
    current = Catalogue.current()
    if not current.uses_wikidata:
        raise ValidationError("Turn Wikidata on first.", code="source_off")
    loading.start_wikidata_load(current.contact)
    queue_catalogue_jobs()
    return redirect("admin-catalogue")


@administrators_only
@require_POST
def stop_load(request: MemberRequest) -> HttpResponse:
    loading.stop_wikidata_load()
    return redirect("admin-catalogue")
