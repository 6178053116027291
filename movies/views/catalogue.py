"""The administrator's page for outside sources."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest, administrators_only
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form
from common.limits import OUTSIDE_SEARCHES
from movies.catalogue import source_settings, wikidata_load
from movies.catalogue.forms import SourcesForm, TmdbForm
from movies.catalogue.jobs import forget_tmdb, queue_catalogue_jobs
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata
from movies.models import Catalogue, Film, WikidataLoad


@administrators_only
@form_page
def catalogue(request: MemberRequest) -> HttpResponse:
    """It has two forms, and a post is of one of them."""
    current = Catalogue.current()
    is_token = "token" in request.POST
    sources = SourcesForm(None if is_token else posted(request), initial=vars(current))
    tmdb = TmdbForm(request.POST if is_token else None)
    form = tmdb if is_token else sources
    if form.is_valid():
        with refusals_shown_on(form):
            if is_token:
                OUTSIDE_SEARCHES.enforce(request)
                source_settings.turn_tmdb_on(form.cleaned_data["token"])
                messages.success(request, _("TMDB accepts the key. Posters are on their way."))
            else:
                source_settings.choose_sources(**form.cleaned_data)
                messages.success(request, _("Your changes are saved."))
            queue_catalogue_jobs()
            return redirect("admin-catalogue")
    uses_tmdb = bool(source_settings.tmdb_token())
    services = [Tmdb] * uses_tmdb + [Wikidata] * current.uses_wikidata
    return render_form(
        request,
        "movies/catalogue/admin.html",
        form,
        sources_form=sources,
        tmdb_form=tmdb,
        uses_wikidata=current.uses_wikidata,
        has_tmdb_token=uses_tmdb,
        tmdb_is_set_by_operator=bool(settings.TMDB_TOKEN),
        counts={
            "films": Film.objects.count() - Film.objects.filter(private=True).count(),
            "unchecked": Film.objects.public().filter(checked=False).count(),
            "posters": uses_tmdb and Film.objects.public().exclude(poster_path="").count(),
        },
        load=WikidataLoad.objects.defer("waiting", "postponed").first(),
        bands=len(wikidata_load.BANDS),
        troubles=[trouble for service in services if (trouble := service.trouble())],
    )


@administrators_only
@require_POST
def turn_tmdb_off(request: MemberRequest) -> HttpResponse:
    if settings.TMDB_TOKEN:
        raise ValidationError(
            _("Only the operator can turn TMDB off here."), code="set_by_operator"
        )
    source_settings.turn_tmdb_off()
    forget_tmdb.enqueue()
    messages.success(request, _("TMDB is off. What came from it is being removed."))
    return redirect("admin-catalogue")


@administrators_only
@require_POST
def start_load(request: MemberRequest) -> HttpResponse:
    current = Catalogue.current()
    if not current.uses_wikidata:
        raise ValidationError(_("Turn Wikidata on first."), code="source_off")
    wikidata_load.start_wikidata_load(current.contact)
    queue_catalogue_jobs()
    return redirect("admin-catalogue")


@administrators_only
@require_POST
def stop_load(request: MemberRequest) -> HttpResponse:
    WikidataLoad.stop()
    return redirect("admin-catalogue")
