"""Django looks for an app's models here."""

from filmtrust.export.models import Export
from filmtrust.moderation.models import Action, MergedFilm, Report
from filmtrust.movielens.models import MovieLensLoad

__all__ = ["Action", "Export", "MergedFilm", "MovieLensLoad", "Report"]
