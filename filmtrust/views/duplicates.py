"""The list of likely duplicates, and deleting a junk film."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import MemberRequest, moderators_only
from clubs.models import Night
from common.forms import cleaned
from common.http import form_page, go_back
from common.paging import paginate
from filmtrust.moderation import duplicates
from movies.catalogue.duplicates import dismiss_pairs, duplicate_and_kept, open_pairs
from movies.models import Film

PAIRS_PER_PAGE = 20


class PairsForm(forms.Form):
    """Pairs that are no longer listed are passed over, so that a second click does no harm."""

    pairs = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    verdict = forms.ChoiceField(choices=[("merge", "merge"), ("dismiss", "dismiss")])

    def clean_pairs(self) -> list[int]:
        pair_id = forms.IntegerField(min_value=1, max_value=2**63 - 1)
        ticked = (self.cleaned_data["pairs"] or [])[:PAIRS_PER_PAGE]
        if not ticked:
            raise forms.ValidationError(_("Tick at least one pair first."), code="required")
        return [pair_id.clean(each) for each in ticked]


@moderators_only
@form_page
def likely(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        choice = cleaned(PairsForm(request.POST))
        if choice["verdict"] == "dismiss":
            dismiss_pairs(choice["pairs"], request.user)
            messages.success(request, _("Those films stay apart, and won’t be listed again."))
        elif count := duplicates.merge_pairs(choice["pairs"], request.user):
            text = ngettext("%(count)s pair is merged.", "%(count)s pairs are merged.", count)
            messages.success(request, text % {"count": count})
        return go_back(request, request.get_full_path())
    page = paginate(request, open_pairs(request.user), size=PAIRS_PER_PAGE)
    context = {
        "page": page,
        "pairs": [(pair, *duplicate_and_kept(pair)) for pair in page],
        "all_ticked": "all" in request.GET,
    }
    return render(request, "filmtrust/moderation/duplicates.html", context)


@moderators_only
@form_page
def delete(request: MemberRequest, junk_id: int) -> HttpResponse:
    films = Film.objects.public()
    if request.method == "POST":
        if film := films.filter(pk=junk_id).first():
            duplicates.delete_film(film.pk, request.user)
            messages.success(request, _("%(film)s is deleted.") % {"film": film})
        return redirect("admin-duplicates")
    film = get_object_or_404(films, pk=junk_id)
    context = {
        "film": film,
        "can_delete": duplicates.can_delete(film),
        "review_count": film.reviews.shared().count(),
        "viewing_count": film.viewings.shared().count(),
        "night_count": Night.objects.filter(film=film).count(),
    }
    return render(request, "filmtrust/moderation/delete_film.html", context)
