"""Loads whole catalogues, in steps short enough that members' own writes carry on."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from common.batching import batched, let_others_write
from movies.catalogue.comparing import Evidence, have_same_id
from movies.catalogue.descriptions import FilmDescription, tidy
from movies.catalogue.duplicates import find_duplicates
from movies.catalogue.facts import Source
from movies.catalogue.matching import match_unasked
from movies.catalogue.sources.service import ServiceError
from movies.catalogue.sources.wikidata import Wikidata
from movies.catalogue.writes import add_from_source, store_from_source
from movies.models import Catalogue, WikidataLoad
from movies.titles import loose_key

FILMS_PER_STEP = 1_000
ITEMS_PER_QUERY = 200
MAX_FAILURES = 8

# Counts of sitelinks, in bands narrow enough for the query service's limit of one minute.
BANDS = (
    range(40, 10_000),
    range(25, 40),
    range(18, 25),
    range(14, 18),
    range(11, 14),
    range(9, 11),
    *(range(links, links + 1) for links in (8, 7, 6, 5)),
)


def load_films(
    films: Sequence[FilmDescription], source: Source = Source.MOVIELENS
) -> Iterator[int]:
    """Yields how many are done after each step. Loading again finishes an interrupted load."""
    done = 0
    doubtful: list[FilmDescription] = []
    for step in batched(films, FILMS_PER_STEP):
        with transaction.atomic():
            Catalogue.lock()
            clear = []
            for row, match in zip(step, match_unasked(step, from_source=True), strict=True):
                if match.is_missing or (
                    match.film and have_same_id(Evidence(row), Evidence(match.film))
                ):
                    clear.append((row, match.film))
                else:
                    doubtful.append(row)
            done += len(store_from_source(clear, source))
        yield done
        let_others_write()
    # A row that has only a title to go by waits for its namesakes, which may match better.
    for step in batched(sorted(doubtful, key=lambda row: loose_key(row.title)), FILMS_PER_STEP):
        done += len(add_from_source(step, source))
        yield done
    find_duplicates()


@transaction.atomic
def start_wikidata_load(contact: str) -> None:
    """Resumes the last load if it is unfinished, and otherwise starts from the beginning."""
    Catalogue.lock()
    Catalogue.objects.update(contact=tidy(contact, Catalogue.MAX_CONTACT_LENGTH))
    WikidataLoad.objects.filter(state=WikidataLoad.State.FINISHED).delete()
    if not WikidataLoad.objects.update(state=WikidataLoad.State.RUNNING, failures=0, error=""):
        WikidataLoad.objects.create()


def stop_wikidata_load() -> None:
    running = WikidataLoad.objects.filter(state=WikidataLoad.State.RUNNING)
    running.update(state=WikidataLoad.State.STOPPED, error="")


@transaction.atomic
def choose_sources(*, uses_wikidata: bool, contact: str) -> None:
    Catalogue.lock()
    Catalogue.objects.update(uses_wikidata=uses_wikidata, contact=contact)
    if not uses_wikidata:
        stop_wikidata_load()


def step_wikidata_load() -> float | None:
    """Makes one request. Returns the seconds to wait before the next, or None if there is none."""
    running = WikidataLoad.objects.filter(state=WikidataLoad.State.RUNNING)
    load = running.first()
    if load is None:
        return None
    # If another process has taken this step meanwhile, its record of progress stands.
    unmoved = running.filter(pk=load.pk, bands_listed=load.bands_listed, films_read=load.films_read)
    if not load.waiting and load.bands_listed >= len(BANDS):
        unmoved.update(state=WikidataLoad.State.FINISHED)
        return None
    try:
        with Wikidata(Catalogue.current().contact) as wikidata:
            progress = _advance(load, wikidata)
    except ServiceError as error:
        unmoved.update(failures=load.failures + 1, error=str(error))
        running.filter(failures__gte=MAX_FAILURES).update(state=WikidataLoad.State.STOPPED)
        return error.wait
    unmoved.update(**progress, failures=0, error="")
    return Wikidata.seconds_between_films


def _advance(load: WikidataLoad, wikidata: Wikidata) -> dict[str, object]:
    if not load.waiting:
        items = wikidata.items_with_sitelinks(BANDS[load.bands_listed])
        return {"waiting": items, "bands_listed": load.bands_listed + 1}
    items, rest = load.waiting[:ITEMS_PER_QUERY], load.waiting[ITEMS_PER_QUERY:]
    add_from_source(wikidata.describe(items), Source.WIKIDATA)
    return {"waiting": rest, "films_read": load.films_read + len(items)}
