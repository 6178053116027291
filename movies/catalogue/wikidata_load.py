"""Loads the best-known films from Wikidata, one short step at a time.

A step lists a band of films or reads a batch of them. One that fails is postponed to the end, so
that no slow query or odd item holds up the rest.
"""

from typing import Any

from django.db import transaction

from movies.catalogue.duplicates import find_duplicates
from movies.catalogue.facts import Source
from movies.catalogue.source_settings import check_contact
from movies.catalogue.sources.service import Fault, ServiceError
from movies.catalogue.sources.wikidata import FILMS_PER_REQUEST, Wikidata, WikidataQueries
from movies.catalogue.writes import add_from_source
from movies.models import Catalogue, WikidataLoad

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

Step = dict[str, Any]  # {"band": [start, stop]} or {"items": [ids]}.
Progress = dict[str, Any]  # New values for the load's fields.


@transaction.atomic
def start_wikidata_load(contact: str) -> None:
    """Resumes the last load if it is unfinished, and otherwise starts from the beginning."""
    check_contact(contact)
    Catalogue.lock()
    Catalogue.objects.update(contact=contact)
    WikidataLoad.objects.filter(state=WikidataLoad.State.FINISHED).delete()
    if not WikidataLoad.objects.update(state=WikidataLoad.State.RUNNING, failures=0, error=""):
        WikidataLoad.objects.create()


def step_wikidata_load() -> float | None:
    """Returns the seconds to wait before the next step, or None if there is none."""
    running = WikidataLoad.objects.filter(state=WikidataLoad.State.RUNNING)
    load = running.first()
    if load is None:
        return None
    # If another process takes this step meanwhile, its record of progress stands.
    unmoved = running.filter(pk=load.pk, steps_taken=load.steps_taken)
    if not (load.waiting or load.postponed or load.bands_listed < len(BANDS)):
        find_duplicates()
        unmoved.update(state=WikidataLoad.State.FINISHED)
        return None
    step, progress = _next_step(load)
    if trouble := (WikidataQueries if "band" in step else Wikidata).trouble():
        unmoved.update(error=str(trouble))
        return trouble.wait
    progress["steps_taken"] = load.steps_taken + 1
    try:
        progress |= _take(step, load)
    except ServiceError as error:
        if error.fault == Fault.RATE_LIMITED:  # That says nothing about the step.
            unmoved.update(error=str(error))
            return error.wait
        progress["postponed"] = [*progress.get("postponed", load.postponed), *_halves(step)]
        unmoved.update(**progress, failures=load.failures + 1, error=str(error))
        running.filter(failures__gte=MAX_FAILURES).update(state=WikidataLoad.State.STOPPED)
        return error.wait
    unmoved.update(**progress, failures=0, error="")
    return 0


def _next_step(load: WikidataLoad) -> tuple[Step, Progress]:
    if load.waiting:
        items, rest = load.waiting[:FILMS_PER_REQUEST], load.waiting[FILMS_PER_REQUEST:]
        return {"items": items}, {"waiting": rest}
    if load.bands_listed < len(BANDS):
        band = BANDS[load.bands_listed]
        return {"band": [band.start, band.stop]}, {"bands_listed": load.bands_listed + 1}
    return load.postponed[0], {"postponed": load.postponed[1:]}


def _take(step: Step, load: WikidataLoad) -> Progress:
    contact = Catalogue.current().contact
    if "band" in step:
        with WikidataQueries(contact) as queries:
            return {"waiting": queries.items_with_sitelinks(range(*step["band"]))}
    with Wikidata(contact) as wikidata:
        add_from_source(wikidata.describe(step["items"]), Source.WIKIDATA)
    return {"films_read": load.films_read + len(step["items"])}


def _halves(step: Step) -> list[Step]:
    """Half as much may be quick enough, or be without the item that fails."""
    if "items" in step:
        middle = len(step["items"]) // 2
        return [
            {"items": half} for half in (step["items"][:middle], step["items"][middle:]) if half
        ]
    start, stop = step["band"]
    middle = min((start + stop) // 2, start * 3 // 2)  # Films are far denser at the low end.
    return [{"band": [low, high]} for low, high in ((middle, stop), (start, middle)) if low < high]
