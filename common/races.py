"""A write whose member, review or film went after its view had read it."""

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext as _


def was_deleted_meanwhile(error: Exception) -> bool:
    if not isinstance(error, IntegrityError):
        return isinstance(error, ObjectDoesNotExist)
    return (
        getattr(error.__cause__, "pgcode", None) == "23503"  # foreign_key_violation
        or getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_CONSTRAINT_FOREIGNKEY"
    )


def deleted_meanwhile() -> ValidationError:
    message = _("Something that this needs has just been deleted.")
    return ValidationError(message, code="deleted_meanwhile")
