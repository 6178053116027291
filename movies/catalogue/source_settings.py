"""Which outside sources are on. None is until an administrator or the operator says so."""

import re

from django.conf import settings
from django.core.cache import caches
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator, URLValidator
from django.db import transaction
from django.utils.translation import gettext as _

from movies.catalogue.sources.service import Fault, ServiceError
from movies.catalogue.sources.tmdb import Tmdb, TmdbTrial
from movies.models import Catalogue, WikidataLoad

SHOWS_TMDB = "shows-tmdb"  # A key in each process's cache.

_RECHECK_SECONDS = 5
_TOKEN = re.compile(rf"[\w.-]{{1,{Catalogue.MAX_TOKEN_LENGTH}}}", re.ASCII)


def tmdb_token() -> str:
    """Empty while TMDB is off. The operator's setting comes before the administrator's."""
    return settings.TMDB_TOKEN or Catalogue.current().tmdb_token


def shows_tmdb() -> bool:
    """Whether TMDB is on. Every page asks, so the answer may be a few seconds old."""
    return bool(settings.TMDB_TOKEN) or bool(
        caches["process"].get_or_set(SHOWS_TMDB, lambda: bool(tmdb_token()), _RECHECK_SECONDS)
    )


def turn_tmdb_on(token: str) -> None:
    """Keeps a key or token only once TMDB has accepted it."""
    if not _TOKEN.fullmatch(token):
        raise ValidationError(
            _("Paste the key or the token alone, with no spaces or quotes."), code="invalid"
        )
    try:
        with TmdbTrial(token, for_member=True) as trial:
            trial.check()
    except ServiceError as error:
        if error.fault == Fault.REFUSED:
            message = _("TMDB does not accept that key. Check that you copied all of it.")
            raise ValidationError(message, code="refused") from error
        raise ValidationError(str(error), code="unreachable") from error
    _save_token(token)


def turn_tmdb_off() -> None:
    """Pages stop showing its posters at once. `jobs.forget_tmdb` removes its data."""
    _save_token("")


def _save_token(token: str) -> None:
    with transaction.atomic():
        Catalogue.lock()
        Catalogue.objects.update(tmdb_token=token)
        Tmdb.forget_trouble()
    caches["process"].delete(SHOWS_TMDB)


def check_contact(contact: str) -> None:
    """Wikimedia treats a client with any other kind of contact as anonymous."""
    refusal = ValidationError(
        _("Wikidata needs an e-mail address, or a web address that starts with https://."),
        code="invalid_contact",
    )
    if len(contact) > Catalogue.MAX_CONTACT_LENGTH:
        raise refusal
    validate = URLValidator(["http", "https"]) if "://" in contact else EmailValidator()
    try:
        validate(contact)
    except ValidationError as error:
        raise refusal from error


@transaction.atomic
def choose_sources(*, uses_wikidata: bool, contact: str) -> None:
    if uses_wikidata or contact:
        check_contact(contact)
    Catalogue.lock()
    Catalogue.objects.update(uses_wikidata=uses_wikidata, contact=contact)
    if not uses_wikidata:
        WikidataLoad.stop()
