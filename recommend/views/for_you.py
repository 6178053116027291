from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from common.forms import cleaned
from common.http import go_back, region_asked
from common.limits import COSTLY_PAGES
from common.paging import page_number, paginate
from movies.models import Film, Mark
from recommend.cards import Card
from recommend.engine.forecast.taste import FEW_RATINGS
from recommend.for_you import answers
from recommend.for_you.disputes import disputed_films
from recommend.for_you.forms import AnswerForm, FiltersForm, UndoSeenForm
from recommend.for_you.reasons import Suggestion, explain
from recommend.rankings import MOST_PICKS, ForYou

PICKS_PER_PAGE = 24


@require_safe
def for_you(request: MemberRequest) -> HttpResponse:
    COSTLY_PAGES.enforce(request)
    member, form = request.user, FiltersForm(request.GET)
    is_filtered = any(cleaned(form).values())
    films, ranked = form.films_for(member), ForYou(member)
    needed = min(page_number(request) * PICKS_PER_PAGE + 1, MOST_PICKS)
    page = paginate(request, ranked.picks(films, needed), PICKS_PER_PAGE)
    is_front = page.number == 1 and not is_filtered
    disputed = disputed_films(ranked.history) if is_front else []
    suggestions = explain(member, ranked, page.items, disputed)
    picks = [suggestions[film] for film in page if film in suggestions]
    context = {
        "form": form,
        "page": page,
        "is_filtered": is_filtered,
        "is_new": len(ranked.history.rated) < FEW_RATINGS,
        "has_hidden": len(ranked.history.dismissed) > 0,
        "picks": _with_cards(picks, ranked),
        "disputes": [suggestions[film] for film in disputed if film in suggestions],
    }
    return render(request, "recommend/for_you.html", context)


def _with_cards(picks: list[Suggestion], ranked: ForYou) -> list[tuple[Suggestion, Card]]:
    """A pick is unseen, so the watchlist is the only mark that it can have."""
    forecasts = ranked.forecasts(pick.film.pk for pick in picks)
    marks: dict[int, set[str]] = {
        pk: {Mark.Kind.WATCHLIST} for pk in ranked.history.wanted.tolist()
    }
    return [
        (pick, Card(pick.film, None, forecasts[pick.film.pk], marks.get(pick.film.pk, set())))
        for pick in picks
    ]


@require_POST
def answer(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    match cleaned(AnswerForm(request.POST))["answer"]:
        case "seen":
            wish = answers.mark_seen(request.user, film)
            return _answered(request, film, _("%(film)s is marked as seen."), "seen", wish)
        case "dismiss":
            answers.dismiss_film(request.user, film)
            return _answered(request, film, _("%(film)s is hidden from For you."), "dismiss")
        case _:
            answers.undo_dismissal(request.user, film)
            return _answered(request, film, _("%(film)s can be suggested again."))


@require_POST
def unseen(request: MemberRequest, film_id: int) -> HttpResponse:
    film = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    answers.undo_seen(request.user, film, **cleaned(UndoSeenForm(request.GET)))
    return _answered(request, film, _("%(film)s is no longer marked as seen."))


@require_safe
def dismissed(request: MemberRequest) -> HttpResponse:
    newest = request.user.dismissals.select_related("film").order_by("-created_at", "-pk")
    return render(request, "recommend/dismissed.html", {"page": paginate(request, newest, 50)})


def _answered(
    request: MemberRequest, film: Film, message: str, given: str = "", wish: Mark | None = None
) -> HttpResponse:
    """In place, the card stays where it is with an Undo, so that the list does not jump."""
    if region_asked(request) == f"answer-{film.pk}":
        context = {"film": film, "answer": given, "wish": wish}
        return render(request, "recommend/components/answer.html", context)
    messages.success(request, message % {"film": film})
    return go_back(request, reverse("for-you"))
