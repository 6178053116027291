from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from common.forms import cleaned
from common.limits import COSTLY_PAGES
from common.paging import paginate
from movies.models import Film, Mark
from recommend.cards import with_cards
from recommend.engine.forecast.taste import FEW_RATINGS
from recommend.for_you.forms import FiltersForm
from recommend.for_you.picks import MOST_PICKS, disputed_films, seen_by
from recommend.for_you.reasons import explain
from recommend.rankings import ForYou


@require_safe
def for_you(request: MemberRequest) -> HttpResponse:
    COSTLY_PAGES.enforce(request)
    member, form = request.user, FiltersForm(request.GET, label_suffix="")
    filters = cleaned(form)
    is_filtered = any(filters.values())
    seen = seen_by(member, member.pk)
    films, ranked = form.films() & Film.objects.visible_to(member), ForYou(member)
    if filters["watchlist"]:
        films = films.filter(pk__in=member.marks.filter(kind=Mark.Kind.WATCHLIST).values("film"))
    page = paginate(request, ranked.picks(films, MOST_PICKS))
    disputed = disputed_films(member, seen) if page.number == 1 and not is_filtered else []
    suggestions = explain(member, ranked, [*page, *disputed])
    context = {
        "form": form,
        "page": page,
        "is_filtered": is_filtered,
        "is_new": len(seen) < FEW_RATINGS,
        "picks": with_cards(member, (suggestions[film] for film in page if film in suggestions)),
        "disputes": [suggestions[film] for film in disputed if film in suggestions],
    }
    return render(request, "recommend/for_you.html", context)
