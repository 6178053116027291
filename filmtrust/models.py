"""Django looks for an app's models here."""

from filmtrust.moderation.models import MergedFilm, Report

__all__ = ["MergedFilm", "Report"]
