"""Django looks for an app's models here."""

from filmtrust.moderation.models import Action, MergedFilm, Report

__all__ = ["Action", "MergedFilm", "Report"]
