"""Finds the films that may be in the catalogue twice, for moderators to decide."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from common.batching import batched
from movies.catalogue.comparing import Evidence, bear_each_other_out, have_different_ids
from movies.catalogue.descriptions import describe
from movies.catalogue.matching import weigh
from movies.models import Catalogue, Film, LikelyDuplicate

_FILMS_PER_STEP = 200
_PAIRS_FOR_ONE_FILM = 3


def find_duplicates() -> None:
    """Catalogues tell their own films apart by id, so it looks only at the others."""
    films = Film.objects.filter(Q(member_added=True) | Q(imdb_id="", fame__gt=0))
    for batch in batched(list(films.values_list("pk", flat=True)), _FILMS_PER_STEP):
        note_duplicates(list(Film.objects.filter(pk__in=batch)))


def note_duplicates(films: Sequence[Film]) -> None:
    pairs = []
    rows = {Evidence(describe(film)): film for film in films}
    for row, verdicts in weigh(rows, Film.objects.all(), besides=rows).items():
        likeliest = sorted(verdicts, key=verdicts.__getitem__, reverse=True)
        pairs += [(rows[row].pk, other.film.pk) for other in likeliest[:_PAIRS_FOR_ONE_FILM]]
    if pairs:
        with transaction.atomic():
            Catalogue.lock()  # A film may have been merged away meanwhile.
            named = Film.objects.filter(pk__in={pk for pair in pairs for pk in pair})
            left = set(named.values_list("pk", flat=True))
            LikelyDuplicate.note(pair for pair in pairs if left.issuperset(pair))


def move_pairs(duplicate: Film, kept: Film) -> None:
    """In a merge, what may have been the duplicate may now be the kept film."""
    pairs = LikelyDuplicate.objects.filter(Q(film=duplicate) | Q(other=duplicate))
    for pair in pairs.filter(dismissed=False):
        for third in {pair.film_id, pair.other_id} - {duplicate.pk, kept.pk}:
            LikelyDuplicate.note([(kept.pk, third)], shares_id=pair.shares_id)
    pairs.delete()


def drop_settled_pairs(kept: Film) -> None:
    """A film that has gained an id in a merge is none of its other namesakes."""
    pairs = LikelyDuplicate.objects.filter(Q(film=kept) | Q(other=kept))
    for pair in pairs.select_related("film", "other"):
        if have_different_ids(Evidence(pair.film), Evidence(pair.other)):
            pair.delete()


def open_pairs(moderator: Member) -> QuerySet[LikelyDuplicate]:
    films = Film.objects.visible_to(moderator)
    # With two `__in`, SQLite would try every film against every other.
    are_visible = (Exists(films.filter(pk=OuterRef(name))) for name in ("film", "other"))
    pairs = LikelyDuplicate.objects.filter(*are_visible, dismissed=False)
    return pairs.select_related("film", "other").order_by("-shares_id", "pk")


def dismiss_pairs(pair_ids: Sequence[int], moderator: Member) -> None:
    """A moderator says that they are two films. The pair is not listed again."""
    open_pairs(moderator).filter(pk__in=pair_ids).update(dismissed=True)


def duplicate_and_kept(pair: LikelyDuplicate) -> tuple[Film, Film]:
    """The film to keep is the one that is better vouched for."""

    def standing(film: Film) -> tuple[int, ...]:
        has_letterboxd_title = bool(film.letterboxd_uri) and not film.checked
        return film.fame, has_letterboxd_title, film.checked, film.rating_count, -film.pk

    duplicate, kept = sorted((pair.film, pair.other), key=standing)
    return duplicate, kept


def is_sure(pair: LikelyDuplicate) -> bool:
    """Whether the two have an id in common, and their facts agree."""
    one, other = Evidence(describe(pair.film)), Evidence(describe(pair.other))
    return pair.shares_id and not have_different_ids(one, other) and bear_each_other_out(one, other)
