from movies.models.catalogue import Availability, Catalogue, WikidataLoad
from movies.models.conversation import Comment, Like
from movies.models.entries import Entry, Mark, PrivateFilm, Rating, Review, Tag, Viewing
from movies.models.films import Film, FilmAccess, LikelyDuplicate
from movies.models.imports import Import, ImportFilm, ImportRow, ImportUpload
from movies.models.lists import FilmList, ListItem

__all__ = [
    "Availability",
    "Catalogue",
    "Comment",
    "Entry",
    "Film",
    "FilmAccess",
    "FilmList",
    "Import",
    "ImportFilm",
    "ImportRow",
    "ImportUpload",
    "Like",
    "LikelyDuplicate",
    "ListItem",
    "Mark",
    "PrivateFilm",
    "Rating",
    "Review",
    "Tag",
    "Viewing",
    "WikidataLoad",
]
